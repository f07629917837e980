#include "pages.hpp"

#include "time_lapse.hpp"
#include "widgets.hpp"

namespace croft {
namespace {

void show_pictures(const Game& game, std::span<const KindId> kinds) {
    for (const KindId kind : kinds) {
        flow(em(1.5F));
        game.icon(kind, em(1.5F));
        tooltip(game.name_and_purpose(game.scene.content()[kind].name));
    }
}

/// Whatever shows something on the map closes the page, which would cover it.
void press(Game& game, const PageRow::Button& pressed) {
    if (!pressed.order.empty()) {
        game.session.order(pressed.order);
        return;
    }
    game.session.look.page.clear();
    game.map_shown = pressed.overlay;
    if (pressed.place) {
        game.show(*pressed.place);
    }
    if (pressed.thing) {
        game.select_worker(pressed.thing);
    }
}

void show_page_row(Game& game, const PageRow& row) {
    const bool is_title =
        row.text.empty() && row.kinds.empty() && row.buttons.empty() && !row.percent && row.time_lapse.empty();
    if (is_title) {
        heading(as_title(row.heading));
        return;
    }
    ImGui::AlignTextToFramePadding();
    say(gold, as_title(row.heading));
    show_pictures(game, row.kinds);
    if (!row.text.empty()) {
        // A short text shares the line, so that a list stays a list.
        flow(ImGui::CalcTextSize(row.text.c_str()).x);
        say(as_title(row.text));
    }
    for (const PageRow::Button& each : row.buttons) {
        flow(width_of_button(as_title(each.label)));
        ImGui::BeginDisabled(!each.can_be_pressed());
        if (button(as_title(each.label))) {
            press(game, each);
        }
        ImGui::EndDisabled();
        tooltip(as_title(each.hint));
    }
    if (row.percent) {
        bar(static_cast<float>(*row.percent) / 100, concat(*row.percent, "%"), calm);
    }
    if (!row.time_lapse.empty()) {
        show_time_lapse(game, row.time_lapse);
    }
}

void show_page_rows(Game& game, std::span<const PageRow> rows) {
    for (int number = 0; const PageRow& row : rows) {
        if (number > 0) {
            ImGui::Separator();
        }
        ImGui::PushID(number++);
        show_page_row(game, row);
        ImGui::PopID();
    }
}

} // namespace

void show_page_buttons(Game& game) {
    std::string& open = game.session.look.page;
    for (int place = 0; const std::string& name : game.scene.welcome().pages) {
        if (place++ % 2 == 1) {
            ImGui::SameLine();
        }
        if (button(as_title(name), open == name, em(6))) {
            open = open == name ? "" : name;
            game.page_opened_at = game.seconds;
        }
        tooltip(declared_for(game.presentation().about, name));
    }
}

void show_map_key(Game& game) {
    if (game.map_shown.empty()) {
        return;
    }
    if (game.session.look.overlay.empty()) {
        game.session.look.overlay = game.map_shown;
    }
    begin_panel("map key", {0.5F, 1}, {0.5F, 9});
    ImGui::AlignTextToFramePadding();
    say(gold, as_title(game.map_shown));
    ImGui::SameLine();
    say(declared_for(game.presentation().about, game.map_shown));
    ImGui::SameLine();
    if (button("Hide")) {
        game.map_shown.clear();
    }
    ImGui::End();
}

void show_open_page(Game& game) {
    std::string& name = game.session.look.page;
    if (name.empty()) {
        return;
    }
    bool is_open = true;
    if (begin_window("##page", is_open, {46, 27}, {0.5F, 0.53F})) {
        // They are asked here, as the window would cover their own panel.
        if (!game.scene.questions.empty()) {
            show_page_rows(game, game.scene.questions);
            ImGui::Separator();
        }
        ImGui::PushID(name.c_str());
        ImGui::BeginChild("rows");
        show_page_rows(game, game.scene.page);
        ImGui::EndChild();
        ImGui::PopID();
    }
    ImGui::End();
    if (!is_open) {
        name.clear();
    }
}

void show_questions(Game& game) {
    if (game.scene.questions.empty() || !game.session.look.page.empty()) {
        return;
    }
    begin_panel("questions", {0.5F, 0}, {0.5F, 8.5F}, 32, 0.5F);
    show_page_rows(game, game.scene.questions);
    ImGui::End();
}

} // namespace croft
