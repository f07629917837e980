#include "toolbar.hpp"

#include <imgui_stdlib.h>

#include <ranges>

namespace croft {
namespace {

/// In ems.
constexpr Point tool_size{4.7F, 3};
constexpr float tool_icon = 1.9F;
constexpr std::size_t most_matches = 9;

/// A tile with a label, whose picture is for the caller to draw. Says whether it was clicked.
bool labelled_tile(const std::string& id, std::string_view label, bool lit) {
    if (ImGui::GetContentRegionAvail().x < em(tool_size.x)) {
        ImGui::NewLine();
    }
    const Point corner = next_corner();
    const bool clicked = tile(id, tool_size * em(1), lit);
    text_within(corner + Point{tool_size.x / 2, tool_icon + 0.15F} * em(1), em(tool_size.x), label, plain_text, 0.8F);
    return clicked;
}

/// Of the picture on the last tile.
Point icon_corner() {
    return Point{ImGui::GetItemRectMin().x, ImGui::GetItemRectMin().y} +
           Point{(tool_size.x - tool_icon) / 2, 0.12F} * em(1);
}

} // namespace

Toolbar::Toolbar(Game& game) : game_(game), categories_(game.presentation().categories) {
    std::vector<KeyMap::Binding> bindings;
    game.keys.set_tools({});
    for (const OrderForm& form : game.scene.welcome().forms) {
        if (!form.hidden) {
            tools_.emplace_back(game, form);
        }
    }
    std::ranges::stable_sort(tools_, {}, [&](const OrderDraft& tool) {
        const OrderForm& form = tool.form();
        const std::size_t place = game.presentation().tool_keys.find(folded(std::string{form.key}));
        return std::tuple(form.sandbox, form.key != 0 ? place : std::string::npos, form.key == 0, tool.needs_group());
    });
    for (const OrderDraft& tool : tools_) {
        const OrderForm& form = tool.form();
        const bool has_key = form.key >= 'A' && form.key <= 'Z';
        bindings.push_back({game.keys.action_for_tool(form.verb), label_of_tool(game.presentation(), form.verb),
                            has_key ? folded(std::string{form.key}) : ""});
        if (!std::ranges::contains(categories_, category_of(form))) {
            categories_.push_back(category_of(form));
        }
    }
    game.keys.set_tools(bindings);
    category_ = tools_.empty() ? "" : category_of(tools_.front().form());
}

std::string Toolbar::category_of(const OrderForm& form) const {
    const std::string& declared = declared_for(game_.presentation().tools, form.verb).category;
    if (!declared.empty()) {
        return declared;
    }
    return form.sandbox ? "sandbox" : "orders";
}

bool Toolbar::put_down() {
    placing_.cancel();
    return std::exchange(holding_, Holding::nothing) != Holding::nothing;
}

void Toolbar::take_up(OrderDraft& tool) {
    put_down();
    holding_ = Holding::tool;
    tool_ = &tool;
    category_ = category_of(tool.form());
    search_.clear();
}

void Toolbar::copy_plan() {
    if (game_.form(game_.controls().stamp) != nullptr) {
        put_down();
        holding_ = Holding::copier;
    }
}

void Toolbar::paste_plan() {
    if (plan_) {
        put_down();
        holding_ = Holding::plan;
    }
}

void Toolbar::take_keys() {
    const bool turns = holding_ == Holding::plan || (holding_ == Holding::tool && tool_->can_turn());
    if (turns && game_.keys.pressed("turn")) {
        return;
    }
    for (OrderDraft& tool : tools_) {
        if (!is_usable(tool) || !game_.keys.pressed(game_.keys.action_for_tool(tool.form().verb))) {
            continue;
        }
        if (holding_ == Holding::tool && tool_ == &tool) {
            put_down();
        } else {
            take_up(tool);
        }
    }
}

/// One that has its place is given at once. For any other, its tool is taken in hand.
void Toolbar::follow_remedy(const std::string& order) {
    const auto draft = OrderDraft::read(game_, order);
    if (!draft) {
        return;
    }
    const auto tool = std::ranges::find(tools_, &draft->form(), [](const OrderDraft& each) { return &each.form(); });
    if (const auto place = draft->place()) {
        game_.give_together(draft->form().verb, std::array{*place}, {order});
        game_.show(place->min);
    } else if (tool != tools_.end()) {
        *tool = *draft;
        take_up(*tool);
    }
}

void Toolbar::show() {
    if (!game_.wishes.remedy.empty()) {
        follow_remedy(std::exchange(game_.wishes.remedy, ""));
    }
    take_keys();
    if (holding_ == Holding::tool && !is_usable(*tool_)) {
        put_down();
    }
    if (holding_ == Holding::tool) {
        game_.session.look.overlay = declared_for(game_.presentation().tools, tool_->form().verb).overlay;
    }
    const float width = std::min(ImGui::GetIO().DisplaySize.x / em(1) - 2 * side_width - 2, 46.F);
    begin_panel("toolbar", {0.5F, 1}, {0.5F, 0.5F}, std::max(width, 14.F));
    if (holding_ != Holding::nothing) {
        show_what_is_in_hand();
        ImGui::Separator();
    }
    if (trimmed(search_).empty()) {
        show_category();
    } else {
        show_matches();
    }
    ImGui::NewLine();
    show_categories();
    ImGui::End();
}

void Toolbar::show_what_is_in_hand() {
    const auto is_turned = [this] { return button(game_.with_key("Turn", "turn")) || game_.keys.pressed("turn"); };
    if (holding_ == Holding::copier) {
        say(muted, "Drag over the buildings and blueprints to copy.");
    } else if (holding_ == Holding::plan && plan_) {
        say(muted, "Click to plan the copy there.");
        if (is_turned()) {
            plan_->turn();
        }
    } else {
        if (!tool_->form().hint.empty()) {
            say(muted, tool_->form().hint + ".");
        }
        tool_->show();
        if (tool_->can_turn() && is_turned()) {
            tool_->turn();
        }
        if (tool_->gesture() == nullptr && button("Give the order", true)) {
            game_.session.order(tool_->as_order({}));
        }
    }
}

void Toolbar::show_categories() {
    for (const std::string& category : categories_) {
        const auto is_in_it = [&](const OrderDraft& tool) {
            return is_offered(tool) && category_of(tool.form()) == category;
        };
        if (std::ranges::none_of(tools_, is_in_it)) {
            continue;
        }
        if (button(as_title(category), category == category_)) {
            category_ = category;
            search_.clear();
        }
        flow(em(5));
    }
    ImGui::BeginDisabled(game_.undo.empty());
    if (button("Undo")) {
        game_.undo_last();
    }
    ImGui::EndDisabled();
    tooltip(game_.with_key("Take back your last order, where it is not begun", "undo"));
    flow(em(7));
    if (game_.keys.pressed("search")) {
        search_.clear();
        ImGui::SetKeyboardFocusHere();
    }
    ImGui::SetNextItemWidth(-1);
    ImGui::InputTextWithHint("##search", game_.with_key("Search", "search").c_str(), &search_,
                             ImGuiInputTextFlags_EscapeClearsAll);
}

bool Toolbar::show_tool(const OrderDraft& tool, const std::string& choice) const {
    const OrderForm& form = tool.form();
    const std::string label = label_of_tool(game_.presentation(), form.verb);
    ImGui::BeginDisabled(!is_usable(tool));
    const bool clicked = labelled_tile(concat(form.verb, " ", choice), choice.empty() ? label : as_title(choice),
                                       holding_ == Holding::tool && tool_ == &tool && choice.empty());
    const Presentation::Picture& icon = declared_for(game_.presentation().tools, form.verb).icon;
    if (const KindId kind = game_.scene.content().find(choice)) {
        game_.draw_portrait(kind, {}, icon_corner(), em(tool_icon));
    } else if (!icon.empty()) {
        draw_shapes(*ImGui::GetWindowDrawList(), icon, icon_corner(), em(tool_icon) / 16);
    } else {
        text_within(icon_corner() + Point{em(tool_icon / 2), 0}, em(tool_icon), label.substr(0, 1), gold, 1.7F);
    }
    ImGui::EndDisabled();
    const std::string hint =
        game_.with_key(form.hint.empty() ? label : form.hint, game_.keys.action_for_tool(form.verb));
    tooltip(choice.empty() ? hint : concat(label, ": ", game_.name_and_purpose(choice)));
    ImGui::SameLine();
    return clicked;
}

void Toolbar::show_category() {
    const std::string shown = category_;
    for (OrderDraft& tool : tools_) {
        if (!is_offered(tool) || category_of(tool.form()) != shown || !show_tool(tool, "")) {
            continue;
        }
        if (holding_ == Holding::tool && tool_ == &tool) {
            put_down();
        } else {
            take_up(tool);
        }
    }
    if (const OrderForm* stamp = game_.form(game_.controls().stamp); stamp != nullptr && category_of(*stamp) == shown) {
        if (labelled_tile("copy a plan", "Copy a plan", holding_ == Holding::copier || holding_ == Holding::plan)) {
            copy_plan();
        }
        tooltip(game_.with_key("Copy buildings and blueprints, to plan them again elsewhere", "copy"));
        draw_shapes(*ImGui::GetWindowDrawList(), declared_for(game_.presentation().tools, "copy").icon, icon_corner(),
                    em(tool_icon) / 16);
        ImGui::SameLine();
    }
}

/// Tools match by their labels, and so do the kinds and recipes that they can be set to. Enter takes the first.
void Toolbar::show_matches() {
    const std::string wanted = folded(search_);
    std::vector<std::pair<OrderDraft*, std::string>> matches;
    for (OrderDraft& tool : tools_) {
        if (!is_usable(tool)) {
            continue;
        }
        if (folded(label_of_tool(game_.presentation(), tool.form().verb)).contains(wanted)) {
            matches.emplace_back(&tool, "");
        }
        for (const OrderForm::Blank& blank : tool.form().blanks) {
            for (const std::string& choice : blank.choices) {
                if (blank.type != OrderForm::Blank::Type::kinds && in_words(choice).contains(wanted) &&
                    !game_.scene.is_locked(tool.form().verb, choice)) {
                    matches.emplace_back(&tool, choice);
                }
            }
        }
    }
    if (matches.empty()) {
        say(muted, "No tool has that in its name.");
        ImGui::SameLine();
    }
    bool takes_first = ImGui::IsKeyPressed(ImGuiKey_Enter, false);
    for (const auto& [tool, choice] : matches | std::views::take(most_matches)) {
        if (show_tool(*tool, choice) || std::exchange(takes_first, false)) {
            tool->choose(choice);
            take_up(*tool);
        }
    }
}

bool Toolbar::work() {
    if (holding_ == Holding::nothing || (holding_ == Holding::tool && tool_->gesture() == nullptr)) {
        return false;
    }
    if (ImGui::IsMouseClicked(ImGuiMouseButton_Right)) {
        if (!placing_.cancel()) {
            put_down();
        }
    } else if (holding_ == Holding::tool) {
        placing_.place(*tool_);
    } else if (holding_ == Holding::plan && plan_) {
        placing_.stamp(*plan_);
    } else if (auto copied = placing_.copy()) {
        if (copied->pieces().empty()) {
            game_.session.messages.emplace_back("there is nothing to copy there");
        } else {
            plan_ = std::move(copied);
            holding_ = Holding::plan;
        }
    }
    return true;
}

} // namespace croft
