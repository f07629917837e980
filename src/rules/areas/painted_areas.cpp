#include "painted_areas.hpp"

#include <croft/rules/built_in_content.hpp>

#include <ranges>

namespace croft {

Keys PaintArea::choices(std::string_view /*field*/, const Content& /*content*/) {
    return {PaintedAreas::names.begin(), PaintedAreas::names.end()};
}

std::optional<Objection> PaintArea::check(const Content& content) const {
    if (const Keys known = choices("name", content); !std::ranges::contains(known, name)) {
        return Objection{"name", unknown_name("area", name, known)};
    }
    if (area.cell_count() > most_cells) {
        return Objection{"area", concat("at most ", most_cells, " cells are painted at a time")};
    }
    return std::nullopt;
}

PaintedAreas::PaintedAreas(Setup& setup) : world_(setup.world()) {
    setup.order<PaintArea>([this](const PaintArea& order) {
        if (order.erase) {
            erase(world_.faction(), number_of(order.name), order.area);
        } else {
            add(world_.faction(), number_of(order.name), order.area);
        }
        return Result<>{};
    });
    setup.overlay("areas", [this](Cell cell, Sketch& drawn) { sketch(cell, drawn); });
}

bool PaintedAreas::contains(FactionId faction, int area, Cell cell) const {
    const auto painted = by_faction_.find(faction);
    return painted != by_faction_.end() && (painted->second.bits[cell] >> area & 1) != 0;
}

std::optional<WorkBounds> PaintedAreas::bounds(FactionId faction, int area) const {
    const auto painted = by_faction_.find(faction);
    if (painted == by_faction_.end() || painted->second.extents.at(area).cells <= 0) {
        return std::nullopt;
    }
    return WorkBounds{painted->second.extents.at(area).box,
                      [&bits = painted->second.bits, area](Cell cell) { return (bits[cell] >> area & 1) != 0; }};
}

void PaintedAreas::add(FactionId faction, int area, Area cells) {
    Painted& painted = by_faction_.try_emplace(faction, world_.size()).first->second;
    Extent& extent = painted.extents.at(area);
    const bool is_new = extent.cells == 0;
    const Area box = is_new ? cells : extent.box;
    extent.box = {Area::between(box.min, cells.min).min, Area::between(box.max, cells.max).max};
    cells.each([&](Cell cell) {
        if ((painted.bits[cell] >> area & 1) == 0) {
            painted.bits.edit(cell) ^= static_cast<std::uint8_t>(1 << area);
            ++extent.cells;
        }
    });
    if (is_new) {
        react_();
    }
}

void PaintedAreas::erase(FactionId faction, int area, Area cells) {
    cells.each([&](Cell cell) {
        if (contains(faction, area, cell)) {
            Painted& painted = by_faction_.at(faction);
            painted.bits.edit(cell) ^= static_cast<std::uint8_t>(1 << area);
            --painted.extents.at(area).cells;
        }
    });
    react_();
}

void PaintedAreas::sketch(Cell cell, Sketch& sketch) const {
    constexpr std::array<std::uint8_t, names.size()> hues{5, 1, 3, 6};
    for (int area = 0; area < std::ssize(names); ++area) {
        if (contains(world_.faction(), area, cell)) {
            sketch.tint(cell, hues.at(area), 28);
        }
    }
}

void PaintedAreas::fields(Visitor& visit) {
    std::vector<FactionId> owners(std::from_range, by_faction_ | std::views::keys);
    visit("owners", owners);
    if (visit.loading()) {
        by_faction_.clear();
        for (const FactionId owner : owners) {
            require(owner.index < world_.content().factions().size(), "an area is nobody's");
            by_faction_.try_emplace(owner, world_.size());
        }
    }
    visit.group("painted", [&] {
        for (auto& [owner, painted] : by_faction_) {
            visit("bits", painted.bits);
            visit("extents", painted.extents);
        }
    });
}

Rule areas_rule() {
    const auto install = [](Setup& setup) {
        auto& areas = setup.state<PaintedAreas>("areas", setup);
        install_keeping(setup, areas);
        install_rebuilding(setup, areas);
    };
    return {
        .name = "areas",
        .content = built_in_content("areas"),
        .install = install,
        .after = {"resting", "needs", "building"},
        .gives_way = {.name = true, .verbs = {"paint_area", "keep_to"}, .states = {"areas", "kept to", "rebuilding"}}};
}

} // namespace croft
