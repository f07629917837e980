#include <croft/core/text.hpp>
#include <croft/rules/built_in_content.hpp>
#include <croft/rules/combat.hpp>
#include <croft/rules/moods.hpp>
#include <croft/rules/story.hpp>
#include <croft/rules/story/lives.hpp>

namespace croft {
namespace {

constexpr std::size_t most_history = 24;
constexpr std::array stage_names{"infant", "child", "adult", "old"};
constexpr std::array stage_news{"", "is old enough to help with the work", "has come of age", "has grown old"};

} // namespace

Feeling Feeling::named(const Content& content, const std::string& name) {
    const Value* keys = content.section("thought").find(name);
    if (keys == nullptr) {
        return {name};
    }
    return {name, keys->allow({"points", "lasts", "stacks"}).at("points").number(-100, 100),
            keys->number_or("lasts", ticks_per_day, 1, max_ticks), keys->number_or("stacks", 1, 1, 10)};
}

Lives::Lives(Setup& setup)
    : world_(setup.world()), things_(world_.things()), ageing_(setup.needed<Ageing>()),
      people_(KindSet::workers(things_)), lives_(setup.component<Life>("lives")) {
    read_stages();
    timer_ = &world_.clocks().add({.name = "story: round",
                                   .by_kind = people_.durations({round, 30}),
                                   .expire = [this](ThingId person) { go_round(person); }});
    add_modifiers(
        [this](ThingId person, Modifiers& all) { all.include(of_stage_.at(std::to_underlying(stage(person)))); });
    on_arrival(setup, [this](ThingId person, Arrival) {
        lives_[person].stage = stage_by_age(person);
        review(person);
    });
    world_.work().add_pace([this](ThingId pawn, const Job&) { return modifiers(pawn).pace; });
    setup.needed<Combat>().on_blow([this](Blow& blow) {
        const std::int64_t harm =
            std::int64_t{blow.harm} * modifiers(blow.striker).harm * modifiers(blow.target).hurt / 10'000;
        blow.harm = static_cast<int>(std::clamp<std::int64_t>(harm, 1, max_ticks));
    });
    Fitness::shared(setup).judge_by([this](ThingId creature) {
        return stage(creature) < Stage::adult ? Fitness::State::spared : Fitness::State::fit;
    });
    show(setup);
}

void Lives::read_stages() {
    const Value& keys = world_.content().section("lives").allow({"ageing", "infant", "child", "adult", "old"});
    ageing_.set_pace(keys.at("ageing").number(0, 400));
    for (std::size_t stage = 0; stage < stage_names.size(); ++stage) {
        const Value& table = keys.at(stage_names[stage]);
        of_stage_[stage] = Modifiers::read(table, {"from"});
        stage_begins_[stage] = table.number_or("from", 0, 0, 10'000);
    }
}

void Lives::show(Setup& setup) {
    Thought::several(setup, [this](ThingId person, const Thought::Note& note_thought) {
        const Life* life = std::as_const(lives_).find(person);
        if (life == nullptr) {
            return;
        }
        for (const Memory& memory : life->memories) {
            if (memory.until > world_.tick() && memory.points != 0) {
                note_thought(memory.words, memory.points);
            }
        }
    });
    setup.details([this](ThingId thing, std::vector<Detail>& details) {
        const Life* life = std::as_const(lives_).find(thing);
        if (life == nullptr) {
            return;
        }
        if (life->stage != Stage::adult) {
            details.push_back({stage_names.at(std::to_underlying(stage(thing))), 1, true});
        }
        std::string history;
        for (const auto& [tick, what] : life->history) {
            history += concat(history.empty() ? "" : " ", "Day ", day_at(tick), ": ", what, ".");
        }
        if (!history.empty()) {
            details.push_back({.name = "life", .text = history});
        }
    });
}

void Lives::on_arrival(Setup& setup, const std::function<void(ThingId, Arrival)>& greet) {
    setup.on_change({.kinds = people_, .what = {Change::What::arrived}}, [this, greet](const Change& change) {
        if (!change.cause.empty() && things_.alive(change.thing)) {
            greet(change.thing, change.cause == Ageing::born ? Arrival::born : Arrival::came);
        }
    });
    setup.migration([this, greet](int from, const SavedState&) {
        for (const ThingId creature : things_.creatures()) {
            if (from == 0 && people_.contains(creature)) {
                greet(creature, Arrival::here_before_the_story);
            }
        }
    });
}

Modifiers Lives::modifiers(ThingId creature) const {
    const Life* life = std::as_const(lives_).find(creature);
    return life != nullptr ? life->modifiers : Modifiers{};
}

Lives::Stage Lives::stage(ThingId creature) const {
    const Life* life = std::as_const(lives_).find(creature);
    return life != nullptr ? std::min(life->stage, Stage::old) : Stage::adult;
}

int Lives::years(ThingId person) const {
    return ageing_.has_age(person) ? static_cast<int>(ageing_.age(person) / ticks_per_year) : 0;
}

Lives::Stage Lives::stage_by_age(ThingId person) const {
    if (!ageing_.has_age(person)) {
        return Stage::adult;
    }
    Stage reached = Stage::infant;
    for (const Stage stage : {Stage::child, Stage::adult, Stage::old}) {
        if (years(person) >= stage_begins_[std::to_underlying(stage)]) {
            reached = stage;
        }
    }
    // A kind that grows up sooner than the story says comes as an adult all the same.
    return ageing_.is_adult(person) ? std::max(reached, Stage::adult) : reached;
}

std::string Lives::first_name(ThingId person) const {
    const std::string_view name = things_.name(person);
    return name.empty() ? things_.describe(person) : std::string(name.substr(0, name.find(' ')));
}

void Lives::review(ThingId person) {
    Modifiers all;
    for (const auto& include : sources_) {
        include(person, all);
    }
    lives_[person].modifiers = all;
    things_.set_physique(person, {.walk = all.walk, .size = all.size, .carries_more = all.carries});
}

void Lives::add_years(ThingId person, int years) {
    if (ageing_.has_age(person)) {
        ageing_.add_to_age(person, years * ticks_per_year);
        lives_[person].stage = stage_by_age(person);
        review(person);
    }
}

void Lives::go_round(ThingId person) {
    timer_->start(person);
    Life& life = lives_[person];
    std::erase_if(life.memories, [this](const Memory& memory) { return memory.until <= world_.tick(); });
    if (const Stage now = stage_by_age(person); now != life.stage) {
        life.stage = now;
        review(person);
        if (now != Stage::infant) {
            tell("ageing", person, stage_news.at(std::to_underlying(now)));
        }
    }
    for (const auto& visit : rounds_) {
        if (things_.alive(person)) {
            visit(person);
        }
    }
}

bool Lives::remembers(ThingId person, const Feeling& feeling) const {
    const Life* life = std::as_const(lives_).find(person);
    return life != nullptr && std::ranges::any_of(life->memories, [&](const Memory& memory) {
               return memory.until > world_.tick() && memory.feeling == feeling.name;
           });
}

void Lives::remember(ThingId person, const Feeling& feeling, const std::string& about) {
    remember_as(person, feeling, about.empty() ? spaced(feeling.name) : concat(spaced(feeling.name), " ", about));
}

void Lives::remember_as(ThingId person, const Feeling& feeling, const std::string& words) {
    std::vector<Memory>& memories = lives_[person].memories;
    std::erase_if(memories, [&](const Memory& memory) { return memory.words == words; });
    if (std::ranges::count(memories, feeling.name, &Memory::feeling) >= feeling.stacks) {
        memories.erase(std::ranges::find(memories, feeling.name, &Memory::feeling));
    }
    memories.push_back({feeling.name, words, feeling.points, world_.tick() + feeling.lasts});
}

void Lives::note(ThingId person, const std::string& what) {
    auto& history = lives_[person].history;
    // The first line says where they came from, and stays.
    if (history.size() >= most_history) {
        history.erase(history.begin() + 1);
    }
    history.emplace_back(world_.tick(), what);
}

void Lives::tell(const std::string& event, ThingId person, const std::string& what) {
    note(person, what);
    world_.announce(event, concat(things_.describe(person), " ", what), person);
}

Rule lives_rule() {
    return {.name = "lives",
            .needs = {"needs", "combat", "resting"},
            .keys = {.sections = {"lives"}},
            .content = built_in_content("lives"),
            .install = [](Setup& setup) { setup.part<Lives>(setup); },
            .after = {"moods"},
            .option = story_option};
}

} // namespace croft
