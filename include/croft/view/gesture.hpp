// What a player has pointed at, as an order of a verb that the front end knows only by its form.
#pragma once

#include <croft/things/pool.hpp>
#include <croft/world/order_form.hpp>

namespace croft {

/// Each part goes in the first field of its type. A part that the order has no field for is left out.
struct Gesture {
    std::vector<ThingId> pawns{};
    std::optional<Cell> cell{};
    std::string kind{};
    std::string name{};
    std::optional<int> number{};
    std::optional<Area> area{}; ///< in place of the cell
    std::string label{};

    /// The inside of a TOML table.
    std::string as_order(const OrderForm& form) const;
};

/// Areas that between them have just these cells.
std::vector<Area> areas_of(std::vector<Cell> cells);

/// Null if there is no such verb.
const OrderForm* find_form(std::span<const OrderForm> forms, std::string_view verb);
/// Whether a field is where the order is aimed. An optional area by another name, such as the one that a group is taken
/// from, is not.
bool is_aim(const OrderForm::Blank& blank);
/// The field that names who carries the order out; null if it has none.
const OrderForm::Blank* pawn_blank(const OrderForm& form);
/// As TOML, for a field that is one name or several. There must be a pawn.
std::string pawns_as_toml(const OrderForm::Blank& blank, std::span<const ThingId> pawns);

} // namespace croft
