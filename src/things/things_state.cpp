// Saving things, and making sure of those that are loaded.
#include <croft/core/text.hpp>
#include <croft/core/visitor.hpp>
#include <croft/things/things.hpp>

namespace croft {

void Things::fields(Visitor& visit) {
    visit("records", records_);
    visit.bound<ThingId>(records_.size());
    unused_.visit_in_place(visit);
    visit.group("index", [&] { index_.fields(visit, records_.size()); });
    visit("ledger", ledger_);
    visit("wounds", wounds_);
    visit("contents", contents_);
    visit("names", names_);
    visit("walkers", walkers_);
    visit("worn", worn_);
    if (!visit.loading()) {
        return;
    }
    changes_.clear();
    by_name_.clear();
    holders_ = {};
    by_walker_.assign(crowd_.capacity(), {});
    names_.each([&](ThingId thing, const std::string& name) {
        require(alive(thing) && by_name_.emplace(folded(name), thing).second, "a name is nobody's, or is used twice");
    });
    walkers_.each([&](ThingId thing, WalkerId walker) {
        require(kind(thing).form == Form::creature && !std::exchange(by_walker_.at(walker.index), thing) &&
                    index_.contains(thing.index) && crowd_[walker].cell == cell(thing),
                "a creature is not where the crowd has it");
    });
    contents_.each([&](ThingId holder, const std::vector<ThingId>& held) {
        for (const ThingId item : held) {
            require(kind(holder).form != Form::item && kind(item).form == Form::item && holders_.find(item) == nullptr,
                    "a thing is held that cannot be");
            holders_[item] = holder;
        }
    });
    check_loaded();
}

void Things::check_loaded() const {
    std::vector<bool> unused(records_.size());
    for (const std::uint32_t place : unused_.all()) {
        require(!unused.at(place), "an id is free twice");
        unused[place] = true;
    }
    std::vector<std::int64_t> units(content_.kinds().size());
    std::size_t creatures = 0;
    for (Index::Key key = 0; key < records_.size(); ++key) {
        const Record& each = records_[key];
        require(unused[key] == !each.kind && (each.kind || !index_.contains(key)),
                "an id is both free and in use, or neither");
        if (each.kind) {
            const Kind& what = content_[each.kind];
            const bool held = holders_.find(from_key(key)) != nullptr;
            require(each.generation != 0 && each.count >= 1 && each.count <= what.stack &&
                        held != index_.contains(key) && (held || index_.sort_of(key) == each.kind.index),
                    "a thing is not a legal stack in one place");
            units[each.kind.index] += each.count;
            creatures += what.form == Form::creature ? 1 : 0;
        }
    }
    require(creatures == walkers_.size() && creatures == crowd_.size(), "the crowd and the creatures differ");
    for (std::size_t kind = 0; kind < units.size(); ++kind) {
        require(ledger_.balance(KindId::at(kind)) == units[kind], "the ledger does not balance");
    }
    wounds_.each([&](ThingId thing, int wounds) {
        require(wounds > 0 && wounds < kind(thing).health, "a wound is out of range");
    });
}

} // namespace croft
