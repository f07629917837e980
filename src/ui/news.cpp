#include "news.hpp"

#include <ranges>

namespace croft {
namespace {

constexpr std::size_t most_notes = 4;
constexpr std::size_t most_alerts_shown = 8;
constexpr float note_seconds = 15;

} // namespace

std::string conditions_at(const Scene& scene, Presentation::Place place) {
    std::string all;
    for (const auto& [name, reading] : scene.presentation().conditions) {
        if (const std::string text = scene.condition(name); reading.place == place && !text.empty()) {
            const char* between = all.ends_with('.') ? " " : "; ";
            all += all.empty() ? text : between + text;
        }
    }
    return all;
}

ImVec4 colour_of_event(const Scene& scene, const Event& event) {
    const bool is_alarming = event.kind != HostEvents::player && event.kind != HostEvents::talk &&
                             declared_for(scene.presentation().alerts, event.kind).alarming;
    return is_alarming ? amber : news_blue;
}

void News::add_note(Note note) {
    std::erase_if(notes_, [&](const Note& other) { return other.words == note.words; });
    notes_.push_back(std::move(note));
    if (notes_.size() > most_notes) {
        notes_.pop_front();
    }
}

void News::take_events() {
    const Scene& scene = game_.scene;
    std::erase_if(notes_, [&](const Note& note) { return note.until < game_.seconds; });
    const auto unseen = std::min<std::int64_t>(scene.event_count - events_seen_, std::ssize(scene.events));
    events_seen_ = scene.event_count;
    for (auto event = scene.events.end() - unseen; event != scene.events.end(); ++event) {
        const bool is_the_hosts =
            event->kind == HostEvents::talk || event->kind == HostEvents::player || event->kind == HostEvents::warning;
        const std::string words = is_the_hosts ? event->text : sentence_for_players(game_.presentation(), event->text);
        add_note({words, colour_of_event(scene, *event), event->cell, game_.seconds + note_seconds});
    }
    for (const std::string& message : std::exchange(game_.session.messages, {})) {
        if (message.contains(" is under the control of ")) {
            game_.controlled = {};
        }
        add_note({as_title(phrase_for_players(game_.presentation(), message)), amber, std::nullopt,
                  game_.seconds + 4 + static_cast<float>(message.size()) / 20});
    }
}

/// Those that are still to come, and do not hold already.
Keys News::forecasts() const {
    const std::optional<Forecast>& forecast = game_.session.forecast();
    Keys sentences;
    if (!forecast) {
        return sentences;
    }
    for (const auto& [kind, tick] : forecast->alerts) {
        if (tick > game_.scene.tick() && !std::ranges::contains(game_.scene.alerts, kind, &SeenAlert::kind)) {
            sentences.push_back(filled_in(declared_for(game_.presentation().warnings, kind).forecast,
                                          {{"day", to_text(day_of(game_.presentation(), tick))}}));
        }
    }
    return sentences;
}

void News::show_alert(const SeenAlert& alert) {
    const Presentation::Warning& declared = declared_for(game_.presentation().warnings, alert.kind);
    const bool clicked = text_link(declared.rank >= Presentation::Warning::urgent ? alarm_red : amber,
                                   words_for(game_.scene.content(), alert));
    tooltip(filled_in(declared.hint, game_.keys.names()));
    if (!clicked) {
        return;
    }
    if (!declared.page.empty()) {
        game_.session.look.page = declared.page;
        game_.page_opened_at = game_.seconds;
    }
    if (std::ranges::contains(game_.scene.bar, alert.thing, &Person::id)) {
        game_.select_worker(alert.thing);
    } else {
        game_.select(alert.thing);
    }
    game_.session.look.lacking = alert.lacks;
    if (alert.lacks) {
        game_.session.look.place = alert.cell;
    }
    if (alert.cell) {
        game_.show(*alert.cell);
    }
}

void News::show() {
    using Place = Presentation::Place;
    take_events();
    const Scene& scene = game_.scene;
    const std::array goal{std::pair{gold, conditions_at(scene, Place::heading)},
                          std::pair{plain_text, filled_in(conditions_at(scene, Place::text), game_.keys.names())},
                          std::pair{muted, conditions_at(scene, Place::aside)}};
    const bool has_goal = std::ranges::any_of(goal, [](const auto& part) { return !part.second.empty(); });
    const Keys foretold = forecasts();
    if (!has_goal && scene.alerts.empty() && foretold.empty() && notes_.empty()) {
        return;
    }
    begin_panel("news", {1, 0}, {0.5F, 0.5F}, side_width, 0.55F);
    auto divide = [is_first = true](bool has_any) mutable {
        if (has_any && !std::exchange(is_first, false)) {
            ImGui::Separator();
        }
    };
    divide(has_goal);
    for (const auto& [colour, text] : goal) {
        if (!text.empty()) {
            say(colour, text);
        }
    }
    divide(!scene.alerts.empty() || !foretold.empty());
    for (const SeenAlert& alert : scene.alerts | std::views::take(most_alerts_shown)) {
        show_alert(alert);
    }
    for (const std::string& sentence : foretold) {
        say(muted, sentence);
        tooltip("A forecast, from running a copy of the world ahead with no more orders");
    }
    divide(!notes_.empty());
    for (const Note& note : notes_) {
        if (!note.cell) {
            say(note.colour, note.words);
        } else if (text_link(note.colour, note.words)) {
            game_.show(*note.cell);
        }
    }
    ImGui::End();
}

} // namespace croft
