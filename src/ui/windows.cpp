// The windows that open over the game: people, graphs and the developer's.
#include "game.hpp"

#include <implot.h>

namespace croft {
namespace {

constexpr std::size_t most_samples = 2000;
/// ImGui allows a table 512.
constexpr std::size_t most_columns = 500;

bool begin_window(const char* title, bool& open, ImVec2 size, ImVec2 anchor = {0.5F, 0.42F}) {
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({screen.x * anchor.x, screen.y * anchor.y}, ImGuiCond_FirstUseEver, {0.5F, 0.5F});
    ImGui::SetNextWindowSize({std::min(em(size.x), screen.x), std::min(em(size.y), screen.y)}, ImGuiCond_FirstUseEver);
    return ImGui::Begin(title, &open, ImGuiWindowFlags_NoCollapse);
}

/// The conditions and levels that have no other place on the screen.
void show_undeclared(const Scene& scene) {
    const auto show = [](const auto& values, std::string_view prefix, const auto& declared) {
        for (const auto& [key, value] : values) {
            if (!key.starts_with(prefix)) {
                continue;
            }
            const std::string name = key.substr(prefix.size());
            if (declared_for(declared, name).place == Presentation::Place::developer) {
                say(concat(as_title(name), ": ", value));
            }
        }
    };
    show(scene.texts, FigureNames::condition, scene.presentation().conditions);
    show(scene.figures, FigureNames::level, scene.presentation().levels);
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
    if (people) {
        show_people();
    }
    if (graphs) {
        show_graphs();
    }
    if (developer) {
        show_developer();
    } else {
        look.overlay.clear();
    }
}

void Hud::show_people() {
    const Scene& scene = game_.scene;
    const Keys& works = scene.welcome().works;
    Look& look = game_.session.look;
    const auto columns = static_cast<int>(std::min<std::size_t>(works.size(), most_columns));
    const bool open = begin_window("People", people, {50, 24});
    if (open && game_.form(game_.controls().set_priority) != nullptr) {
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
        rows.Begin(static_cast<int>(std::clamp<std::int64_t>(scene.figure(FigureNames::workers), 0, max_things)),
                   em(1.5F));
        while (rows.Step()) {
            look.people_from = rows.DisplayStart;
            look.people = std::min(rows.DisplayEnd - rows.DisplayStart, Look::most_people);
            for (int row = 0; row < rows.DisplayEnd - rows.DisplayStart; ++row) {
                ImGui::TableNextRow(0, em(1.5F));
                if (row >= std::ssize(scene.people)) {
                    continue;
                }
                ImGui::PushID(row);
                show_person(scene.people[row], columns);
                ImGui::PopID();
            }
        }
        ImGui::EndTable();
    }
    ImGui::End();
}

void Hud::show_person(const Person& person, std::size_t works) {
    const std::string unnamed = concat(as_title(game_.scene.presentation().game.person), " ", person.id.number());
    ImGui::TableNextColumn();
    if (choice(person.name.empty() ? unnamed : person.name, game_.session.look.selected == person.id)) {
        game_.select_worker(person.id);
        game_.show(person.cell);
    }
    ImGui::TableNextColumn();
    ImGui::TextUnformatted(person.job.c_str());
    for (std::size_t work = 0; work < std::min(works, person.priorities.size()); ++work) {
        show_priority(person, work);
    }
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
        Gesture gesture{.name = game_.scene.welcome().works[work],
                        .number = (priority + (sooner ? levels - 1 : 1)) % levels};
        if (!ImGui::GetIO().KeyShift) {
            gesture.pawns = {person.id};
        }
        game_.give(game_.controls().set_priority, gesture);
    }
    tooltip(as_title(game_.scene.welcome().works[work]) + ". With Shift, for everyone.");
    ImGui::PopID();
}

void Hud::sample() {
    const Scene& scene = game_.scene;
    const float day = 1 + static_cast<float>(scene.tick() + Tick{1000} * scene.presentation().game.first_hour) / 24'000;
    if (scene.figures.empty() || (!days_.empty() && day < days_.back() + sample_every_)) {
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
            for (std::size_t i = 0; i < series.size() / 2; ++i) {
                series[i] = series[2 * i];
            }
            series.resize(series.size() / 2);
        };
        halve(days_);
        std::ranges::for_each(history_, [&](auto& entry) { halve(entry.second); });
        sample_every_ *= 2;
    }
}

void Hud::show_graphs() {
    const bool open = begin_window("Graphs", graphs, {44, 30});
    const float height = ImGui::GetContentRegionAvail().y / 2 - em(0.3F);
    for (const auto& [title, form] : {std::pair{"Stocks", Form::item}, {"Creatures", Form::creature}}) {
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
        overlays.append_range(game_.scene.overlay_names);
        choose("Overlay", game_.session.look.overlay, overlays);
        say(concat(std::lround(ImGui::GetIO().Framerate), " frames and ", game_.scene.figure(FigureNames::pace),
                   " ticks a second"));
        say(muted, concat("Tick ", game_.scene.tick(), "; ", game_.renderer.draw_calls(), " draw calls, and ",
                          game_.panel_draw_calls, " for panels"));
        show_undeclared(game_.scene);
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
