#include "hud.hpp"

#include "pages.hpp"

#include <imgui_stdlib.h>

namespace croft {

void Hud::show() {
    show_clock();
    show_stocks();
    news_.show();
    show_minimap();
    show_chat();
    show_questions(game_);
    show_map_key(game_);
}

bool Hud::close_windows() {
    const bool any = people_ || history_ || !game_.session.look.page.empty() || !game_.map_shown.empty();
    game_.map_shown.clear();
    game_.session.look.page.clear();
    people_ = history_ = false;
    return any;
}

void Hud::show_windows() {
    for (const auto& [action, open] :
         {std::pair{"people", &people_}, {"history", &history_}, {"developer", &developer_}}) {
        if (game_.keys.pressed(action)) {
            *open = !*open;
        }
    }
    Look& look = game_.session.look;
    look.people = 0;
    look.timings = developer_;
    look.chronicle = history_;
    if (people_) {
        people_window_.show(people_);
    }
    if (history_) {
        show_history(game_, history_);
    }
    show_open_page(game_);
    if (developer_) {
        show_developer();
    }
}

void Hud::show_rerun(Session::Rerun& rerun) {
    const bool has_happened = game_.scene.tick() > rerun.until;
    if (has_happened && !std::exchange(rerun.has_paused, true)) {
        game_.session.order(R"(do = "pause")");
    }
    ImGui::Separator();
    say(gold, concat(has_happened ? "You have watched the minute before: " : "You are watching the minute before: ",
                     rerun.of_what));
    game_.wishes.present = button("Back to the present");
    ImGui::SameLine();
    if (button("Play on from here")) {
        const auto kept = game_.session.keep();
        game_.session.messages.push_back(kept ? "this is now a saved world of its own" : kept.error().text());
        if (kept) {
            game_.session.rerun.reset();
        }
    }
    tooltip("In a new saved world. The other one stays as it was.");
}

void Hud::show_clock() {
    const Scene& scene = game_.scene;
    begin_panel("clock", {0.5F, 0});
    ImGui::AlignTextToFramePadding();
    const std::string time = conditions_at(scene, Presentation::Place::clock);
    const std::string shown = as_title(time.empty() ? concat("tick ", scene.tick()) : time);
    ImGui::TextUnformatted(shown.c_str());
    ImGui::SameLine(std::max(em(15.5F), ImGui::CalcTextSize(shown.c_str()).x + em(1)));
    if (button(game_.is_paused() ? "Paused" : "Pause", game_.is_paused(), em(4.2F))) {
        game_.toggle_pause();
    }
    tooltip(game_.with_key("Orders can be given while paused", "pause"));
    ImGui::BeginDisabled(!scene.welcome().admin);
    for (std::size_t i = 0; i < speeds.size(); ++i) {
        ImGui::SameLine();
        if (button(speeds[i] == Host::top_speed ? "Top" : concat(speeds[i], "x"), game_.speed() == speeds[i])) {
            game_.set_speed(speeds[i]);
        }
        tooltip(scene.welcome().admin ? game_.with_key("Speed", concat("speed_", i + 1)) : "Admins set the speed");
    }
    ImGui::EndDisabled();
    for (const auto& [label, open, hint] :
         {std::tuple{"People", &people_, game_.with_key("Work, schedules and areas", "people")},
          {"History", &history_, game_.with_key("The chronicle, and graphs", "history")},
          {"Menu", &game_.wishes.menu, "Saving, hosting, settings and leaving  [Esc]"}}) {
        ImGui::SameLine();
        if (button(label, *open)) {
            *open = !*open;
        }
        tooltip(hint);
    }
    show_people_bar(game_, ImGui::GetItemRectMax().x - ImGui::GetWindowPos().x - ImGui::GetStyle().WindowPadding.x);
    if (const std::string trouble = game_.session.trouble(); !trouble.empty()) {
        say(amber, trouble);
    }
    if (game_.session.rerun) {
        show_rerun(*game_.session.rerun);
    }
    ImGui::End();
}

void Hud::show_stocks() {
    const Scene& scene = game_.scene;
    begin_panel("stocks", {0, 0}, {0.5F, 0.5F}, 0, 0.34F);
    for (std::size_t i = 0; i < scene.content().kinds().size(); ++i) {
        const Kind& kind = scene.content().kinds()[i];
        const std::int64_t units = scene.figure("counts " + kind.name);
        if (units <= 0 || (!kind.works && kind.form != Form::item)) {
            continue;
        }
        game_.icon(KindId::at(i), em(1.1F));
        ImGui::SameLine();
        ImGui::TextUnformatted(concat(as_title(kind.name), "  ", units).c_str());
        if (const std::string& tally = scene.presentation().game.stored; !kind.works && !tally.empty()) {
            const std::int64_t stored = scene.figure(concat(tally, " ", kind.name));
            tooltip(concat(stored, " in store, and ", units - stored, " elsewhere on the map"));
        }
    }
    show_readings();
    ImGui::End();
}

void Hud::show_readings() {
    const Scene& scene = game_.scene;
    for (const auto& [name, reading] : scene.presentation().conditions) {
        if (reading.place == Presentation::Place::line && !scene.condition(name).empty()) {
            ImGui::TextUnformatted(concat(as_title(name), ": ", scene.condition(name)).c_str());
        }
    }
    for (const auto& [name, reading] : scene.presentation().levels) {
        if (!scene.figures.contains(FigureNames::level + name)) {
            continue;
        }
        const std::string label = concat(as_title(name), "  ", scene.level(name));
        if (reading.place == Presentation::Place::line) {
            ImGui::TextUnformatted(label.c_str());
        } else if (reading.place == Presentation::Place::bar) {
            // The panel is as wide as its contents, and a bar takes whatever width there is.
            ImGui::Dummy({std::max(em(8), ImGui::CalcTextSize(label.c_str()).x + em(1)), 0});
            bar(static_cast<float>(scene.level(name)) / 100, label, calm);
        }
    }
}

void Hud::show_minimap() {
    const Overview& overview = game_.scene.overview;
    if (overview.pixels.empty()) {
        return;
    }
    begin_panel("minimap", {1, 1});
    show_page_buttons(game_);
    const Point extent = Point{static_cast<float>(overview.size.width), static_cast<float>(overview.size.height)} *
                         static_cast<float>(overview.stride);
    const float scale = em(10.5F) / std::max(extent.x, extent.y);
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const auto on_minimap = [&](Point place) { return ImVec2{corner.x + place.x * scale, corner.y + place.y * scale}; };
    ImGui::InvisibleButton("map", {std::max(extent.x * scale, 1.F), std::max(extent.y * scale, 1.F)});
    if (const ImVec2 mouse = ImGui::GetIO().MousePos; ImGui::IsItemActive()) {
        game_.follows = false;
        game_.camera.centre = Point{mouse.x - corner.x, mouse.y - corner.y} * (1 / scale);
    }
    ImDrawList& ink = *ImGui::GetWindowDrawList();
    ink.AddImage(game_.renderer.overview_texture(), corner, on_minimap(extent));
    for (const auto& [cell, owner] : game_.scene.dots) {
        const bool own = owner == game_.scene.welcome().faction;
        ink.AddCircleFilled(on_minimap(Point::of(cell)), em(own ? 0.1F : 0.2F),
                            packed(game_.painter.colour_of_dot(owner)));
    }
    ink.AddRect(on_minimap(game_.camera.to_map({})), on_minimap(game_.camera.to_map(game_.camera.screen)), packed({}));
    ImGui::End();
}

void Hud::show_chat() {
    const bool opens = !chat_ && game_.scene.players.size() > 1 && game_.keys.pressed("talk");
    if (opens) {
        chat_ = "";
    }
    if (!chat_) {
        return;
    }
    begin_panel("talk", {0.5F, 0}, {0.5F, 9}, 26);
    for (const Event& event : game_.scene.events) {
        if (event.kind == HostEvents::talk && event.tick + 24'000 > game_.scene.tick()) {
            say(event.text);
        }
    }
    if (opens) {
        ImGui::SetKeyboardFocusHere();
    }
    ImGui::SetNextItemWidth(-1);
    if (ImGui::InputTextWithHint("##chat", "Say something", &*chat_, ImGuiInputTextFlags_EnterReturnsTrue) &&
        !trimmed(*chat_).empty()) {
        game_.session.order(R"(do = "say", text = )" + toml_text(*chat_));
    }
    if (ImGui::IsItemDeactivated()) {
        chat_.reset();
    }
    ImGui::End();
}

} // namespace croft
