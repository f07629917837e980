#include "breakdowns.hpp"

#include <croft/rules/built_in_content.hpp>
#include <croft/things/kind_set.hpp>

namespace croft {
namespace {

/// A death saddens the nearest of its own faction and team, within this many cells.
constexpr int mourning_range = 100;

void install_moods(Setup& setup) {
    const Things& things = setup.world().things();
    Moods& moods = setup.part<Moods>(setup);
    install_breakdowns(setup, moods);
    setup.alert_about_workers("miserable", [&moods](ThingId pawn) { return moods.is_miserable(pawn); });
    Thought::condition(setup, "in_pain", [&things](ThingId pawn) {
        return things.health(pawn) < things.kind(pawn).health * std::int64_t{3} / 4;
    });
    const KindSet workers = KindSet::workers(things);
    const int mourners = things.content().section("mood").number_or("mourners", 12, 0, 1000);
    const auto mourn = [&things, mourners, grief = Thought(setup, "lost_a_friend"), workers](const Change& change) {
        const auto is_friend = [&](ThingId pawn) {
            return things.owner(pawn) == change.owner && things.kind(pawn).team == things.content()[change.kind].team;
        };
        for (const ThingId pawn : workers.nearest_few(change.cell, mourning_range, mourners, is_friend)) {
            grief.give(pawn);
        }
    };
    setup.on_change({.kinds = workers, .what = {Change::What::ended}}, mourn);
}

} // namespace

void Thought::condition(Setup& setup, const std::string& name, std::function<bool(ThingId)> holds) {
    if (Moods* moods = setup.find_state<Moods>()) {
        moods->add_cause(name, std::move(holds)).allow({"points"});
    }
}

void Thought::condition(Setup& setup, const std::string& name, int points, std::function<bool(ThingId)> holds) {
    if (Moods* moods = setup.find_state<Moods>()) {
        moods->causes_.push_back({name, points, std::move(holds)});
    }
}

void Thought::several(Setup& setup, std::function<void(ThingId, const Note&)> list) {
    if (Moods* moods = setup.find_state<Moods>()) {
        moods->lists_.push_back(std::move(list));
    }
}

Thought::Thought(Setup& setup, const std::string& name) : things_(setup.world().things()) {
    if (Moods* moods = setup.find_state<Moods>()) {
        const int lasts = things_.content().section("thought").at(name).at("lasts").number(1, max_ticks);
        memory_ = &setup.world().clocks().add({.name = "thought: " + name,
                                               .by_kind = KindSet::workers(things_).durations({lasts}),
                                               .starts = [](KindId) { return false; },
                                               .expire = [](ThingId) {}});
        moods->add_cause(name, [memory = memory_](ThingId pawn) { return memory->running(pawn); })
            .allow({"points", "lasts"});
    }
}

void Thought::give(ThingId pawn) const {
    if (memory_ != nullptr && things_.kind(pawn).works) {
        memory_->start(pawn);
    }
}

Moods::Moods(Setup& setup) : content_(setup.world().content()) {
    const Value& keys =
        content_.section("mood").allow({"base", "miserable", "review", "breakdown", "smashes", "mourners"});
    base_ = keys.at("base").number(0, 100);
    miserable_ = keys.at("miserable").number(0, 100);
    setup.details([this, &things = setup.world().things()](ThingId thing, std::vector<Detail>& details) {
        if (things.kind(thing).works) {
            details.push_back({"mood", static_cast<double>(mood(thing))});
            if (std::string text = causes(thing); !text.empty()) {
                details.push_back({.name = "thoughts", .text = std::move(text)});
            }
        }
    });
}

const Value& Moods::add_cause(const std::string& name, std::function<bool(ThingId)> holds) {
    const Value& keys = content_.section("thought").at(name);
    causes_.push_back({name, keys.at("points").number(-100, 100), std::move(holds)});
    std::ranges::replace(causes_.back().name, '_', ' ');
    return keys;
}

void Moods::each_thought(ThingId pawn, const Thought::Note& note) const {
    for (const Cause& cause : causes_) {
        if (cause.holds(pawn)) {
            note(cause.name, cause.points);
        }
    }
    for (const auto& list : lists_) {
        list(pawn, note);
    }
}

int Moods::mood(ThingId pawn) const {
    std::int64_t total = base_;
    each_thought(pawn, [&](std::string_view, int points) { total += points; });
    return static_cast<int>(std::clamp<std::int64_t>(total, 0, 100));
}

std::string Moods::causes(ThingId pawn) const {
    std::string text;
    each_thought(pawn, [&](std::string_view thought, int points) {
        text += concat(text.empty() ? "" : ", ", thought, points > 0 ? " +" : " ", points);
    });
    return text;
}

Rule moods_rule() {
    return {.name = "moods",
            .needs = {"combat"},
            .keys = {.sections = {"mood", "thought"}},
            .content = built_in_content("moods"),
            .install = install_moods};
}

} // namespace croft
