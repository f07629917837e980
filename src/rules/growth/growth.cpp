#include <croft/rules/built_in_content.hpp>
#include <croft/rules/growth.hpp>

namespace croft {
namespace {

/// Reads `KEY = { TIME = ticks, spread = percent, GIVES = { ... } }` for each kind. `gives` may be empty.
std::vector<Duration> read_durations(const Content& content, const std::string& key, const std::string& time,
                                     const std::string& gives, std::vector<std::vector<Amount>>& given) {
    Keys keys{time, "spread"};
    if (!gives.empty()) {
        keys.push_back(gives);
    }
    given.resize(content.kinds().size());
    const auto read = [&](const Value& value, const Kind& kind) {
        if (kind.form != Form::fixture && kind.form != Form::floor) {
            value.fail(
                concat(in_quotes(key), " is for plants, and ", in_quotes(kind.name), " is an item or a creature"));
        }
        if (const Value* items = value.allow(keys).find(gives)) {
            given[&kind - content.kinds().data()] = content.amounts(*items);
        }
        return Duration{value.at(time).number(1, max_ticks), value.number_or("spread", 0, 0, 90)};
    };
    std::vector<Duration> all;
    for (const auto& duration : content.read_each<Duration>(key, read)) {
        all.push_back(duration.value_or(Duration{}));
    }
    return all;
}

} // namespace

int growth_rate(const Weather& weather, Climate climate) {
    const int by_warmth =
        std::clamp((weather.temperature(climate) - 2) * units_per_tick / 10, 0, 5 * units_per_tick / 4);
    return weather.daylight() && climate == Climate::outdoors ? by_warmth : by_warmth / 2;
}

int drying_rate(const Weather& weather, Climate climate) {
    return weather.rains_on(climate)
               ? 0
               : std::clamp(24 + 2 * weather.temperature(climate), units_per_tick / 8, 3 * units_per_tick / 2);
}

Growth::Growth(Setup& setup)
    : things_(setup.world().things()), work_(setup.world().work()), weather_(setup.find_state<Weather>()) {
    World& world = setup.world();
    const Content& content = world.content();
    const auto grown =
        content.read_each<bool>("comes_grown", [](const Value& value, const Kind&) { return value.boolean(); });
    growth_ = &world.clocks().add({.name = "growth",
                                   .by_kind = read_durations(content, "grow", "ticks", "yields", yields_),
                                   .starts = [grown](KindId kind) { return !grown[kind.index]; },
                                   .rate = rate_by(growth_rate),
                                   .expire = [&world](ThingId plant) { world.work().touch_for(plant); },
                                   .scope = Scope::local});
    std::vector<std::vector<Amount>> nothing;
    drying_ = read_durations(content, "wet", "dries_in", "", nothing);
    wetness_ = &add_drying_timer(setup, {.name = "wetness",
                                         .by_kind = drying_,
                                         .expire = [this](ThingId plant) { things_.destroy(plant, "withered"); },
                                         .scope = Scope::local});
    add_fruit(setup);
    setup.overlay("wetness", [this](Cell cell, Sketch& sketch) {
        for (const Form form : {Form::floor, Form::fixture}) {
            if (const ThingId plant = things_.at(cell, form); plant && wetness_->running(plant)) {
                const auto dry = static_cast<int>(wetness_->percent_passed(plant));
                sketch.tint(cell, dry < 50 ? 1 : 2, 30 + std::abs(dry - 50));
            }
        }
    });

    const auto add_yield = [this](ThingId thing, std::vector<Amount>& drops) {
        if (is_ripe(thing)) {
            drops.append_range(yields(things_.kind_id(thing)));
        }
    };
    const auto has_yield = [this](KindId kind) { return !yields(kind).empty(); };
    things_.adjust_drops(add_yield, {.name = "growth", .scope = Scope::local, .kinds = has_yield});
    setup.details([this](ThingId thing, std::vector<Detail>& details) {
        if (growth_->applies(things_.kind_id(thing))) {
            details.push_back(Detail::of("growth", *growth_, thing));
        }
        if (wetness_->running(thing)) {
            details.push_back(Detail::of("wetness", *wetness_, thing, true));
        }
    });
}

std::function<int(Climate)> Growth::rate_by(int (*rate)(const Weather&, Climate)) const {
    if (weather_ == nullptr) {
        return {};
    }
    return [rate, weather = weather_](Climate climate) { return rate(*weather, climate); };
}

Timer& Growth::add_drying_timer(Setup& setup, TimerDef def) const {
    def.rate = rate_by(drying_rate);
    Timer& timer = setup.world().clocks().add(std::move(def));
    if (weather_ != nullptr) {
        setup.system(Phase::late, [&timer, weather = weather_] {
            if (weather->rains_on(Climate::outdoors)) {
                timer.refill(Climate::outdoors);
            }
        });
    }
    return timer;
}

void Growth::add_fruit(Setup& setup) {
    // Fruit that nobody takes does not pile up.
    const auto bear = [this](ThingId plant) {
        const Cell cell = things_.cell(plant);
        for (const Amount fruit : fruit_[things_.kind_id(plant).index]) {
            if (!growth_->running(plant) && things_.fits(fruit.kind, cell) && !things_.find_at(cell, fruit.kind)) {
                things_.create_stacks(fruit, cell, "borne", {}, {.owner = things_.owner(plant)});
            }
        }
        bearing_->start(plant);
    };
    bearing_ =
        &setup.world().clocks().add({.name = "fruit",
                                     .by_kind = read_durations(things_.content(), "bears", "every", "items", fruit_),
                                     .rate = rate_by(growth_rate),
                                     .expire = bear,
                                     .scope = Scope::local});
}

ThingId Growth::sow(KindId kind, Cell cell, FactionId owner) {
    const ThingId plant = things_.create(kind, cell, 1, "sown", {.owner = owner});
    growth_->start(plant);
    return plant;
}

void Growth::crop(ThingId plant) {
    growth_->start(plant);
    work_.touch_for(plant);
}

Rule growth_rule() {
    return {
        .name = "growth",
        .keys = {.thing = {"grow", "wet", "bears", "comes_grown"},
                 .mentions = {{"thing.*.grow.yields"}, {.path = "thing.*.bears.items", .needs_one = "thing.*.bears"}},
                 .wild = {"grow"}},
        .content = built_in_content("growth"),
        .install = [](Setup& setup) { setup.part<Growth>(setup); },
        .after = {"weather"}};
}

} // namespace croft
