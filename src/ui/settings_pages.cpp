// The pages of the menu that change the player's settings.
#include "menu.hpp"

#include <imgui_stdlib.h>

namespace croft {

void Menu::keep_settings() {
    if (const auto written = settings_.write(); !written) {
        tell(written.error().text());
    }
}

void Menu::show_settings() {
    heading("Settings");
    const Settings before = settings_;
    ImGui::InputText("Your name", &settings_.name);
    ImGui::InputInt("Scale, %", &settings_.scale, 25);
    settings_.scale = std::clamp(settings_.scale, 50, 300);
    ImGui::Checkbox("Full screen", &settings_.full_screen);
    ImGui::Checkbox(game_.pause_setting.c_str(), &settings_.pause_for_alerts);
    Volumes& volumes = settings_.volumes;
    for (const auto& [label, volume] :
         {std::pair{"Volume", &volumes.all}, {"Effects", &volumes.effects}, {"Music", &volumes.music}}) {
        ImGui::SliderInt(label, volume, 0, 100, "%d%%", ImGuiSliderFlags_AlwaysClamp);
    }
    if (settings_ != before) {
        keep_settings();
    }
    if (item("Keys", ImGuiKey_K)) {
        page_ = Page::keys;
    }
    back_button();
}

void Menu::show_keys() {
    heading("Keys");
    say(muted, "Click a key, and press another. The arrows, the wheel and a middle drag also move the view, and Esc "
               "goes back.");
    const bool was_rebinding = !rebinding_.empty();
    if (was_rebinding && (ImGui::IsKeyPressed(ImGuiKey_Escape) || keys_.rebind_to_next_key(rebinding_))) {
        rebinding_.clear();
        keep_settings();
    }
    if (ImGui::BeginTable("keys", 2, ImGuiTableFlags_ScrollY | ImGuiTableFlags_SizingStretchSame,
                          {0, 0.6F * ImGui::GetIO().DisplaySize.y})) {
        for (int number = 0; const KeyMap::Binding& binding : keys_.bindings()) {
            ImGui::TableNextColumn();
            ImGui::PushID(number++);
            const bool awaits_key = rebinding_ == binding.action;
            if (button(awaits_key ? "..." : keys_.name_of(binding.action), awaits_key, em(4.5F))) {
                rebinding_ = binding.action;
            }
            ImGui::PopID();
            ImGui::SameLine();
            say(as_title(binding.label));
        }
        ImGui::EndTable();
    }
    if (item("Use the usual keys")) {
        settings_.keys.clear();
        keep_settings();
    }
    // The Escape that gives up on a key does not also leave the page.
    if (item("Back", was_rebinding ? ImGuiKey_None : ImGuiKey_Escape)) {
        rebinding_.clear();
        page_ = playing_ ? Page::paused : Page::settings;
    }
}

} // namespace croft
