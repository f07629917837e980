#include "game.hpp"

#include <imgui_stdlib.h>

namespace croft {
namespace {

constexpr std::size_t most_notes = 6;
constexpr float side_width = 15.5F;

bool is_alarming(const Event& event) {
    return event.kind != "goal" && event.kind != "peace" && event.kind != "newcomer" && event.kind != "player" &&
           event.kind != "chat";
}

} // namespace

void Hud::take_news() {
    const Scene& scene = game_.scene;
    const auto unseen = std::min<std::int64_t>(scene.event_count - std::exchange(events_seen_, scene.event_count),
                                               std::ssize(scene.events));
    for (auto event = scene.events.end() - unseen; event != scene.events.end(); ++event) {
        std::erase_if(notes_, [&](const Note& note) { return note.event.text == event->text; });
        notes_.push_back({*event, game_.seconds + (event->cell ? 40.F : 15.F)});
        if (event->kind == "raid" && game_.settings.pause_for_raids && game_.session.is_local() &&
            scene.players.size() <= 1) {
            game_.session.order(R"(do = "speed", to = 1)");
            game_.session.order(R"(do = "pause")");
        }
    }
    for (const std::string& message : std::exchange(game_.session.messages, {})) {
        game_.peasant = message.contains(" is under the control of ") ? ThingId{} : game_.peasant;
        std::erase_if(notes_, [&](const Note& note) { return note.event.text == message; });
        notes_.push_back({{"refusal", message}, game_.seconds + 4 + static_cast<float>(message.size()) / 20});
    }
    std::erase_if(notes_, [&](const Note& note) { return note.until < game_.seconds; });
    notes_.erase(notes_.begin(), notes_.end() - std::min<std::ptrdiff_t>(std::ssize(notes_), most_notes));
}

void Hud::show() {
    take_news();
    sample();
    show_clock();
    show_stocks();
    show_notes();
    show_minimap();
    show_chat();
}

void Hud::show_clock() {
    const Scene& scene = game_.scene;
    begin_panel("clock", {0.5F, 0});
    ImGui::AlignTextToFramePadding();
    const std::string weather = scene.text("weather");
    ImGui::TextUnformatted(in_words(weather.empty() ? concat("tick ", scene.tick()) : weather, true).c_str());
    ImGui::SameLine(em(15.5F));
    if (button(game_.is_paused() ? "Paused" : "Pause", game_.is_paused(), em(4.2F))) {
        game_.session.order(game_.is_paused() ? R"(do = "resume")" : R"(do = "pause")");
    }
    tooltip("Orders can be given while paused  [Space]");
    ImGui::BeginDisabled(!scene.welcome().admin);
    for (std::size_t i = 0; i < speeds.size(); ++i) {
        ImGui::SameLine();
        if (button(speeds[i] == Host::top_speed ? "Top" : concat(speeds[i], "x"), scene.figure("speed") == speeds[i])) {
            game_.session.order(concat(R"(do = "speed", to = )", speeds[i]));
        }
        tooltip(scene.welcome().admin ? concat("Speed  [", i + 1, "]") : "Admins set the speed");
    }
    ImGui::EndDisabled();
    for (const auto& [label, open, hint] : {std::tuple{"People", &people, "Everyone, and their work  [P]"},
                                            {"Graphs", &graphs, "Stocks and people over time  [O]"},
                                            {"Menu", &wants_menu, "Host, settings, keys and leaving  [Esc]"}}) {
        ImGui::SameLine();
        *open = *open != button(label, *open);
        tooltip(hint);
    }
    if (const std::string trouble = game_.session.trouble(); !trouble.empty()) {
        say(amber, trouble);
    }
    ImGui::End();
}

void Hud::show_stocks() {
    const Scene& scene = game_.scene;
    begin_panel("stocks", {0, 0}, {0.5F, 0.5F}, 0, 0.34F);
    for (std::size_t i = 0; i < scene.content().kinds().size(); ++i) {
        const Kind& kind = scene.content().kinds()[i];
        const std::int64_t units = kind.works || kind.form == Form::item ? scene.figure("counts " + kind.name) : 0;
        if (units > 0) {
            const std::int64_t stocked = scene.figure("stocked " + kind.name);
            game_.icon(KindId::at(i), em(1.1F));
            ImGui::SameLine();
            ImGui::TextUnformatted(concat(in_words(kind.name, true), "  ", units).c_str());
            tooltip(kind.works ? ""
                               : concat(stocked, " in stockpiles, and ", units - stocked, " elsewhere on the map"));
        }
    }
    ImGui::End();
}

void Hud::show_notes() {
    const Scene& scene = game_.scene;
    if (scene.text("goal").empty() && notes_.empty()) {
        return;
    }
    begin_panel("notes", {1, 0}, {0.5F, 0.5F}, side_width, 0.66F);
    if (!scene.text("goal").empty()) {
        say(gold, scene.text("goal"));
        say(scene.text("hint"));
    }
    for (const Note& note : notes_) {
        ImGui::Separator();
        say(is_alarming(note.event) ? amber : ImVec4{0.6F, 0.8F, 1, 1},
            concat(is_alarming(note.event) ? "! " : "",
                   note.event.kind == "chat" ? note.event.text : in_words(note.event.text, true)));
        tooltip(note.event.cell ? "Click to go there" : "");
        if (note.event.cell && ImGui::IsItemClicked()) {
            game_.follows = false;
            game_.show(*note.event.cell);
        }
    }
    ImGui::End();
}

void Hud::show_minimap() {
    const Overview& overview = game_.scene.overview;
    if (overview.pixels.empty()) {
        return;
    }
    begin_panel("minimap", {1, 1});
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
    for (const auto& [cell, kind] : game_.scene.dots) {
        const bool own = game_.scene.content()[kind].works;
        ink.AddCircleFilled(on_minimap(Point::of(cell)), em(own ? 0.1F : 0.2F), packed(Rgba::hue(own ? 0 : 6)));
    }
    ink.AddRect(on_minimap(game_.camera.to_map({})), on_minimap(game_.camera.to_map(game_.camera.screen)), packed({}));
    ImGui::End();
}

void Hud::show_chat() {
    const bool opens = !chat_ && game_.scene.players.size() > 1 && pressed(ImGuiKey_Enter);
    chat_ = opens ? "" : chat_;
    if (!chat_) {
        return;
    }
    begin_panel("chat", {0.5F, 0}, {0.5F, 3.6F}, 26);
    for (const Event& event : game_.scene.events) {
        if (event.kind == "chat" && event.tick + 24'000 > game_.scene.tick()) {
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
    chat_ = ImGui::IsItemDeactivated() ? std::nullopt : chat_;
    ImGui::End();
}

} // namespace croft
