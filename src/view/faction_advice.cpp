// What a faction's player is told so that they can act.
#include "faction_view.hpp"

#include <croft/things/kind_set.hpp>
#include <croft/view/gesture.hpp>

#include <ranges>

namespace croft {
namespace {

/// In cells: how close a building must be to give its name to a place, and how far home stretches.
constexpr int landmark_range = 6;
constexpr int home_range = 12;
constexpr std::size_t most_graphed = 64;

std::string compass_point(Cell offset) {
    const bool is_north_or_south = 2 * std::abs(offset.y) > std::abs(offset.x);
    const bool is_east_or_west = 2 * std::abs(offset.x) > std::abs(offset.y);
    std::string point;
    if (is_north_or_south) {
        point = offset.y < 0 ? "north" : "south";
    }
    if (is_east_or_west) {
        point += concat(point.empty() ? "" : "-", offset.x < 0 ? "west" : "east");
    }
    return point;
}

} // namespace

ThingId FactionView::nearest_worker(Cell cell) const {
    return KindSet::workers(things_).nearest(cell, 2 * max_map_side, [&](ThingId pawn) {
        return things_.owner(pawn) == faction_ && !world_.work().is_controlled(pawn);
    });
}

ThingId FactionView::nearest_building(Cell cell, int range) const {
    const KindSet buildings(things_, [](const Kind& kind) { return kind.form == Form::fixture && kind.faction; });
    return buildings.nearest(cell, range, [&](ThingId building) { return things_.owner(building) == faction_; });
}

std::string FactionView::place_name(Cell cell, Cell home) const {
    const ThingId landmark = nearest_building(cell, landmark_range);
    if (!landmark) {
        return steps_between(cell, home) <= home_range ? "near home" : "to the " + compass_point(cell - home);
    }
    const Kind& kind = things_.kind(landmark);
    if (kind.cover.barrier == Barrier::none || steps_between(cell, home) <= landmark_range) {
        return "by the " + kind.name;
    }
    return concat("at the ", compass_point(cell - home), " ", kind.name);
}

std::vector<Person> FactionView::bar(std::span<const ThingId> pawns) const {
    std::vector<Person> people;
    for (const ThingId pawn : pawns) {
        if (!things_.alive(pawn) || things_.owner(pawn) != faction_) {
            continue;
        }
        Person& each = people.emplace_back(person(pawn));
        each.why = world_.why(pawn);
        std::erase_if(each.gauges, [&](const Gauge& gauge) {
            return !declared_for(world_.content().presentation().gauges, gauge.name).in_bar;
        });
    }
    return people;
}

/// Whether a cell has one of these marks, or a site of the faction's if "site" is among them.
bool FactionView::is_on(const Keys& marks, Cell cell) const {
    const ThingId site = things_.at(cell, Form::site);
    bool found = site && can_see(site) && std::ranges::contains(marks, "site");
    for (std::uint32_t bits = world_.marks(cell); const std::string& name : world_.mark_names()) {
        found = found || ((bits & 1) != 0 && std::ranges::contains(marks, name));
        bits >>= 1;
    }
    return found;
}

/// With nobody selected, an order for one pawn goes to the nearest.
SeenChoices FactionView::choices(const Look& look, std::span<const OrderForm> forms) const {
    if (!look.asked) {
        return {};
    }
    const Cell cell = *look.asked;
    const bool has_asker =
        things_.alive(look.asker) && things_.kind(look.asker).works && things_.owner(look.asker) == faction_;
    std::multimap<int, SeenChoice> by_place;
    for (const auto& [verb, declared] : world_.content().presentation().choices) {
        const OrderForm* form = find_form(forms, verb);
        const OrderForm::Blank* who = form != nullptr ? pawn_blank(*form) : nullptr;
        const bool takes_one = who != nullptr && who->type == OrderForm::Blank::Type::name;
        if (form == nullptr || (who != nullptr && !takes_one && !has_asker)) {
            continue;
        }
        Gesture gesture{.cell = cell};
        SeenChoice choice{verb};
        if (const ThingId pawn = has_asker || !takes_one ? look.asker : nearest_worker(cell); who != nullptr && pawn) {
            gesture.pawns = {pawn};
            choice.pawn = takes_one ? pawn : ThingId{};
            choice.name = things_.name(pawn);
        }
        bool suits = declared.always || is_on(declared.on, cell);
        if (!declared.always && declared.on.empty()) {
            Preview foreseen = preview(concat("{ ", gesture.as_order(*form), " }"), forms);
            suits = foreseen.cells > 0;
            choice.does = std::move(foreseen.does);
        }
        if (suits) {
            by_place.emplace(declared.place, std::move(choice));
        }
    }
    return {cell, {std::from_range, by_place | std::views::values}};
}

std::vector<std::pair<std::string, std::string>> FactionView::locks(std::span<const OrderForm> forms) const {
    std::vector<std::pair<std::string, std::string>> locked;
    for (const OrderForm& form : forms) {
        for (const OrderForm::Blank& blank : form.blanks) {
            for (const std::string& choice : blank.choices) {
                if (!world_.why_locked(form.verb, choice).empty()) {
                    locked.emplace_back(form.verb, choice);
                }
            }
        }
    }
    return locked;
}

SeenChain FactionView::chain(const Look& look, Cell home) const {
    if (look.lacking) {
        return {look.lacking, world_.why_lacking(look.lacking, home)};
    }
    const KindId lacks =
        things_.alive(look.selected) && can_see(look.selected) ? world_.lack_of(look.selected) : KindId{};
    return {lacks, lacks ? world_.why_lacking(lacks, things_.cell(look.selected)) : std::vector<ChainLink>{}};
}

SeenChronicle FactionView::chronicle(Cell home) const {
    const Chronicle& kept = world_.chronicle();
    SeenChronicle seen{.sample_ticks = {std::from_range, kept.sample_ticks()}};
    for (const auto& [first, count] : kept.lines()) {
        if (may_use(faction_, first.faction)) {
            seen.lines.push_back({first, count, first.cell && count > 1 ? place_name(*first.cell, home) : ""});
        }
    }
    // What is nobody's counts with its own.
    std::map<KindId, std::vector<std::int64_t>> counts;
    for (const auto& [key, series] : kept.counts()) {
        if (may_use(faction_, key.first) && (counts.size() < most_graphed || counts.contains(key.second))) {
            std::vector<std::int64_t>& sum = counts[key.second];
            sum.resize(series.size());
            std::ranges::transform(sum, series, sum.begin(), std::plus{});
        }
    }
    seen.counts.assign(counts.begin(), counts.end());
    return seen;
}

} // namespace croft
