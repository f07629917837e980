#include "hud.hpp"

#include <ranges>

namespace croft {
namespace {

/// In ems.
constexpr float widest_card = 5.2F;
constexpr float card_height = 3.9F;
constexpr float face_size = 1.9F;
constexpr std::size_t most_groups_shown = 12;

/// An upright gauge beside a portrait.
void draw_level(Point corner, float share, ImVec4 colour) {
    ImDrawList& ink = *ImGui::GetWindowDrawList();
    const ImVec2 foot{corner.x + em(0.25F), corner.y + em(face_size - 0.3F)};
    ink.AddRectFilled({corner.x, corner.y}, foot, packed(Rgba::of(0x100c0a, 0.8F)));
    ink.AddRectFilled({corner.x, std::lerp(foot.y, corner.y, std::clamp(share, 0.F, 1.F))}, foot,
                      ImGui::GetColorU32(colour));
}

void show_card(Game& game, const Person& person, float width) {
    const Presentation& presentation = game.presentation();
    const Point corner = next_corner();
    const bool is_selected = std::ranges::contains(game.group, person.id);
    if (tile(to_text(person.id.number()), {width, em(card_height)}, is_selected) && !game.controlled) {
        game.select_worker(person.id);
        game.show(person.cell);
    }
    const Point face = corner + Point{(width - em(face_size)) / 2, em(0.1F)};
    game.draw_portrait(person.kind, person.id, face, em(face_size));

    const int full_health = std::max(game.scene.content()[person.kind].health, 1);
    bool is_in_trouble = person.health < full_health / 2;
    draw_level(face + Point{-0.15F, 0.2F} * em(1), static_cast<float>(person.health) / static_cast<float>(full_health),
               is_in_trouble ? alarm_red : healthy_green);
    std::string hint = concat(sentence_for_players(presentation, person.why, person.name), "\nHealth ", person.health,
                              " of ", full_health);
    Point beside = face + Point{face_size - 0.1F, 0.2F} * em(1);
    for (const Gauge& gauge : person.gauges) {
        const Presentation::Gauge& declared = declared_for(presentation.gauges, gauge.name);
        const double value = game.scene.value(gauge);
        draw_level(beside, static_cast<float>(value / 100), declared.is_worrying(value) ? alarm_red : news_blue);
        beside.x += em(0.35F);
        is_in_trouble = is_in_trouble || declared.is_worrying(value);
        hint += "\n" + filled(declared.reads, to_text(std::llround(value)));
    }
    tooltip(hint);
    const Point middle = corner + Point{width / 2, em(face_size + 0.15F)};
    text_within(middle, width, first_name(person.name), is_in_trouble ? alarm_red : plain_text, 0.85F);
    text_within(middle + Point{0, em(0.9F)}, width, words_for_job(presentation, person.job), muted, 0.75F);
}

/// The largest, in the order of their names, so that they keep their places as their sizes change.
void show_groups(Game& game, float width) {
    std::vector<PeopleGroup> groups = game.scene.groups;
    std::ranges::stable_sort(groups, std::greater{}, &PeopleGroup::count);
    groups.resize(std::min(groups.size(), most_groups_shown));
    std::ranges::sort(groups, {}, &PeopleGroup::doing);
    const float gap = em(0.15F);
    const float each = std::min(width / static_cast<float>(groups.size()) - gap, em(widest_card));
    for (const PeopleGroup& group : groups) {
        if (&group != &groups.front()) {
            ImGui::SameLine(0, gap);
        }
        const Point middle = next_corner() + Point{each / 2, em(0.15F)};
        const std::string doing = words_for_job(game.presentation(), group.doing);
        if (tile(group.doing, {each, em(2.1F)}, false) && !game.controlled) {
            game.select_worker(group.first);
            game.show(group.cell);
        }
        tooltip(concat(group.count, " ", doing, ". Click to go to one of them."));
        text_within(middle, each, to_text(group.count), plain_text, 0.85F);
        text_within(middle + Point{0, em(0.95F)}, each, doing, muted, 0.7F);
    }
}

} // namespace

void show_people_bar(Game& game, float width) {
    const std::vector<Person>& people = game.scene.bar;
    if (people.empty()) {
        show_groups(game, width);
        return;
    }
    const float gap = em(0.15F);
    const float each = std::min(width / static_cast<float>(people.size()) - gap, em(widest_card));
    for (const Person& person : people) {
        if (&person != &people.front()) {
            ImGui::SameLine(0, gap);
        }
        show_card(game, person, each);
    }
}

} // namespace croft
