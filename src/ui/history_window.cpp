#include "hud.hpp"

#include <implot.h>

namespace croft {
namespace {

bool can_rewind_to(const Game& game, Tick tick) {
    const std::int64_t past = game.scene.figure(FigureNames::past);
    return game.session.is_local() && game.session.server() == nullptr && past > 0 && tick >= past;
}

void show_line(Game& game, const SeenChronicle::Line& line) {
    const Presentation& presentation = game.presentation();
    const Event& event = line.first;
    ImGui::TableNextColumn();
    ImGui::AlignTextToFramePadding();
    say(muted, concat("Day ", day_of(presentation, event.tick), ", ",
                      (event.tick / 1000 + presentation.game.first_hour) % 24, ":00"));
    ImGui::TableNextColumn();
    const std::string words = words_for(presentation, line);
    ImGui::SetCursorPosY(ImGui::GetCursorPosY() + ImGui::GetStyle().FramePadding.y);
    ImGui::PushStyleColor(ImGuiCol_Text, colour_of_event(game.scene, event));
    if (choice(words) && event.cell) {
        game.show(*event.cell);
    }
    ImGui::PopStyleColor();
    tooltip(concat(line.count > 1 ? "The first: " : "", sentence_for_players(presentation, event.text)));
    ImGui::TableNextColumn();
    if (can_rewind_to(game, event.tick)) {
        if (button("Watch")) {
            game.wishes.rewind = line;
        }
        tooltip("See the minute before this again. You can play on from there in a new saved world.");
    }
}

/// The newest first.
void show_chronicle(Game& game) {
    const std::vector<SeenChronicle::Line>& lines = game.scene.chronicle.lines;
    if (lines.empty()) {
        say(muted, "Nothing of note has happened yet.");
    }
    if (!ImGui::BeginTable("lines", 3, ImGuiTableFlags_ScrollY | ImGuiTableFlags_RowBg)) {
        return;
    }
    ImGui::TableSetupColumn("when", ImGuiTableColumnFlags_WidthFixed, em(7));
    ImGui::TableSetupColumn("what", ImGuiTableColumnFlags_WidthStretch);
    ImGui::TableSetupColumn("watch", ImGuiTableColumnFlags_WidthFixed, width_of_button("Watch"));
    ImGuiListClipper rows;
    rows.Begin(static_cast<int>(lines.size()));
    while (rows.Step()) {
        for (int row = rows.DisplayStart; row < rows.DisplayEnd; ++row) {
            ImGui::PushID(row);
            ImGui::TableNextRow();
            show_line(game, lines[lines.size() - 1 - row]);
            ImGui::PopID();
        }
    }
    ImGui::EndTable();
}

void show_graph(const Scene& scene, Form form) {
    if (!ImPlot::BeginPlot("##graph", {-1, -1}, ImPlotFlags_NoMenus)) {
        return;
    }
    std::vector<double> days;
    for (const Tick tick : scene.chronicle.sample_ticks) {
        days.push_back(1 + (static_cast<double>(tick) + 1000.0 * scene.presentation().game.first_hour) / 24'000);
    }
    ImPlot::SetupAxes("day", nullptr, ImPlotAxisFlags_AutoFit, ImPlotAxisFlags_AutoFit);
    ImPlot::SetupLegend(ImPlotLocation_East, ImPlotLegendFlags_Outside);
    for (int hue = 0; const auto& [kind, counts] : scene.chronicle.counts) {
        if (scene.content()[kind].form == form) {
            const std::vector<double> units(counts.begin(), counts.end());
            ImPlot::SetNextLineStyle(as_ink(Rgba::hue(hue++)), 2);
            ImPlot::PlotLine(in_words(scene.content()[kind].name).c_str(), days.data(), units.data(),
                             static_cast<int>(std::min(days.size(), units.size())));
        }
    }
    ImPlot::EndPlot();
}

} // namespace

void show_history(Game& game, bool& open) {
    if (begin_window("History", open, {44, 27}) && ImGui::BeginTabBar("tabs")) {
        if (ImGui::BeginTabItem("Chronicle")) {
            show_chronicle(game);
            ImGui::EndTabItem();
        }
        for (const auto& [title, form] : {std::pair{"Stocks", Form::item}, {"Creatures", Form::creature}}) {
            if (ImGui::BeginTabItem(title)) {
                show_graph(game.scene, form);
                ImGui::EndTabItem();
            }
        }
        ImGui::EndTabBar();
    }
    ImGui::End();
}

} // namespace croft
