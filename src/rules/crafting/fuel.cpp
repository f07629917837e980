#include "fuel.hpp"

namespace croft {
namespace {

void add_units(std::vector<Amount>& amounts, KindId kind, int units) {
    if (const auto same = std::ranges::find(amounts, kind, &Amount::kind); same != amounts.end()) {
        same->count += units;
    } else if (units > 0) {
        amounts.push_back({kind, units});
    }
}

} // namespace

Fuel::Fuel(Setup& setup)
    : things_(setup.world().things()), work_(setup.world().work()), carrying_(setup.needed<Carrying>()) {
    const Content& content = things_.content();
    if (content.has_given_way("thing.fuel")) {
        return;
    }
    burners_ = content.read_each<Burner>("fuel", Form::fixture, [&](const Value& value) {
        value.allow({"items", "holds"});
        Burner read{detail::read_ticks_by_item(content, value.at("items")), value.number_or("holds", 1, 1, max_stack)};
        if (read.items.empty()) {
            value.at("items").fail("\"items\" names nothing to burn");
        }
        return read;
    });
    if (std::ranges::any_of(burners_, [](const auto& each) { return each.has_value(); })) {
        fires_ = &setup.component<Fire>("fuel");
    }
}

/// A saved world may hold any numbers, so they are brought within range.
Fuel::Fire Fuel::fire(ThingId shop) const {
    const Fire* found = std::as_const(*fires_).find(shop);
    if (found == nullptr) {
        return {};
    }
    return {std::max(found->ticks, 0), found->sent_for < burner(shop).items.size() ? found->sent_for : 0};
}

int Fuel::unburnt(ThingId shop, KindId kind, std::span<const Amount> ingredients) const {
    const auto ingredient = std::ranges::find(ingredients, kind, &Amount::kind);
    return std::max(things_.units_held(shop, kind) - (ingredient != ingredients.end() ? ingredient->count : 0), 0);
}

Tick Fuel::ticks_left(ThingId shop, std::span<const Amount> ingredients) const {
    Tick ticks = fire(shop).ticks;
    for (const detail::ItemTicks item : burner(shop).items) {
        ticks += Tick{item.ticks} * unburnt(shop, item.kind, ingredients);
    }
    return ticks;
}

void Fuel::light(ThingId shop, std::span<const Amount> ingredients) {
    const auto& items = burner(shop).items;
    const auto item =
        std::ranges::find_if(items, [&](detail::ItemTicks each) { return unburnt(shop, each.kind, ingredients) > 0; });
    require(item != items.end(), "a workshop burns more fuel than it has");
    const std::vector<ThingId> cargo = things_.cargo(shop);
    things_.use_up(*std::ranges::find_if(cargo, [&](ThingId held) { return things_.kind_id(held) == item->kind; }), 1,
                   "used as fuel");
    (*fires_)[shop].ticks = item->ticks;
}

void Fuel::burn(ThingId shop, std::span<const Amount> ingredients, int ticks) {
    while (ticks > fire(shop).ticks) {
        ticks -= fire(shop).ticks;
        light(shop, ingredients);
    }
    (*fires_)[shop].ticks = fire(shop).ticks - ticks;
    if (fire(shop).ticks == 0) {
        work_.touch(things_.cell(shop));
    }
}

std::vector<Amount> Fuel::added_to(std::vector<Amount> ingredients, ThingId shop) const {
    int room = burner(shop).holds;
    for (const detail::ItemTicks item : burner(shop).items) {
        const int kept = std::min(unburnt(shop, item.kind, ingredients), room);
        add_units(ingredients, item.kind, kept);
        room -= kept;
    }
    add_units(ingredients, burner(shop).items[fire(shop).sent_for].kind, room);
    return ingredients;
}

std::vector<Amount> Fuel::least_added_to(std::vector<Amount> ingredients, ThingId shop) const {
    if (ticks_left(shop, ingredients) == 0) {
        add_units(ingredients, burner(shop).items[fire(shop).sent_for].kind, 1);
    }
    return ingredients;
}

std::optional<std::uint32_t> Fuel::better_choice(ThingId shop, const std::function<bool(KindId)>& can_be_had) const {
    const auto& items = burner(shop).items;
    if (items.size() == 1 || can_be_had(items[fire(shop).sent_for].kind)) {
        return std::nullopt;
    }
    const auto other = std::ranges::find_if(items, can_be_had, &detail::ItemTicks::kind);
    return other != items.end() ? std::optional(static_cast<std::uint32_t>(other - items.begin())) : std::nullopt;
}

void Fuel::choose(ThingId shop, const std::function<bool(KindId)>& can_be_had) {
    for (const detail::ItemTicks item : burner(shop).items) {
        carrying_.track(item.kind);
    }
    if (const auto other = better_choice(shop, can_be_had)) {
        (*fires_)[shop].sent_for = *other;
        work_.touch(things_.cell(shop));
    }
}

} // namespace croft
