// The panel about what is selected: a thing, the settings of a place, and the chain of reasons for what is lacking.
#pragma once

#include "order_draft.hpp"

namespace croft {

class Inspector {
public:
    explicit Inspector(Game& game) : game_(game) {}

    void show();
    // These say whether a place that has such settings is selected.
    bool copy_settings();
    bool paste_settings();

private:
    /// A row of settings as the world last gave it, and as the player has it now.
    struct Row {
        std::string order;
        std::optional<OrderDraft> draft;
    };

    bool has_settings() const { return game_.session.look.place && !game_.scene.settings.sort.empty(); }
    void show_thing();
    void show_name(const SeenThing& thing);
    void show_creature_buttons(const SeenThing& thing);
    // In inspector_advice.cpp.
    void show_chain();
    void show_settings();
    void show_row(const PlaceSettings::Row& given, Row& row);
    void give_here(const std::string& order);

    Game& game_;
    ThingId renamed_;
    std::string new_name_;
    std::vector<Row> rows_;
    Cell rows_at_;
    PlaceSettings copied_;
};

} // namespace croft
