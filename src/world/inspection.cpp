// Looking at a world: reasons, totals and the audit.
#include "field_text.hpp"
#include "registry.hpp"

#include <croft/world/auditor.hpp>

#include <ranges>

namespace croft {
namespace {

std::string join_reasons(std::string text, const auto& explainers, auto subject) {
    for (const auto& explain : explainers) {
        if (const std::string more = explain(subject); !more.empty()) {
            text += text.empty() ? more : "; " + more;
        }
    }
    return text;
}

Tally by_name(const Content& content, const std::vector<std::int64_t>& units) {
    Tally tally;
    for (std::size_t kind = 0; kind < units.size(); ++kind) {
        if (units[kind] != 0) {
            tally[content.kinds()[kind].name] = units[kind];
        }
    }
    return tally;
}

} // namespace

std::string Detail::shown() const {
    return is_flag ? std::string(name) : concat(name, ": ", text.empty() ? to_text(std::llround(value)) : text);
}

std::string World::why(ThingId thing) const {
    if (!things_.is_open_to_view(things_.owner(thing))) {
        return "";
    }
    const auto acting = acting_for(things_.acting() ? things_.acting() : things_.owner(thing));
    std::string first;
    if (things_.kind(thing).form == Form::creature) {
        first = work_.why(thing);
    } else if (const ThingId holder = things_.holder(thing)) {
        first = concat("held by ", things_.describe(holder));
    } else {
        first = work_.why_claimed(thing_space, thing.index);
    }
    return join_reasons(std::move(first), registry_->explain_thing, thing);
}

std::string World::why(Cell cell) const {
    require(size().contains(cell), "the cell is off the map");
    return join_reasons("", registry_->explain_cell, cell);
}

std::vector<Detail> World::details(ThingId thing) const {
    std::vector<Detail> all;
    // Anyone can see how ripe or rotten something is, but not what a creature feels or a site is for.
    const Form form = things_.kind(thing).form;
    if ((form == Form::creature || form == Form::site) && !things_.is_open_to_view(things_.owner(thing))) {
        return all;
    }
    for (const auto& add : registry_->details) {
        add(thing, all);
    }
    return all;
}

std::map<std::string, Tally> World::tallies() const {
    std::vector<std::int64_t> units;
    for (KindId kind{0}; kind.index < content_->kinds().size(); ++kind.index) {
        units.push_back(things_.acting() ? things_.units(kind, things_.acting()) : things_.ledger().balance(kind));
    }
    std::map<std::string, Tally> all{{"counts", by_name(*content_, units)}};
    for (const auto& [name, count] : registry_->tallies) {
        all[name] = by_name(*content_, count());
    }
    return all;
}

std::map<std::string, std::string> World::conditions() const {
    std::map<std::string, std::string> all;
    for (const auto& [name, say] : registry_->conditions) {
        all[name] = say();
    }
    return all;
}

std::map<std::string, int> World::levels() const {
    std::map<std::string, int> all;
    for (const auto& [name, say] : registry_->levels) {
        all[name] = say();
    }
    return all;
}

std::uint32_t World::marks(Cell cell) const {
    std::uint32_t bits = 0;
    for (std::size_t i = 0; i < registry_->marks.size(); ++i) {
        if (registry_->marks[i].second(cell)) {
            bits |= 1U << i;
        }
    }
    return bits;
}

Keys World::mark_names() const {
    return {std::from_range, registry_->marks | std::views::keys};
}

Keys World::overlays() const {
    return {std::from_range, registry_->overlays | std::views::keys};
}

void World::sketch(const std::string& overlay, Area area, Sketch& sketch) const {
    if (const auto found = registry_->overlays.find(overlay); found != registry_->overlays.end()) {
        area.clipped(size().area()).each([&](Cell cell) { found->second(cell, sketch); });
    }
}

void World::sketch_thing(ThingId thing, Sketch& sketch) const {
    if (!things_.is_open_to_view(things_.owner(thing))) {
        return;
    }
    for (const auto& draw : registry_->sketches) {
        draw(thing, sketch);
    }
}

Keys World::components(ThingId thing) const {
    Keys lines;
    if (!things_.is_open_to_view(things_.owner(thing))) {
        return lines;
    }
    for (const auto& [name, visit_value] : registry_->components) {
        if (const std::string text = fields_as_text([&](Visitor& visit) { visit_value(thing, visit); });
            !text.empty()) {
            lines.push_back(concat(name, ": ", text));
        }
    }
    return lines;
}

Violations World::audit() const {
    return Auditor(*this).audit();
}

Violations World::audit(Violations of_zones, const Violations& of_rooms, detail::DormantBoards dormant) const {
    Violations violations = std::move(of_zones);
    crowd_.audit(violations);
    things_.audit(violations);
    violations.append_range(of_rooms);
    clocks_.audit(violations);
    work_upkeep_.audit(violations, dormant);
    for (const auto& check : registry_->audits) {
        check(violations);
    }
    return violations;
}

} // namespace croft
