#include "colony_watch.hpp"

#include <croft/things/kind_set.hpp>
#include <croft/view/viewer.hpp>

namespace croft {
namespace {

constexpr Tick dots_every = 100;
constexpr std::size_t most_dots = 96;

} // namespace

ViewSource::ViewSource(World& world) : world_(world), by_chunk_(world.size().chunk_count()) {
    const KindSet creatures(world.things(), [](const Kind& each) { return each.form == Form::creature; });
    for (const KindId kind : creatures.kinds()) {
        creature_sorts_.push_back(kind.index);
    }
    world.observe([this](Cell cell, bool slight) {
        for (Viewer* viewer : by_chunk_[world_.size().chunk_of(cell)]) {
            viewer->notice(cell, slight ? Viewer::Stale::slightly : Viewer::Stale::yes);
        }
    });
    review();
}

ViewSource::~ViewSource() {
    world_.observe({});
}

void ViewSource::review() {
    for (auto& [faction, totals] : totals_) {
        totals.stale = true;
        totals.is_watch_stale = true;
    }
    if (dotted_at_ < 0 || world_.tick() >= dotted_at_ + dots_every) {
        choose_dots();
    }
}

const ViewSource::Totals& ViewSource::totals_of(FactionId faction) {
    Totals& totals = totals_[faction];
    if (!std::exchange(totals.stale, false)) {
        return totals;
    }
    // A tally leaves out a kind that has run out, and viewers must still be told of that.
    for (auto& [name, number] : totals.figures) {
        number = 0;
    }
    for (const auto& [group, tally] : world_.tallies()) {
        for (const auto& [kind, units] : tally) {
            totals.figures[concat(group, " ", kind)] = units;
        }
    }
    // What is nobody's is there for any faction to use, and creatures are in plain sight.
    const Things& things = world_.things();
    for (KindId id{0}; id.index < world_.content().kinds().size(); ++id.index) {
        const Kind& kind = world_.content()[id];
        const bool all_count = kind.form == Form::creature && !kind.works;
        if (const auto units = all_count ? things.ledger().balance(id) : things.usable_units(id, faction); units != 0) {
            totals.figures["counts " + kind.name] = units;
        }
    }
    totals.figures[FigureNames::workers] = KindSet::workers(things).units(faction);
    for (const auto& [name, level] : world_.levels()) {
        totals.figures[FigureNames::level + name] = level;
    }
    for (auto& [name, text] : world_.conditions()) {
        totals.texts[FigureNames::condition + name] = std::move(text);
    }
    return totals;
}

const ColonyWatch& ViewSource::watch_of(FactionId faction) {
    Totals& totals = totals_[faction];
    if (!totals.watch) {
        totals.watch = std::make_shared<ColonyWatch>(world_, faction);
    }
    if (std::exchange(totals.is_watch_stale, false)) {
        totals.watch->look_on();
    }
    return *totals.watch;
}

void ViewSource::choose_dots() {
    dotted_at_ = world_.tick();
    dots_.clear();
    const Things& things = world_.things();
    const KindSet owned(things, [](const Kind& kind) { return kind.form == Form::creature && kind.faction; });
    const std::size_t stride = owned.units() / most_dots + 1;
    const std::size_t walkers = world_.crowd().capacity();
    for (std::size_t first = 0; first < walkers; first += stride) {
        // Evenly spaced ids would fall in stripes, where the creatures were laid out regularly.
        const std::size_t walker = first + scramble(first) % std::min(stride, walkers - first);
        if (const ThingId creature = things.from_walker(WalkerId::at(walker)); owned.contains(creature)) {
            dots_.emplace_back(things.cell(creature), things.owner(creature));
        }
    }
}

} // namespace croft
