#include <croft/view/gesture.hpp>

#include <map>
#include <ranges>

namespace croft {

/// Each run along a row joins the one above it, if that has the same ends.
std::vector<Area> areas_of(std::vector<Cell> cells) {
    std::ranges::sort(cells);
    cells.erase(std::ranges::unique(cells).begin(), cells.end());
    std::vector<Area> areas;
    std::map<std::pair<int, int>, std::size_t> last_with_ends;
    for (const auto run : cells | std::views::chunk_by([](Cell a, Cell b) { return b == a + Cell{1, 0}; })) {
        const auto [above, is_first] = last_with_ends.try_emplace({run.front().x, run.back().x}, areas.size());
        if (!is_first && areas[above->second].max.y + 1 == run.back().y) {
            areas[above->second].max = run.back();
        } else {
            above->second = areas.size();
            areas.push_back({run.front(), run.back()});
        }
    }
    return areas;
}

const OrderForm* find_form(std::span<const OrderForm> forms, std::string_view verb) {
    const auto found = std::ranges::find(forms, verb, &OrderForm::verb);
    return found != forms.end() ? &*found : nullptr;
}

bool is_aim(const OrderForm::Blank& blank) {
    using Type = OrderForm::Blank::Type;
    return blank.type == Type::cell || (blank.type == Type::area && (!blank.optional || blank.name == "area"));
}

const OrderForm::Blank* pawn_blank(const OrderForm& form) {
    const auto found = std::ranges::find_if(form.blanks, &OrderForm::Blank::is_pawn);
    return found != form.blanks.end() ? &*found : nullptr;
}

std::string pawns_as_toml(const OrderForm::Blank& blank, std::span<const ThingId> pawns) {
    // Any creature answers to its id, whether or not it has a name.
    const auto name_of = [](ThingId pawn) { return concat("\"#", pawn.number(), "\""); };
    if (blank.type != OrderForm::Blank::Type::names) {
        return name_of(pawns.front());
    }
    std::string list = "[";
    for (const ThingId pawn : pawns) {
        list += name_of(pawn) + ",";
    }
    return list + "]";
}

std::string Gesture::as_order(const OrderForm& form) const {
    using Type = OrderForm::Blank::Type;
    Gesture left = *this;
    std::string keys = "do = " + toml_text(form.verb);
    for (const OrderForm::Blank& blank : form.blanks) {
        const auto give = [&](const std::string& value) { keys += concat(", ", toml_text(blank.name), " = ", value); };
        if (blank.is_pawn) {
            if (!left.pawns.empty()) {
                give(pawns_as_toml(blank, std::exchange(left.pawns, {})));
            }
        } else if (is_aim(blank) && blank.type == Type::area && left.area) {
            give(to_text(*left.area));
            left.area.reset();
        } else if (blank.type == Type::label && !left.label.empty()) {
            give(toml_text(std::exchange(left.label, "")));
        } else if (is_aim(blank) && left.cell) {
            give(blank.type == Type::cell ? to_text(*left.cell) : to_text(Area::of(*left.cell)));
            left.cell.reset();
        } else if (blank.type == Type::kind && !left.kind.empty()) {
            give(toml_text(std::exchange(left.kind, "")));
        } else if (blank.type == Type::name && !left.name.empty()) {
            give(toml_text(std::exchange(left.name, "")));
        } else if (blank.type == Type::number && left.number) {
            give(to_text(*left.number));
            left.number.reset();
        }
    }
    return keys;
}

} // namespace croft
