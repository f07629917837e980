// Choosing lots, and places within them.
//
// A new lot is the nearest to its village's middle that suits its use. Patches of the map lean to town or to country,
// so a city grows as quarters with fields between them, and nobody lives far from a field.
#pragma once

#include "office.hpp"
#include "streets.hpp"

namespace croft {

inline Streets streets_of(const World& world, const Stewardship& own) {
    return {world.seed(), own.villages.front()};
}

class Land {
public:
    explicit Land(Office& office) : office_(office), streets_(streets_of(office.world, office.own)) {}

    /// As much of it as is on the map.
    Area area_of(Cell lot) const { return streets_.area_of(lot).clipped(office_.world.size().area()); }
    Cell middle_of(Cell lot) const;
    Cell lot_at(Cell cell) const { return streets_.lot_at(cell); }
    /// Whether the steward may order anything there.
    bool is_open(Cell lot) const;

    /// Sets a new lot aside, in the village that has least of its share; or else as near as can be to a cell.
    std::optional<Cell> claim(Lot::Use use, const std::string& why);
    std::optional<Cell> claim_near(Lot::Use use, Cell near, int village, const std::string& why);

    bool has_mark(Cell cell, std::string_view mark) const { return (office_.world.marks(cell) & bit_of(mark)) != 0; }
    /// The free ground of an area, as few areas as its rows will make.
    std::vector<Area> free_strips(Area area) const;
    /// Free ground in a lot, with a way round it. `kind` is what is to stand there, if that is one building.
    std::optional<Area> find_site(Cell lot, Size size, KindId kind = {}) const;
    /// The same in any lot of a use, or else in a new one.
    std::optional<Area> site_for(Lot::Use use, Size size, const std::string& why, KindId kind = {});
    /// Orders one building in such a lot, and gives its top left cell.
    std::optional<Cell> place(KindId kind, Lot::Use use, const std::string& why);
    /// The same, in one lot.
    std::optional<Cell> place_in(Cell lot, KindId kind);

private:
    bool is_dry(Cell cell) const;
    std::uint32_t bit_of(std::string_view mark) const;
    bool is_free(Cell cell) const;
    const Lot& survey(Cell lot);
    int cost_of(Lot::Use use, Cell lot, Cell near) const;
    std::optional<Cell> build(KindId kind, std::optional<Area> site);

    Office& office_;
    Streets streets_;
    Keys marks_ = office_.world.mark_names();
    /// Those that say that a cell has a use already.
    std::uint32_t zoned_ = bit_of("stockpile") | bit_of("plot");
};

} // namespace croft
