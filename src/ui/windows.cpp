// The windows that open over the game: people, graphs and the developer's.
#include "game.hpp"

#include <implot.h>

namespace croft {
namespace {

constexpr std::size_t most_samples = 2000;

bool begin_window(const char* title, bool& open, ImVec2 size, ImVec2 anchor = {0.5F, 0.42F}) {
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({screen.x * anchor.x, screen.y * anchor.y}, ImGuiCond_FirstUseEver, {0.5F, 0.5F});
    ImGui::SetNextWindowSize({std::min(em(size.x), screen.x), std::min(em(size.y), screen.y)}, ImGuiCond_FirstUseEver);
    return ImGui::Begin(title, &open, ImGuiWindowFlags_NoCollapse);
}

} // namespace

bool Hud::close_windows() {
    const bool any = people || graphs;
    people = graphs = false;
    return any;
}

void Hud::show_windows() {
    Look& look = game_.session.look;
    look.people = 0;
    look.timings = developer;
    look.overlay = developer ? look.overlay : "";
    people ? show_people() : void();
    graphs ? show_graphs() : void();
    developer ? show_developer() : void();
}

void Hud::show_people() {
    const Scene& scene = game_.scene;
    const Keys& works = scene.welcome().works;
    Look& look = game_.session.look;
    // Dear ImGui's tables have up to 511 columns.
    const auto columns = static_cast<int>(std::min<std::size_t>(works.size(), 509));
    const bool open = begin_window("People", people, {50, 24});
    if (open) {
        say(muted, "1 is done first and 9 last. Click to bring work forward, and right-click to put it back or off.");
    }
    if (open && ImGui::BeginTable("people", 2 + columns,
                                  ImGuiTableFlags_ScrollX | ImGuiTableFlags_ScrollY | ImGuiTableFlags_RowBg |
                                      ImGuiTableFlags_SizingFixedFit)) {
        ImGui::TableSetupScrollFreeze(1, 2);
        ImGui::TableSetupColumn("Name", ImGuiTableColumnFlags_WidthFixed, em(9.5F));
        ImGui::TableSetupColumn("Doing", ImGuiTableColumnFlags_WidthFixed, em(5));
        for (const std::string& work : std::span(works).first(columns)) {
            ImGui::TableSetupColumn(work.c_str(),
                                    ImGuiTableColumnFlags_AngledHeader | ImGuiTableColumnFlags_NoHeaderLabel |
                                        ImGuiTableColumnFlags_WidthFixed,
                                    em(0.9F));
        }
        ImGui::TableAngledHeadersRow();
        ImGui::TableHeadersRow();
        // Only the rows on the screen are asked of the world.
        ImGuiListClipper rows;
        rows.Begin(static_cast<int>(std::clamp<std::int64_t>(scene.figure("level people"), 0, max_things)), em(1.5F));
        while (rows.Step()) {
            look.people_from = rows.DisplayStart;
            look.people = std::min(rows.DisplayEnd - rows.DisplayStart, Look::most_people);
            for (int row = 0; row < rows.DisplayEnd - rows.DisplayStart; ++row) {
                ImGui::TableNextRow(0, em(1.5F));
                if (row >= std::ssize(scene.people)) {
                    continue;
                }
                const Person& person = scene.people[row];
                ImGui::PushID(row);
                ImGui::TableNextColumn();
                if (choice(person.name.empty() ? concat("Colonist ", person.id.number()) : printable(person.name),
                           look.selected == person.id)) {
                    game_.select(person.id, true);
                    game_.show(person.cell);
                }
                ImGui::TableNextColumn();
                ImGui::TextUnformatted(printable(person.job).c_str());
                for (std::size_t work = 0; work < std::min<std::size_t>(columns, person.priorities.size()); ++work) {
                    show_priority(person, work);
                }
                ImGui::PopID();
            }
        }
        ImGui::EndTable();
    }
    ImGui::End();
}

void Hud::show_priority(const Person& person, std::size_t work) {
    constexpr int levels = Workforce::last_priority + 1;
    const int priority = person.priorities[work] % levels;
    ImGui::TableNextColumn();
    ImGui::TableSetBgColor(ImGuiTableBgTarget_CellBg,
                           packed(Rgba::hue(4, priority == 0 ? 0 : static_cast<float>(levels - priority) / 11)));
    ImGui::PushID(static_cast<int>(work));
    const bool sooner = choice(priority == 0 ? "-" : to_text(priority));
    if (sooner || ImGui::IsItemClicked(ImGuiMouseButton_Right)) {
        game_.session.order(concat(R"(do = "prioritise", )",
                                   ImGui::GetIO().KeyShift ? "" : concat("who = ", who(person.id), ", "),
                                   "work = ", toml_text(game_.scene.welcome().works[work]),
                                   ", priority = ", (priority + (sooner ? levels - 1 : 1)) % levels));
    }
    tooltip(in_words(game_.scene.welcome().works[work], true) + ". With Shift, for everyone.");
    ImGui::PopID();
}

void Hud::sample() {
    const Scene& scene = game_.scene;
    const float day = 1.25F + static_cast<float>(scene.tick()) / 24'000;
    if (scene.figures.size() < 2 || (!days_.empty() && day < days_.back() + sample_every_)) {
        return;
    }
    days_.push_back(day);
    for (const Kind& kind : scene.content().kinds()) {
        const auto units = static_cast<float>(scene.figure("counts " + kind.name));
        if (history_.contains(kind.name) || (units > 0 && (kind.form == Form::item || kind.form == Form::creature))) {
            history_[kind.name].resize(days_.size() - 1);
            history_[kind.name].push_back(units);
        }
    }
    if (days_.size() == most_samples) {
        const auto halve = [](std::vector<float>& series) {
            std::erase_if(series, [odd = true](float) mutable { return odd = !odd; });
        };
        halve(days_);
        std::ranges::for_each(history_, [&](auto& entry) { halve(entry.second); });
        sample_every_ *= 2;
    }
}

void Hud::show_graphs() {
    const bool open = begin_window("Graphs", graphs, {44, 30});
    const float height = ImGui::GetContentRegionAvail().y / 2 - em(0.3F);
    for (const auto& [title, form] : {std::pair{"Stocks", Form::item}, {"People and animals", Form::creature}}) {
        if (open && ImPlot::BeginPlot(title, {-1, height}, ImPlotFlags_NoMenus)) {
            ImPlot::SetupAxes("day", nullptr, ImPlotAxisFlags_AutoFit, ImPlotAxisFlags_AutoFit);
            ImPlot::SetupLegend(ImPlotLocation_East, ImPlotLegendFlags_Outside);
            for (int hue = 0; const auto& [name, series] : history_) {
                if (game_.scene.content()[game_.scene.content().find(name)].form == form) {
                    ImPlot::SetNextLineStyle(ImGui::ColorConvertU32ToFloat4(packed(Rgba::hue(hue++))), 2);
                    ImPlot::PlotLine(in_words(name).c_str(), days_.data(), series.data(),
                                     static_cast<int>(series.size()));
                }
            }
            ImPlot::EndPlot();
        }
    }
    ImGui::End();
}

void Hud::show_developer() {
    if (begin_window("Developer", developer, {19, 23}, {0.27F, 0.36F})) {
        Keys overlays{""};
        overlays.append_range(game_.scene.welcome().overlays);
        choose("Overlay", game_.session.look.overlay, overlays);
        say(concat(std::lround(ImGui::GetIO().Framerate), " frames and ", game_.scene.figure("pace"),
                   " ticks a second"));
        say(muted, concat("Tick ", game_.scene.tick(), "; ", game_.renderer.draw_calls(), " draw calls, and ",
                          game_.panel_draw_calls, " for panels"));
        for (const auto& [part, nanoseconds] : game_.scene.timings) {
            ImGui::TextUnformatted(printable(part).c_str());
            ImGui::SameLine(em(9));
            ImGui::Text("%.3f ms", nanoseconds / 1e6);
        }
        say(muted, game_.scene.welcome().admin ? "The toolbar has the sandbox orders while this is open."
                                               : "Sandbox orders are for admins.");
    }
    ImGui::End();
}

} // namespace croft
