// `forbid` and `allow`. The workforce keeps the list, so that every rule that looks for unclaimed items honours it.
#include "errands.hpp"

#include <croft/things/kind_set.hpp>

namespace croft {
namespace {

class Forbidding {
public:
    explicit Forbidding(Setup& setup)
        : world_(setup.world()), things_(world_.things()), claims_(world_.work().claims()),
          workers_(KindSet::workers(things_)) {
        add_order<ForbidItems>(setup, true, "there is no item to forbid");
        add_order<AllowItems>(setup, false, "nothing there is forbidden");
        using enum Change::What;
        setup.on_change({.kinds = Form::item,
                         .what = {left, ended, reowned},
                         .when = [this](const Change& change) { return claims_.is_withheld(change.thing); }},
                        [this](const Change& change) { world_.work().set_withheld(change.thing, false); });
        setup.details([this](ThingId thing, std::vector<Detail>& details) {
            if (claims_.is_withheld(thing)) {
                details.push_back({"forbidden", 1, true});
            }
        });
    }

private:
    template <class Order>
    void add_order(Setup& setup, bool forbids, std::string_view if_none) {
        setup.order<Order>([this, forbids](const Order& order) {
            order.area.each([&](Cell cell) {
                for (const ThingId item : to_change(cell, forbids)) {
                    world_.work().set_withheld(item, forbids);
                }
            });
            return Result<>{};
        });
        setup.preview<Order>([this, forbids, if_none](const Order&, Cell cell, std::vector<Amount>&) {
            return to_change(cell, forbids).empty() ? if_none : "";
        });
    }

    /// What is nobody's cannot be forbidden if that would keep it from another faction.
    std::vector<ThingId> to_change(Cell cell, bool forbids) const {
        const bool has_rivals = workers_.units(world_.faction()) < workers_.units();
        std::vector<ThingId> items;
        things_.each_in(Area::of(cell), [&](ThingId thing) {
            const FactionId owner = things_.owner(thing);
            const bool may_change = owner ? owner == world_.faction() : !forbids || !has_rivals;
            if (things_.kind(thing).form == Form::item && may_change && claims_.is_withheld(thing) != forbids) {
                items.push_back(thing);
            }
        });
        return items;
    }

    World& world_;
    const Things& things_;
    const Claims& claims_;
    KindSet workers_;
};

} // namespace

void install_forbidding(Setup& setup) {
    setup.part<Forbidding>(setup);
}

} // namespace croft
