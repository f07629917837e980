#include "wants.hpp"

#include <croft/rules/story/stewards.hpp>

#include <numeric>

namespace croft {
namespace {

/// Content may have recipes that go round in a circle.
constexpr int longest_chain = 12;

/// The units that go into a hundred of the product.
std::int64_t thrift_of(const Recipe& recipe) {
    const auto add = [](std::int64_t sum, Amount item) { return sum + item.count; };
    return 100 * std::accumulate(recipe.items.begin(), recipe.items.end(), std::int64_t{0}, add) /
           recipe.makes[0].count;
}

} // namespace

Wants::Wants(const Office& office) : office_(office), wants_(office.world.content().kinds().size()) {
    for (KindId kind{0}; kind.index < office_.world.content().kinds().size(); ++kind.index) {
        is_unlocked_.push_back(office.reference.buildings.contains(kind) &&
                               office.is_unlocked("build", office.world.content()[kind].name));
    }
    find_raw_sources();
    while (add_recipes(false)) {
    }
    for (const KindId kind : office.handbook.sold_by_caravans) {
        if (Want& want = wants_[kind.index]; !want.can_be_had) {
            want.can_be_had = want.needs_trade = true;
        }
    }
    while (add_recipes(true)) {
    }
    find_depths();
    add_what_is_wanted_outright();
    for (const KindId kind : in_order_) {
        add_inputs(kind);
    }
    std::erase_if(in_order_, [this](KindId kind) { return wants_[kind.index].units == 0; });
}

void Wants::find_raw_sources() {
    const Content& content = office_.world.content();
    for (const KindId source : office_.reference.gathered.kinds()) {
        for (const Amount drop : content[source].drops) {
            wants_[drop.kind.index].gathered_from = source;
            wants_[drop.kind.index].can_be_had = true;
        }
    }
    for (const KindId crop : office_.reference.crops.kinds()) {
        if (!office_.is_unlocked("farm", content[crop].name)) {
            continue;
        }
        for (const Amount yield : office_.reference.yields[crop.index]) {
            wants_[yield.kind.index].crop = crop;
            wants_[yield.kind.index].can_be_had = true;
        }
    }
    for (const KindId kind : office_.handbook.game) {
        wants_[kind.index].is_hunted = wants_[kind.index].can_be_had = true;
    }
}

bool Wants::can_build(KindId kind) const {
    return is_unlocked_[kind.index] &&
           std::ranges::all_of(office_.reference.materials[kind.index], [this](Amount item) {
               const Want& want = wants_[item.kind.index];
               return (want.can_be_had && !want.needs_trade) || office_.have(item.kind) >= item.count;
           });
}

bool Wants::could_build(KindId kind) const {
    return is_unlocked_[kind.index] &&
           std::ranges::all_of(office_.reference.materials[kind.index], [this](Amount item) {
               return wants_[item.kind.index].can_be_had || office_.have(item.kind) >= item.count;
           });
}

/// With the ticks that a unit lasts: the longest of those that can be had.
std::optional<Amount> Wants::fuel_for(KindId workshop) const {
    std::optional<Amount> best;
    for (const Amount fuel : office_.reference.fuels[workshop.index]) {
        const Want& want = wants_[fuel.kind.index];
        if (want.can_be_had && !want.needs_trade && (!best || fuel.count > best->count)) {
            best = fuel;
        }
    }
    return best;
}

KindId Wants::workshop_for(const Recipe& recipe) const {
    const auto will_do = [this](KindId kind) {
        return can_build(kind) && (office_.reference.fuels[kind.index].empty() || fuel_for(kind));
    };
    const auto found = std::ranges::find_if(recipe.workshops, will_do);
    return found != recipe.workshops.end() ? *found : KindId{};
}

/// Says whether anything more can be had now. Of two recipes, the one that takes less is followed.
bool Wants::add_recipes(bool with_trade) {
    bool any_more = false;
    for (const Recipe& recipe : office_.reference.recipes) {
        Want& want = wants_[recipe.makes[0].kind.index];
        const auto is_to_be_had = [this](Amount item) { return wants_[item.kind.index].can_be_had; };
        const bool is_made_without_trade = with_trade && want.can_be_had && !want.needs_trade;
        if (is_made_without_trade || (want.recipe != nullptr && thrift_of(recipe) >= thrift_of(*want.recipe)) ||
            !std::ranges::all_of(recipe.items, is_to_be_had)) {
            continue;
        }
        if (const KindId workshop = workshop_for(recipe); workshop && office_.is_unlocked("craft", recipe.name)) {
            want.recipe = &recipe;
            want.workshop = workshop;
            want.can_be_had = true;
            want.needs_trade = with_trade;
            any_more = true;
        }
    }
    return any_more;
}

std::vector<KindId> Wants::inputs_of(const Want& want) const {
    std::vector<KindId> inputs;
    std::ranges::transform(want.recipe->items, std::back_inserter(inputs), &Amount::kind);
    if (const auto fuel = fuel_for(want.workshop)) {
        inputs.push_back(fuel->kind);
    }
    return inputs;
}

void Wants::find_depths() {
    std::vector<std::pair<Want*, std::vector<KindId>>> made;
    for (KindId kind{0}; kind.index < office_.world.content().kinds().size(); ++kind.index) {
        in_order_.push_back(kind);
        if (Want& want = wants_[kind.index]; want.recipe != nullptr) {
            made.emplace_back(&want, inputs_of(want));
        }
    }
    for (int pass = 0; pass < longest_chain; ++pass) {
        for (const auto& [want, inputs] : made) {
            for (const KindId input : inputs) {
                want->depth = std::max(want->depth, wants_[input.index].depth + 1);
            }
        }
    }
    std::ranges::stable_sort(in_order_, std::greater{}, [this](KindId kind) { return wants_[kind.index].depth; });
}

/// The reason that is kept is that of the greatest part.
void Wants::add(KindId kind, std::int64_t units, const std::string& why) {
    Want& want = wants_[kind.index];
    if (units > want.units) {
        want.why = why;
    }
    want.units = std::min<std::int64_t>(want.units + units, KeepStock::most);
}

void Wants::add_what_is_wanted_outright() {
    for (const Quota& stock : office_.handbook.stocks) {
        const Want& want = wants_[stock.kind.index];
        // No item is bought only to lie in store, but animals can be had in no other way.
        const bool is_worth_it = !want.needs_trade || office_.world.content()[stock.kind].form == Form::creature;
        if (want.can_be_had && is_worth_it && !office_.own.kept.contains(stock.kind)) {
            add(stock.kind, stock.of(office_.people), "to lay by");
        }
    }
    for (const auto& [kind, units] : office_.own.kept) {
        add(kind, units, "by your order");
    }
    for (const Amount goal : office_.reference.crafts.wanted_for_goals(office_.faction)) {
        if (office_.world.content()[goal.kind].form == Form::item) {
            add(goal.kind, goal.count, "for a goal");
        }
    }
    for (const KindId building : office_.reference.buildings.kinds()) {
        for (const Amount item : office_.reference.materials[building.index]) {
            add(item.kind, item.count * office_.planned(building), "for building");
        }
    }
}

void Wants::add_inputs(KindId product) {
    Want& want = wants_[product.index];
    want.short_by = std::max<std::int64_t>(want.units - office_.have(product), 0);
    if (want.short_by == 0 || want.recipe == nullptr) {
        return;
    }
    const std::int64_t times = times_for(want.short_by, want.recipe->makes[0].count);
    const std::string why = "to make " + office_.name(product);
    for (const Amount item : want.recipe->items) {
        add(item.kind, times * item.count, why);
    }
    if (const auto fuel = fuel_for(want.workshop)) {
        // Each workshop holds some that it has not lit.
        add(fuel->kind, times_for(times * want.recipe->labour, fuel->count) + 2 * (1 + office_.have(want.workshop)),
            why);
    }
}

std::string Wants::shortage_of(KindId kind) const {
    const Want& want = wants_[kind.index];
    return concat(want.units, " ", office_.name(kind), " were wanted, mostly ", want.why, ", and there were ",
                  want.units - want.short_by);
}

} // namespace croft
