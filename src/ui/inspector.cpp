#include "inspector.hpp"

#include <imgui_stdlib.h>

namespace croft {
namespace {

std::string reading_of(const Presentation::Gauge& declared, double value) {
    return filled(declared.reads, to_text(static_cast<std::int64_t>(value)));
}

void show_gauge(const Scene& scene, const Gauge& gauge) {
    const double value = scene.value(gauge);
    Presentation::Gauge declared = declared_for(scene.presentation().gauges, gauge.name);
    if (declared.hidden) {
        return;
    }
    if (declared.reads.empty() && !gauge.stamp) {
        const std::string shown = Detail{gauge.name, value, gauge.is_flag, gauge.text}.shown();
        say(gauge.is_flag ? amber : muted, as_title(phrase_for_players(scene.presentation(), shown)));
        return;
    }
    if (declared.reads.empty()) {
        declared.reads = "{}% " + gauge.name;
    }
    std::string label = reading_of(declared, value);
    if (const auto left = scene.ticks_left(gauge)) {
        label += concat(", ", declared.then.empty() ? "done in" : declared.then, " ", in_game_time(*left));
    }
    bar(static_cast<float>(value / 100), label, declared.is_worrying(value) ? pressing : calm);
}

void show_load(const Game& game, std::span<const SeenThing> held) {
    for (const SeenThing& item : held) {
        game.icon(item.kind, em(1.2F));
        ImGui::SameLine();
        std::string text =
            phrase_for_players(game.presentation(), concat(item.count, " ", game.scene.content()[item.kind].name));
        for (const Gauge& gauge : item.gauges) {
            const Presentation::Gauge& declared = declared_for(game.scene.presentation().gauges, gauge.name);
            if (const double value = game.scene.value(gauge); value >= 1 && !declared.reads.empty()) {
                text += ", " + reading_of(declared, value);
            }
        }
        say(text);
    }
}

} // namespace

void Inspector::show() {
    const Scene& scene = game_.scene;
    const Look& look = game_.session.look;
    const bool has_thing = scene.inspection.id && scene.inspection.id == look.selected;
    const bool has_chain = scene.chain.lacks && (has_thing || look.lacking == scene.chain.lacks);
    if (!has_thing && !has_chain && !has_settings()) {
        const Keys sentences = sentences_for_players(game_.presentation(), scene.text(FigureNames::cursor));
        if (!sentences.empty() && look.cursor) {
            begin_panel("cursor", {0, 1}, {0.5F, 0.5F}, side_width);
            std::ranges::for_each(sentences, [](const std::string& sentence) { say(sentence); });
            ImGui::End();
        }
        return;
    }
    begin_panel("inspector", {0, 1}, {0.5F, 0.5F}, side_width, 0.62F);
    if (has_thing) {
        show_thing();
    }
    if (has_chain) {
        show_chain();
    }
    if (has_settings()) {
        show_settings();
    }
    ImGui::End();
}

void Inspector::show_name(const SeenThing& thing) {
    const Kind& kind = game_.scene.content()[thing.kind];
    game_.draw_portrait(thing.kind, thing.id, next_corner(), em(1.4F));
    ImGui::Dummy({em(1.4F), em(1.4F)});
    ImGui::SameLine();
    if (renamed_ == thing.id) {
        ImGui::SetNextItemWidth(-1);
        if (!ImGui::IsAnyItemActive()) {
            ImGui::SetKeyboardFocusHere();
        }
        if (ImGui::InputText("##name", &new_name_,
                             ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll)) {
            game_.give(game_.controls().rename, {.pawns = {thing.id}, .label = std::string(trimmed(new_name_))});
        }
        if (ImGui::IsItemDeactivated()) {
            renamed_ = {};
        }
    } else if (!thing.name.empty()) {
        heading(thing.name);
    } else {
        heading(as_title(phrase_for_players(game_.presentation(),
                                            thing.count > 1 ? concat(thing.count, " ", kind.name) : kind.name)));
    }
    if (!may_use(game_.scene.welcome().faction, thing.owner)) {
        const auto& owner = game_.scene.content()[thing.owner];
        say(as_ink(Rgba::of(owner.colour)), "Faction: " + in_words(owner.name));
    }
    if (game_.group.size() > 1) {
        say(muted, concat("and ", counted(std::ssize(game_.group) - 1, "other"), ". Right-click gives them an order."));
    }
}

void Inspector::show_creature_buttons(const SeenThing& thing) {
    if (button("Follow", game_.follows) || game_.keys.pressed("follow")) {
        game_.follows = !game_.follows;
    }
    tooltip(game_.with_key("Keep it in view", "follow"));
    if (!game_.scene.is_own_worker(thing.kind, thing.owner)) {
        return;
    }
    if (game_.has_direct_control()) {
        flow(width_of_button("Take over"));
        game_.wishes.take_over = button("Take over") || game_.wishes.take_over;
        tooltip(game_.with_key("Be this " + game_.presentation().game.person, "take_over"));
    }
    if (game_.form(game_.controls().rename) != nullptr) {
        flow(width_of_button("Rename"));
        if (button("Rename")) {
            renamed_ = thing.id;
            new_name_ = thing.name;
        }
    }
}

void Inspector::show_thing() {
    const Inspection& seen = game_.scene.inspection;
    const SeenThing& thing = seen.things.front();
    const Kind& kind = game_.scene.content()[thing.kind];
    show_name(thing);
    if (kind.form == Form::creature && !game_.controlled) {
        show_creature_buttons(thing);
    }
    if (const std::string& purpose = declared_for(game_.presentation().about, kind.name); !purpose.empty()) {
        say(muted, purpose);
    }
    for (const std::string& sentence :
         sentences_for_players(game_.presentation(), seen.why, kind.form == Form::creature ? thing.name : "")) {
        say(sentence);
    }
    if (kind.health > 0) {
        bar(static_cast<float>(thing.health) / static_cast<float>(kind.health),
            concat("Health ", thing.health, " of ", kind.health), thing.health < kind.health / 2 ? pressing : calm);
    }
    // Paragraphs go last, so that they do not push the rest out of sight.
    constexpr std::size_t longest_line = 100;
    for (const bool paragraphs : {false, true}) {
        for (const Gauge& gauge : thing.gauges) {
            if ((gauge.text.size() > longest_line) == paragraphs) {
                show_gauge(game_.scene, gauge);
            }
        }
    }
    show_load(game_, std::span(seen.things).subspan(1));
    // These are in the engine's own words, so they go with the developer's window.
    if (!game_.session.look.timings) {
        return;
    }
    for (const auto& [title, lines] : {std::pair{"Its job", &seen.steps}, {"Its fields", &seen.components}}) {
        if (!lines->empty() && ImGui::CollapsingHeader(title)) {
            for (const std::string& line : *lines) {
                say(muted, as_title(line));
            }
        }
    }
}

} // namespace croft
