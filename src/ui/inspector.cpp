#include "game.hpp"

namespace croft {
namespace {

constexpr ImVec4 calm{0.2F, 0.42F, 0.62F, 1};
constexpr ImVec4 pressing{0.72F, 0.4F, 0.08F, 1};

/// How a percentage reads, and past what it is a worry. Any other is shown by its own name.
struct Wording {
    std::string_view name;
    std::string_view reads;
    std::string_view then;
    double worry;
};
constexpr std::array<Wording, 7> wordings{{{"rot", "% rotten", "gone in", 75},
                                           {"growth", "% grown", "ripe in", 101},
                                           {"wetness", "% wet", "dry in", 101},
                                           {"cooked", "% cooked", "", 101},
                                           {"hunger", "% hungry", "", 35},
                                           {"tiredness", "% tired", "", 50},
                                           {"loneliness", "% lonely", "", 60}}};

void show_gauge(const Scene& scene, const Gauge& gauge) {
    const double value = scene.value(gauge);
    const auto wording = std::ranges::find(wordings, gauge.name, &Wording::name);
    const auto left = scene.ticks_left(gauge);
    if (wording != wordings.end() || gauge.stamp) {
        const Wording words = wording != wordings.end() ? *wording : Wording{"", "% ", "done in", 101};
        bar(static_cast<float>(value / 100),
            concat(static_cast<std::int64_t>(value), words.reads, words.name.empty() ? gauge.name : "",
                   left ? concat(", ", words.then, " ", in_game_time(*left)) : ""),
            value > words.worry ? pressing : calm);
    } else if (gauge.name == "mood") {
        bar(static_cast<float>(value / 100), concat("Mood ", static_cast<std::int64_t>(value)),
            value < 30 ? pressing : calm);
    } else {
        say(gauge.is_flag ? amber : muted,
            in_words(Detail{gauge.name, value, gauge.is_flag, printable(gauge.text)}.shown(), true));
    }
}

void show_load(const Game& game, std::span<const SeenThing> held) {
    for (const SeenThing& item : held) {
        game.icon(item.kind, em(1.2F));
        ImGui::SameLine();
        std::string text = concat(item.count, " ", in_words(game.scene.content()[item.kind].name));
        for (const Wording& wording : wordings) {
            const double value = game.scene.value_or(item, wording.name, 0);
            text += value >= 1 ? concat(", ", static_cast<std::int64_t>(value), wording.reads) : "";
        }
        say(text);
    }
}

} // namespace

bool show_inspector(Game& game) {
    const Inspection& seen = game.scene.inspection;
    const std::string cursor = game.scene.text("cursor");
    const bool selected = seen.id && seen.id == game.session.look.selected;
    if (!selected) {
        if (!cursor.empty() && game.session.look.cursor) {
            begin_panel("cursor", {0, 1}, {0.5F, 0.5F}, 15.5F);
            say(in_words(cursor, true));
            ImGui::End();
        }
        return false;
    }
    const SeenThing& thing = seen.things.front();
    const Kind& kind = game.scene.content()[thing.kind];
    begin_panel("inspector", {0, 1}, {0.5F, 0.5F}, 15.5F, 0.62F);
    game.icon(thing.kind, em(1.4F));
    ImGui::SameLine();
    heading(thing.name.empty()
                ? concat(thing.count > 1 ? concat(thing.count, " ") : "", in_words(kind.name, thing.count == 1))
                : printable(thing.name));
    if (game.group.size() > 1) {
        say(muted, concat("and ", counted(std::ssize(game.group) - 1, "other"), ". Right-click sends them."));
    }
    bool takes_over = false;
    if (kind.form == Form::creature && !game.peasant) {
        game.follows = game.follows != (button("Follow", game.follows) || pressed(ImGuiKey_V));
        tooltip("Keep it in view  [V]");
        if (kind.works) {
            ImGui::SameLine();
            takes_over = button("Take over");
            tooltip("Be this colonist  [T]");
        }
    }
    if (!seen.why.empty()) {
        say(in_words(printable(seen.why), true));
    }
    if (kind.health > 0) {
        bar(static_cast<float>(thing.health) / static_cast<float>(kind.health),
            concat("Health ", thing.health, " of ", kind.health), thing.health < kind.health / 2 ? pressing : calm);
    }
    std::ranges::for_each(thing.gauges, [&](const Gauge& gauge) { show_gauge(game.scene, gauge); });
    show_load(game, std::span(seen.things).subspan(1));
    for (const auto& [title, lines] : {std::pair{"Its job", &seen.steps}, {"Its fields", &seen.components}}) {
        if (!lines->empty() && ImGui::CollapsingHeader(title)) {
            std::ranges::for_each(*lines, [](const std::string& line) { say(muted, in_words(printable(line), true)); });
        }
    }
    ImGui::End();
    return takes_over;
}

} // namespace croft
