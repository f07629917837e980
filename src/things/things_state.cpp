// Saving things, making sure of those that are loaded, and auditing them.
#include <croft/core/text.hpp>
#include <croft/core/visitor.hpp>
#include <croft/things/things.hpp>

namespace croft {

void Things::fields(Visitor& visit) {
    visit("records", records_);
    visit.bound<ThingId>(records_.size());
    variants_.visit_as("variants", visit);
    unused_.visit_in_place(visit);
    visit.group("index", [&] { index_.fields(visit, records_.size()); });
    visit("ledger", ledger_);
    const auto check_wound = [this](ThingId thing, int wounds) {
        require(record(thing).kind.index < content_.kinds().size() && wounds > 0 && wounds < kind(thing).health,
                "a wound is out of range");
    };
    visit.group("wounds", [&] { wounds_.fields(visit, check_wound); });
    visit("contents", holdings_.contents);
    visit("names", names_.saved());
    visit("walkers", walkers_);
    visit("physiques", physiques_);
    visit("worn", holdings_.worn);
    visit("footprints", footprints_.saved());
    if (visit.loading()) {
        rebuild();
    }
}

void Things::rebuild() {
    changes_.clear();
    // A fault in a lane may have left these.
    buffers_ = ByLane<detail::LaneBuffer>(map_.size());
    coming_barriers_ = CellGrid<std::optional<Barrier>>(map_.size());
    holdings_.rebuild([this](ThingId thing) { return kind(thing).form != Form::item; },
                      [this](ThingId thing) { return kind(thing).form == Form::item; });
    count_loaded();
    names_.rebuild([this](ThingId thing) { return alive(thing); });
    footprints_.rebuild([this](ThingId thing) { return std::pair(kind(thing).form, cell(thing)); });
    physiques_.each([&](ThingId thing, Physique each) {
        require(kind(thing).form == Form::creature && std::min(each.walk, each.size) >= 1 &&
                    std::max(each.walk, each.size) <= Physique::most_percent && each.carries_more >= 0 &&
                    each.carries_more <= max_stack,
                "a physique is out of range");
    });
    by_walker_.assign(crowd_.capacity(), {});
    walkers_.each([&](ThingId thing, WalkerId walker) {
        require(kind(thing).form == Form::creature && !std::exchange(by_walker_.at(walker.index), thing) &&
                    crowd_.at(cell(thing)) == walker,
                "a creature is not where the crowd has it");
        crowd_.set_gait(walker, gait_of(thing));
    });
}

/// Checks each record, and adds up what each faction has.
void Things::count_loaded() {
    std::vector<bool> unused(records_.size());
    for (const std::uint32_t place : unused_.all()) {
        require(!unused.at(place), "an id is free twice");
        unused[place] = true;
    }
    std::ranges::fill(units_, 0);
    std::vector<std::int64_t> totals(content_.kinds().size());
    std::size_t creatures = 0;
    for (Index::Key key = 0; key < records_.size(); ++key) {
        Record& each = records_[key];
        require(unused[key] == !each.kind && (each.kind || !index_.contains(key)),
                "an id is both free and in use, or neither");
        if (!each.kind) {
            continue;
        }
        const Kind& what = content_[each.kind];
        const bool held = holdings_.holder(key) != Index::none;
        require(each.generation != 0 && each.count >= 1 && each.count <= what.stack && held != index_.contains(key) &&
                    (held || index_.sort_of(key) == each.kind.index),
                "a thing is not a legal stack in one place");
        if (each.owner == unsaved_owner) {
            each.owner = what.faction;
        }
        require(each.owner ? each.owner.index < content_.factions().size() : !what.works, "a thing has no such owner");
        require(each.variant == 0 || variants_.kind(each.variant) == each.kind, "a thing has no such variant");
        units_[place_of(each.kind, each.owner)] += each.count;
        totals[each.kind.index] += each.count;
        if (what.form == Form::creature) {
            ++creatures;
        }
    }
    require(creatures == walkers_.size() && creatures == crowd_.size(), "the crowd and the creatures differ");
    for (std::size_t kind = 0; kind < totals.size(); ++kind) {
        require(ledger_.balance(KindId::at(kind)) == totals[kind], "the ledger does not balance");
    }
}

/// Empty if all is well.
std::string_view Things::fault_of(ThingId thing) const {
    const Kind& what = kind(thing);
    const ThingId held_in = holder(thing);
    if (count(thing) < 1 || count(thing) > what.stack) {
        return "is not a legal stack";
    }
    if (index_.contains(thing.index) ? static_cast<bool>(held_in) : !std::ranges::contains(held_by(held_in), thing)) {
        return "is not in exactly one place";
    }
    if (what.form == Form::item) {
        return held_in || map_.open(cell(thing), what.way) ? "" : "lies on a blocked cell";
    }
    if (what.form == Form::creature && from_walker(crowd_.at(cell(thing))) != thing) {
        return "is not where the crowd has it";
    }
    std::string_view fault;
    area(thing).each([&](Cell cell) {
        if (at(cell, what.form) != thing) {
            fault = "shares a cell with another of its form";
        } else if (what.cover != Cover{}) {
            Cover cover = cover_for(cell);
            cover.extra_cost = std::max(cover.extra_cost, 1 - content_[map_.terrain(cell)].terrain.cost);
            if (cover != map_.cover(cell)) {
                fault = "is missing from the map";
            }
        }
    });
    return fault;
}

void Things::audit(Violations& violations) const {
    index_.audit(violations);
    std::vector<std::int64_t> totals(content_.kinds().size());
    std::vector<std::int64_t> owned(units_.size());
    std::int64_t living = 0;
    each([&](ThingId thing) {
        ++living;
        totals[kind_id(thing).index] += count(thing);
        owned[place_of(kind_id(thing), owner(thing))] += count(thing);
        if (const std::string_view fault = fault_of(thing); !fault.empty() && violations.size() < max_violations) {
            violations.push_back(concat(describe(thing), " ", fault));
        }
    });
    for (std::size_t kind = 0; kind < totals.size(); ++kind) {
        if (const std::int64_t booked = ledger_.balance(KindId::at(kind)); booked != totals[kind]) {
            violations.push_back(
                concat("the ledger has ", booked, " ", content_.kinds()[kind].name, ", but there are ", totals[kind]));
        }
    }
    for (const std::uint32_t place : unused_.all()) {
        if (place >= records_.size() || records_[place].kind) {
            violations.push_back(concat("the id ", place, " is free, and is in use or out of range"));
            break;
        }
    }
    if (living != size()) {
        violations.emplace_back("an id is lost, or is free twice");
    }
    if (owned != units_) {
        violations.emplace_back("the factions' totals are not those of their things");
    }
}

} // namespace croft
