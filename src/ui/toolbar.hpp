// The toolbar, which is made from the world's order forms, and the tool that is in hand.
#pragma once

#include "placing.hpp"

namespace croft {

class Toolbar {
public:
    explicit Toolbar(Game& game);

    void show();
    /// Says whether it has the mouse.
    bool work();
    /// Says whether there was anything in hand.
    bool put_down();
    /// The player then drags over what is to be copied.
    void copy_plan();
    /// Takes the last copy in hand, if there is one.
    void paste_plan();

    bool sandbox = false;

private:
    enum class Holding : std::uint8_t { nothing, tool, copier, plan };

    std::string category_of(const OrderForm& form) const;
    bool is_offered(const OrderDraft& tool) const { return sandbox || !tool.form().sandbox; }
    bool is_usable(const OrderDraft& tool) const {
        return is_offered(tool) && (!tool.needs_group() || !game_.group.empty());
    }
    void take_up(OrderDraft& tool);
    void take_keys();
    void follow_remedy(const std::string& order);
    void show_what_is_in_hand();
    void show_categories();
    void show_category();
    void show_matches();
    /// `choice` is a kind or a recipe that it would be set to; or empty.
    bool show_tool(const OrderDraft& tool, const std::string& choice) const;

    Game& game_;
    Placing placing_{game_};
    std::vector<OrderDraft> tools_;
    Keys categories_;
    std::string category_;
    std::string search_;
    Holding holding_ = Holding::nothing;
    OrderDraft* tool_ = nullptr; ///< the last that was in hand
    std::optional<PlanStamp> plan_;
};

} // namespace croft
