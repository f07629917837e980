#include "breakdowns.hpp"

#include <croft/rules/built_in_content.hpp>
#include <croft/things/kind_set.hpp>

namespace croft {
namespace {

/// A death saddens this many of the nearest of its own faction and team, within this many cells.
constexpr std::size_t mourners = 12;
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
    const auto mourn = [&things, grief = Thought(setup, "lost_a_friend"), workers](const Change& change) {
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
    const Value& keys = content_.section("mood").allow({"base", "miserable", "review", "breakdown", "smashes"});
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

int Moods::mood(ThingId pawn) const {
    int total = base_;
    for (const Cause& cause : causes_) {
        if (cause.holds(pawn)) {
            total += cause.points;
        }
    }
    return std::clamp(total, 0, 100);
}

std::string Moods::causes(ThingId pawn) const {
    std::string text;
    for (const Cause& cause : causes_) {
        if (cause.holds(pawn)) {
            text += concat(text.empty() ? "" : ", ", cause.name, cause.points > 0 ? " +" : " ", cause.points);
        }
    }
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
