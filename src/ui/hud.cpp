#include "game.hpp"

#include <imgui_stdlib.h>

namespace croft {
namespace {

constexpr std::size_t most_notes = 6;
constexpr float side_width = 15.5F;

bool is_alarming(const Scene& scene, const Event& event) {
    return event.kind != HostEvents::player && event.kind != HostEvents::talk &&
           declared_for(scene.presentation().alerts, event.kind).alarming;
}

/// Empty unless the world has one that is shown there.
std::string conditions_at(const Scene& scene, Presentation::Place place) {
    std::string all;
    for (const auto& [name, reading] : scene.presentation().conditions) {
        if (const std::string text = scene.condition(name); reading.place == place && !text.empty()) {
            all += all.empty() ? text : "; " + text;
        }
    }
    return all;
}

} // namespace

void Hud::add_note(Event event, float seconds) {
    std::erase_if(notes_, [&](const Note& note) { return note.event.text == event.text; });
    notes_.push_back({std::move(event), game_.seconds + seconds});
    if (notes_.size() > most_notes) {
        notes_.pop_front();
    }
}

void Hud::take_news() {
    const Scene& scene = game_.scene;
    std::erase_if(notes_, [&](const Note& note) { return note.until < game_.seconds; });
    const auto unseen = std::min<std::int64_t>(scene.event_count - events_seen_, std::ssize(scene.events));
    events_seen_ = scene.event_count;
    const bool alone = game_.session.is_local() && scene.players.size() <= 1;
    for (auto event = scene.events.end() - unseen; event != scene.events.end(); ++event) {
        add_note(*event, event->cell ? 40 : 15);
        if (alone && game_.settings.pause_for_alerts && declared_for(scene.presentation().alerts, event->kind).pauses) {
            game_.set_speed(1);
            game_.session.order(R"(do = "pause")");
        }
    }
    for (const std::string& message : std::exchange(game_.session.messages, {})) {
        if (message.contains(" is under the control of ")) {
            game_.controlled = {};
        }
        add_note({"refusal", message}, 4 + static_cast<float>(message.size()) / 20);
    }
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
    const std::string time = conditions_at(scene, Presentation::Place::clock);
    const std::string shown = as_title(time.empty() ? concat("tick ", scene.tick()) : time);
    ImGui::TextUnformatted(shown.c_str());
    ImGui::SameLine(std::max(em(15.5F), ImGui::CalcTextSize(shown.c_str()).x + em(1)));
    if (button(game_.is_paused() ? "Paused" : "Pause", game_.is_paused(), em(4.2F))) {
        game_.toggle_pause();
    }
    tooltip("Orders can be given while paused  [Space]");
    ImGui::BeginDisabled(!scene.welcome().admin);
    for (std::size_t i = 0; i < speeds.size(); ++i) {
        ImGui::SameLine();
        if (button(speeds[i] == Host::top_speed ? "Top" : concat(speeds[i], "x"), game_.speed() == speeds[i])) {
            game_.set_speed(speeds[i]);
        }
        tooltip(scene.welcome().admin ? concat("Speed  [", i + 1, "]") : "Admins set the speed");
    }
    ImGui::EndDisabled();
    for (const auto& [label, open, hint] : {std::tuple{"People", &people, "Everyone, and their work  [P]"},
                                            {"Graphs", &graphs, "Stocks and people over time  [O]"},
                                            {"Menu", &wants_menu, "Host, settings, keys and leaving  [Esc]"}}) {
        ImGui::SameLine();
        if (button(label, *open)) {
            *open = !*open;
        }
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

void Hud::show_notes() {
    const Scene& scene = game_.scene;
    const std::string title = conditions_at(scene, Presentation::Place::heading);
    const std::string text = conditions_at(scene, Presentation::Place::text);
    if (title.empty() && text.empty() && notes_.empty()) {
        return;
    }
    begin_panel("notes", {1, 0}, {0.5F, 0.5F}, side_width, 0.66F);
    if (!title.empty()) {
        say(gold, title);
    }
    if (!text.empty()) {
        say(text);
    }
    for (const Note& note : notes_) {
        ImGui::Separator();
        const std::string words = note.event.kind == HostEvents::talk ? note.event.text : as_title(note.event.text);
        if (is_alarming(scene, note.event)) {
            say(amber, "! " + words);
        } else {
            say({0.6F, 0.8F, 1, 1}, words);
        }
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
    for (const auto& [cell, owner] : game_.scene.dots) {
        const bool own = owner == game_.scene.welcome().faction;
        ink.AddCircleFilled(on_minimap(Point::of(cell)), em(own ? 0.1F : 0.2F),
                            packed(game_.painter.colour_of_dot(owner)));
    }
    ink.AddRect(on_minimap(game_.camera.to_map({})), on_minimap(game_.camera.to_map(game_.camera.screen)), packed({}));
    ImGui::End();
}

void Hud::show_chat() {
    const bool opens = !chat_ && game_.scene.players.size() > 1 && pressed(ImGuiKey_Enter);
    if (opens) {
        chat_ = "";
    }
    if (!chat_) {
        return;
    }
    begin_panel("talk", {0.5F, 0}, {0.5F, 3.6F}, 26);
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
