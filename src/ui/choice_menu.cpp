#include "choice_menu.hpp"

namespace croft {

void ChoiceMenu::open(Cell cell) {
    Look& look = game_.session.look;
    look.asked = cell;
    look.asker = game_.group.empty() ? ThingId{} : game_.group.front();
    corner_ = ImGui::GetIO().MousePos;
}

bool ChoiceMenu::close() {
    return std::exchange(game_.session.look.asked, std::nullopt).has_value();
}

void ChoiceMenu::give(const SeenChoice& choice, Cell cell) {
    if (const OrderForm* form = game_.form(choice.verb)) {
        const Gesture gesture{.pawns = choice.pawn ? std::vector{choice.pawn} : game_.group, .cell = cell};
        game_.give_together(choice.verb, std::array{Area::of(cell)}, {gesture.as_order(*form)});
    }
}

bool ChoiceMenu::show() {
    const std::optional<Cell> cell = game_.session.look.asked;
    if (!cell || ImGui::IsMouseClicked(ImGuiMouseButton_Right)) {
        return false;
    }
    if (game_.pointer && ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
        return close();
    }
    game_.painter.frame(Area::of(*cell), 2 / game_.camera.zoom, Rgba::hue(5));
    const SeenChoices& choices = game_.scene.choices;
    if (choices.cell != cell) {
        return true;
    }
    Keys labels;
    for (const SeenChoice& each : choices.all) {
        labels.push_back(words_for(game_.presentation(), each));
    }
    if (labels.empty()) {
        labels.emplace_back("There is nothing to do here");
    }
    begin_menu_at("choices", corner_, width_of_button(std::ranges::max(labels, {}, width_of_button)) + em(0.5F));
    if (choices.all.empty()) {
        say(muted, labels.front());
    }
    for (std::size_t i = 0; i < choices.all.size(); ++i) {
        if (choice(labels[i])) {
            give(choices.all[i], *cell);
            close();
        }
    }
    ImGui::End();
    return true;
}

} // namespace croft
