#include "hud.hpp"

namespace croft {
namespace {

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

void Hud::show_developer() {
    if (begin_window("Developer", developer_, {19, 23}, {0.27F, 0.36F})) {
        Keys overlays{""};
        overlays.append_range(game_.scene.overlay_names);
        choose("Overlay", overlay_, overlays);
        if (!overlay_.empty()) {
            game_.session.look.overlay = overlay_;
        }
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
