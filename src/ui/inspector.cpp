#include "game.hpp"

namespace croft {
namespace {

std::string reading_of(const Presentation::Gauge& declared, double value) {
    return filled(declared.reads, to_text(static_cast<std::int64_t>(value)));
}

void show_gauge(const Scene& scene, const Gauge& gauge) {
    const double value = scene.value(gauge);
    Presentation::Gauge declared = declared_for(scene.presentation().gauges, gauge.name);
    if (declared.reads.empty() && !gauge.stamp) {
        say(gauge.is_flag ? amber : muted, as_title(Detail{gauge.name, value, gauge.is_flag, gauge.text}.shown()));
        return;
    }
    if (declared.reads.empty()) {
        declared.reads = "{}% " + gauge.name;
    }
    std::string label = reading_of(declared, value);
    if (const auto left = scene.ticks_left(gauge)) {
        label += concat(", ", declared.then.empty() ? "done in" : declared.then, " ", in_game_time(*left));
    }
    const bool worrying =
        (declared.warn_above && value > *declared.warn_above) || (declared.warn_below && value < *declared.warn_below);
    bar(static_cast<float>(value / 100), label, worrying ? pressing : calm);
}

void show_load(const Game& game, std::span<const SeenThing> held) {
    for (const SeenThing& item : held) {
        game.icon(item.kind, em(1.2F));
        ImGui::SameLine();
        std::string text = concat(item.count, " ", in_words(game.scene.content()[item.kind].name));
        for (const Gauge& gauge : item.gauges) {
            const Presentation::Gauge& declared = declared_for(game.scene.presentation().gauges, gauge.name);
            if (const double value = game.scene.value(gauge); value >= 1 && !declared.reads.empty()) {
                text += ", " + reading_of(declared, value);
            }
        }
        say(text);
    }
}

void show_heading(const Game& game, const SeenThing& thing) {
    const Content& content = game.scene.content();
    game.icon(thing.kind, em(1.4F));
    ImGui::SameLine();
    if (!thing.name.empty()) {
        heading(thing.name);
    } else if (thing.count > 1) {
        heading(concat(thing.count, " ", in_words(content[thing.kind].name)));
    } else {
        heading(as_title(content[thing.kind].name));
    }
    if (!may_use(game.scene.welcome().faction, thing.owner)) {
        say(as_ink(Rgba::of(content[thing.owner].colour)), "Faction: " + in_words(content[thing.owner].name));
    }
    if (game.group.size() > 1) {
        const bool can_be_sent = game.form(game.controls().to_cell) != nullptr;
        say(muted, concat("and ", counted(std::ssize(game.group) - 1, "other"),
                          can_be_sent ? ". Right-click sends them." : "."));
    }
}

} // namespace

bool show_inspector(Game& game) {
    const Inspection& seen = game.scene.inspection;
    if (!seen.id || seen.id != game.session.look.selected) {
        if (const std::string why = game.scene.text(FigureNames::cursor); !why.empty() && game.session.look.cursor) {
            begin_panel("cursor", {0, 1}, {0.5F, 0.5F}, 15.5F);
            say(as_title(why));
            ImGui::End();
        }
        return false;
    }
    const SeenThing& thing = seen.things.front();
    const Kind& kind = game.scene.content()[thing.kind];
    begin_panel("inspector", {0, 1}, {0.5F, 0.5F}, 15.5F, 0.62F);
    show_heading(game, thing);
    bool takes_over = false;
    if (kind.form == Form::creature && !game.controlled) {
        if (button("Follow", game.follows) || pressed(ImGuiKey_V)) {
            game.follows = !game.follows;
        }
        tooltip("Keep it in view  [V]");
        if (game.scene.is_own_worker(thing.kind, thing.owner) && game.has_direct_control()) {
            ImGui::SameLine();
            takes_over = button("Take over");
            tooltip(concat("Be this ", game.scene.presentation().game.person, "  [T]"));
        }
    }
    if (!seen.why.empty()) {
        say(as_title(seen.why));
    }
    if (kind.health > 0) {
        bar(static_cast<float>(thing.health) / static_cast<float>(kind.health),
            concat("Health ", thing.health, " of ", kind.health), thing.health < kind.health / 2 ? pressing : calm);
    }
    for (const Gauge& gauge : thing.gauges) {
        show_gauge(game.scene, gauge);
    }
    show_load(game, std::span(seen.things).subspan(1));
    for (const auto& [title, lines] : {std::pair{"Its job", &seen.steps}, {"Its fields", &seen.components}}) {
        if (!lines->empty() && ImGui::CollapsingHeader(title)) {
            for (const std::string& line : *lines) {
                say(muted, as_title(line));
            }
        }
    }
    ImGui::End();
    return takes_over;
}

} // namespace croft
