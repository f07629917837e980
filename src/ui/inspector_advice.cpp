// The parts of the inspector that give orders: a chain's remedies, and a place's settings.
#include "inspector.hpp"

namespace croft {

void Inspector::show_chain() {
    const Presentation& presentation = game_.presentation();
    const SeenChain& chain = game_.scene.chain;
    say(amber, sentence_for_players(presentation, "why there is no " + game_.scene.content()[chain.lacks].name));
    for (int number = 0; const ChainLink& link : chain.links) {
        ImGui::PushID(number++);
        ImGui::Separator();
        const std::string sentence = sentence_for_players(presentation, link.text);
        if (!link.cell) {
            say(sentence);
        } else if (text_link(news_blue, sentence)) {
            game_.show(*link.cell);
        }
        if (!link.remedy.empty() && button(sentence_for_players(presentation, link.remedy_text), true, -1)) {
            game_.wishes.remedy = link.remedy;
        }
        ImGui::PopID();
    }
}

void Inspector::give_here(const std::string& order) {
    game_.session.order(concat(order, ", at = ", game_.scene.settings.at));
}

void Inspector::show_row(const PlaceSettings::Row& given, Row& row) {
    if (row.order != given.order) {
        row = {given.order, OrderDraft::read(game_, given.order)};
    }
    ImGui::Separator();
    if (!given.label.empty()) {
        say(gold, as_title(given.label));
    }
    if (row.draft && !given.editable.empty() && row.draft->show(given.editable)) {
        game_.session.order(row.draft->as_order(Area::of(game_.scene.settings.at)));
    }
    for (bool is_first = true; const auto& [label, order] : given.buttons) {
        if (!std::exchange(is_first, false)) {
            flow(width_of_button(as_title(label)));
        }
        if (button(as_title(label))) {
            give_here(order);
        }
        tooltip(declared_for(game_.presentation().about, label));
    }
}

void Inspector::show_settings() {
    const PlaceSettings& settings = game_.scene.settings;
    if (std::exchange(rows_at_, settings.at) != settings.at) {
        rows_.clear();
    }
    const Inspection& inspected = game_.scene.inspection;
    if (!inspected.id || game_.scene.content()[inspected.things.front().kind].name != settings.sort) {
        heading(as_title(settings.sort));
    }
    rows_.resize(settings.rows.size());
    for (std::size_t i = 0; i < rows_.size(); ++i) {
        ImGui::PushID(static_cast<int>(i));
        show_row(settings.rows[i], rows_[i]);
        ImGui::PopID();
    }
    ImGui::Separator();
    if (button("Copy")) {
        copy_settings();
    }
    tooltip(game_.with_key("Copy these settings", "copy"));
    ImGui::SameLine();
    ImGui::BeginDisabled(copied_.sort != settings.sort);
    if (button("Paste")) {
        paste_settings();
    }
    ImGui::EndDisabled();
    tooltip(game_.with_key("Give it the settings that were copied", "paste"));
}

bool Inspector::copy_settings() {
    if (has_settings()) {
        copied_ = game_.scene.settings;
    }
    return has_settings();
}

bool Inspector::paste_settings() {
    if (!has_settings() || copied_.sort != game_.scene.settings.sort) {
        return false;
    }
    for (const PlaceSettings::Row& row : copied_.rows) {
        if (!row.order.empty()) {
            give_here(row.order);
        }
    }
    return true;
}

} // namespace croft
