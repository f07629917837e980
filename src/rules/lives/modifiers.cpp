#include <croft/rules/story/lives.hpp>

namespace croft {
namespace {

constexpr int most_modifier = 1000;

void bring_within_limits(Modifiers& all) {
    for (int* percent : {&all.pace, &all.walk, &all.size, &all.harm, &all.hurt}) {
        *percent = std::clamp(*percent, 1, most_modifier);
    }
    all.warmth = std::clamp(all.warmth, -most_modifier, most_modifier);
    all.carries = std::clamp(all.carries, 0, most_modifier);
}

} // namespace

Modifiers Modifiers::read(const Value& table, Keys others) {
    others.append_range(Keys{"pace", "walk", "size", "harm", "hurt", "warmth", "carries"});
    table.allow(others);
    const auto percent = [&](std::string_view key) { return table.number_or(key, 100, 1, most_modifier); };
    return {percent("pace"),
            percent("walk"),
            percent("size"),
            percent("harm"),
            percent("hurt"),
            table.number_or("warmth", 0, -100, 100),
            table.number_or("carries", 0, 0, most_modifier)};
}

void Modifiers::include(const Modifiers& more) {
    pace = pace * more.pace / 100;
    walk = walk * more.walk / 100;
    size = size * more.size / 100;
    harm = harm * more.harm / 100;
    hurt = hurt * more.hurt / 100;
    warmth += more.warmth;
    carries += more.carries;
    bring_within_limits(*this);
}

void Modifiers::fields(Visitor& visit) {
    visit("pace", pace);
    visit("walk", walk);
    visit("size", size);
    visit("harm", harm);
    visit("hurt", hurt);
    visit("warmth", warmth);
    visit("carries", carries);
    if (visit.loading()) {
        bring_within_limits(*this);
    }
}

} // namespace croft
