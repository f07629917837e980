// An order that the player is filling in, with a widget for each field of its form.
#pragma once

#include "game.hpp"

#include <set>

namespace croft {

class OrderDraft {
public:
    /// With the usual answers.
    OrderDraft(const Game& game, const OrderForm& form);
    /// With those of an order. None if that is not well formed, or the world has no such verb.
    static std::optional<OrderDraft> read(const Game& game, const std::string& order);

    const OrderForm& form() const { return *form_; }
    /// The field that the mouse fills in; null if it has none.
    const OrderForm::Blank* gesture() const;
    bool needs_group() const { return pawn_blank(*form_) != nullptr; }
    /// As it was read, if it had one.
    std::optional<Area> place() const { return place_; }

    /// Answers the first field that has this among its choices.
    void choose(const std::string& name);
    KindId kind() const;
    /// Of its kind with the top left at this cell; none unless the kind is large.
    std::optional<Footprint> footprint_at(Cell cell) const;
    bool can_turn() const { return turn_blank() && footprint_at({}); }
    void turn();

    /// Shows the fields that are named, or else all that the player has to fill in. Says whether one was changed.
    bool show(const Keys& only = {});
    /// The inside of a TOML table.
    std::string as_order(Area area) const;

private:
    struct Answer {
        std::string text{};
        std::set<std::string> kinds{};
        int number = 0;
        bool given = false; ///< of one that is optional
    };

    void take(const OrderForm::Blank& blank, const Value& value, Answer& answer);
    /// The place of the field that turns what it places, if it has one.
    std::optional<std::size_t> turn_blank() const;
    bool show_blank(const OrderForm::Blank& blank, Answer& answer) const;
    Keys unlocked(const OrderForm::Blank& blank) const;
    bool show_names(const OrderForm::Blank& blank, Answer& answer) const;
    bool show_kinds(const OrderForm::Blank& blank, Answer& answer) const;

    const Game* game_;
    const OrderForm* form_;
    std::vector<Answer> answers_;
    std::optional<Area> place_;
};

} // namespace croft
