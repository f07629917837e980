// A stockpile as a player selects and edits it.
#include "stockpiles.hpp"

namespace croft {

/// None unless it is a stockpile of the acting faction.
std::vector<Cell> Stockpiles::cells_like(Cell cell) const {
    const std::uint32_t policy = slots_[cell].policy;
    if (policy == 0 || faction_at(cell) != world_.faction()) {
        return {};
    }
    return joined_cells(world_.size(), cell, [&](Cell other) { return slots_[other].policy == policy; });
}

PlaceSettings Stockpiles::settings_at(Cell cell) const {
    const std::vector<Cell> cells = cells_like(cell);
    if (cells.empty()) {
        return {};
    }
    std::string kinds;
    for (const KindId kind : policy_at(cell).kinds) {
        kinds += toml_text(things_.content()[kind].name) + ", ";
    }
    const PlaceSettings::Row row{
        .order = concat(R"(do = "edit_stockpile", accepts = [)", kinds, "], priority = ", policy_at(cell).priority),
        .editable = {"accepts", "priority"},
        .buttons = {{"remove", R"(do = "edit_stockpile", remove = true)"}}};
    return {.sort = "stockpile", .at = cell, .rows = {row}, .outline = tint_of(cells)};
}

Result<> Stockpiles::edit(const EditStockpile& order) {
    const std::vector<Cell> cells = cells_like(order.at);
    if (cells.empty()) {
        return refuse(concat("there is no stockpile at ", order.at));
    }
    const std::uint32_t policy = order.remove ? 0 : policy_for({.accepts = order.accepts, .priority = order.priority});
    for (const Cell cell : cells) {
        or_throw(lay_out(Area::of(cell), policy));
    }
    return {};
}

} // namespace croft
