// What rules tell a player so that they can act: what is wrong, why a kind is lacking, and how a place is set.
//
// None of it is state. It is worked out when it is asked for, for the acting faction. An order in it is the inside of a
// TOML table, such as `do = "chop", area = [1, 1, 3, 3]`.
#pragma once

#include <croft/things/things.hpp>
#include <croft/world/sketch.hpp>

namespace croft {

/// Something that is wrong just now. `[presentation.alert.KIND]` has its words and its rank.
struct ActiveAlert {
    std::string kind{};
    std::optional<Cell> cell{};
    ThingId thing{};
    KindId lacks{}; ///< what would mend it, if that is a kind
};

/// One reason in a chain, such as "iron is made at the bloomery, which has no iron_ore".
struct ChainLink {
    std::string text{};
    std::optional<Cell> cell{};
    KindId lacks{}; ///< the chain goes on with this
    /// An order that would help. If it has no place, the player is to choose one.
    std::string remedy{};
    std::string remedy_text{};

    void fields(auto& visit) {
        visit("text", text);
        visit("cell", cell);
        visit("lacks", lacks);
        visit("remedy", remedy);
        visit("remedy_text", remedy_text);
    }
};

/// How something on the map is set, such as a stockpile. Its orders lack their cell, `at`, so that they can be given
/// for another place of the same sort.
struct PlaceSettings {
    struct Row {
        std::string label{};
        std::string order{}; ///< that would set it as it is; empty if the row only has buttons
        Keys editable{};     ///< the fields of that order
        std::vector<std::pair<std::string, std::string>> buttons{}; ///< each a label and an order

        void fields(auto& visit) {
            visit("label", label);
            visit("order", order);
            visit("editable", editable);
            visit("buttons", buttons);
        }
    };

    std::string sort{}; ///< such as "stockpile"; empty if there is nothing to set
    Cell at{};
    std::vector<Row> rows{};
    Sketch outline{};

    void fields(auto& visit) {
        visit("sort", sort);
        visit("at", at);
        visit("rows", rows);
        visit("outline", outline);
    }
};

/// A paragraph of a page, or a question. A row that has only a heading begins a part of its page.
struct PageRow {
    struct Button {
        std::string label{};
        std::string order{};
        std::string hint{};
        // In place of an order, it may show one of these. With none of the four it cannot be pressed.
        std::string overlay{};
        std::optional<Cell> place{};
        ThingId thing{};

        bool can_be_pressed() const { return !order.empty() || !overlay.empty() || place || thing; }

        void fields(auto& visit) {
            visit("label", label);
            visit("order", order);
            visit("hint", hint);
            visit("overlay", overlay);
            visit("place", place);
            visit("thing", thing);
        }
    };
    /// One dot of a time-lapse: from this day on, it has the colour of a kind.
    struct Dot {
        std::uint16_t x = 0;
        std::uint16_t y = 0;
        std::uint16_t day = 0;
        KindId kind{};

        void fields(auto& visit) {
            visit("x", x);
            visit("y", y);
            visit("day", day);
            visit("kind", kind);
        }
    };

    std::string heading{};
    std::string text{};
    std::vector<KindId> kinds{}; ///< shown as pictures
    std::optional<int> percent{};
    std::vector<Button> buttons{};
    std::vector<Dot> time_lapse{}; ///< the earliest first

    void fields(auto& visit) {
        visit("time_lapse", time_lapse);
        visit("heading", heading);
        visit("text", text);
        visit("kinds", kinds);
        visit("percent", percent);
        visit("buttons", buttons);
    }
};

/// The most cells that are set as one place.
inline constexpr std::size_t max_place_cells = 1 << 14;

/// The cells that are `alike` and are joined to the first by their sides, up to `max_place_cells`.
std::vector<Cell> joined_cells(Size size, Cell first, const std::function<bool(Cell)>& alike);
Sketch tint_of(std::span<const Cell> cells);

} // namespace croft
