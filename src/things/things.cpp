// Looking at things. Making and ending them is in making.cpp, and moving them in moving.cpp.
#include <croft/core/text.hpp>
#include <croft/things/things.hpp>

namespace croft {

Things::Things(const Content& content, Map& map, Crowd& crowd)
    : content_(content), map_(map), crowd_(crowd), unused_(content.kinds().size()), index_(make_index()),
      ledger_(content.kinds().size()), units_((content.factions().size() + 1) * content.kinds().size()),
      footprints_(map.size()) {
    lanes_.add(*this);
    for (const Kind& kind : content.kinds()) {
        if (std::max(kind.size.width, kind.size.height) > max_side_in_lanes) {
            hooks_.forbid_lanes(concat("the size of ", kind.name));
        }
    }
    walkers_.allow_late_snapshots();
    holdings_.contents.allow_late_snapshots();
    holdings_.worn.allow_late_snapshots();
    names_.saved().allow_late_snapshots();
    footprints_.saved().allow_late_snapshots();
}

Index Things::make_index() const {
    std::vector<Index::Group> groups;
    for (const Kind& kind : content_.kinds()) {
        groups.push_back(group_of(kind.form));
    }
    return Index(map_.size(), std::move(groups), [this](Cell cell) {
        const ThingId creature = at(cell, Form::creature);
        return creature ? creature.index : Index::none;
    });
}

void Things::watch(Watcher& watcher, const HookUse& use) {
    const std::vector<KindId> kinds = hooks_.admit(use);
    hooks_.watchers.add(watcher, kinds);
    hooks_.ending_watchers.add(watcher, kinds);
}

void Things::watch_endings(Watcher& watcher, const HookUse& use) {
    hooks_.ending_watchers.add(watcher, hooks_.admit(use));
}

void Things::adjust_drops(std::function<void(ThingId, std::vector<Amount>&)> add, const HookUse& use) {
    hooks_.drop_rules.keep(std::move(add), hooks_.admit(use));
}

void Things::on_products(std::function<Made(ThingId)> ask, const HookUse& use) {
    hooks_.products.keep(std::move(ask), hooks_.admit(use));
}

void Things::steer_drops(std::function<Cell(KindId, Cell)> choose, const HookUse& use) {
    hooks_.steering.keep(std::move(choose), hooks_.admit(use));
}

std::vector<ThingId> Things::cargo(ThingId holder) const {
    std::vector all(std::from_range, held_by(holder));
    std::erase_if(all, [&](ThingId item) { return is_worn(item); });
    return all;
}

int Things::units_held(ThingId holder, KindId kind) const {
    int units = 0;
    for (const ThingId item : held_by(holder)) {
        if ((!kind || kind_id(item) == kind) && !is_worn(item)) {
            units += count(item);
        }
    }
    return units;
}

ThingId Things::named(std::string_view name) const {
    if (const ThingId found = names_.find(name)) {
        return found;
    }
    const auto number = trimmed(name).starts_with('#') ? whole_number(trimmed(name).substr(1)) : std::nullopt;
    return number && alive(ThingId::from_number(*number)) ? ThingId::from_number(*number) : ThingId{};
}

std::string Things::describe(ThingId thing) const {
    if (!name(thing).empty()) {
        return printable(name(thing));
    }
    const KindId material = variant(thing).material;
    return concat(count(thing) == 1 ? "the" : to_text(count(thing)), " ", material ? content_[material].name + " " : "",
                  kind(thing).name, " at ", cell(thing));
}

bool Things::is_bare(Cell cell) const {
    bool bare = true;
    each_kind_at(cell, [&](KindId) { bare = false; });
    return bare;
}

std::vector<ThingId> Things::all_at(Cell cell) const {
    std::vector<ThingId> all;
    each_in(Area::of(cell), [&](ThingId thing) { all.push_back(thing); });
    return all;
}

void Things::each(const std::function<void(ThingId)>& use) const {
    for (Index::Key key = 0; key < records_.size(); ++key) {
        if (records_[key].kind) {
            use(from_key(key));
        }
    }
}

std::vector<ThingId> Things::creatures() const {
    std::vector<ThingId> all;
    walkers_.each([&](ThingId thing, WalkerId) { all.push_back(thing); });
    return all;
}

bool Things::fits(KindId kind, Cell cell, const Making& making) const {
    const Kind& what = content_[kind];
    const Area area = area_of(making.size.value_or(what.size), cell, making.turn);
    if (!map_.size().contains(area.min) || !map_.size().contains(area.max)) {
        return false;
    }
    const Way way = way_of(what, owner_for(what, making));
    bool room = true;
    area.each(
        [&](Cell each) { room = room && is_open(each, way) && (what.form == Form::item || !at(each, what.form)); });
    return room;
}

bool Things::is_free(KindId kind, Cell cell, const Making& making) const {
    if (!fits(kind, cell, making)) {
        return false;
    }
    bool vacant = true;
    area_of(making.size.value_or(content_[kind].size), cell, making.turn).each([&](Cell each) {
        vacant = vacant && !crowd_.at(each) && !at(each, Form::fixture);
    });
    return vacant;
}

} // namespace croft
