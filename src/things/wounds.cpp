#include <croft/things/detail/wounds.hpp>

namespace croft::detail {

void Wounds::fields(Visitor& visit, const std::function<void(ThingId, int)>& check) {
    if (!visit.loading()) {
        const auto write = [](Visitor& out, auto& wounds) {
            out.count(count_elements(wounds, [](Wound wound) { return wound.amount != 0; }));
            read_through(wounds, [&](std::size_t index, Wound wound) {
                if (wound.amount != 0) {
                    ThingId thing{static_cast<std::uint32_t>(index), wound.generation};
                    out("thing", thing);
                    out("value", wound.amount);
                }
            });
        };
        write_pages(visit, write, wounds_);
        return;
    }
    const std::size_t count = visit.count(0);
    wounds_ = {};
    for (std::size_t i = 0; i < count; ++i) {
        ThingId thing;
        int amount = 0;
        visit("thing", thing);
        visit("value", amount);
        check(thing, amount);
        require(of(thing) == 0, "a wound is given twice");
        set(thing, amount);
    }
}

} // namespace croft::detail
