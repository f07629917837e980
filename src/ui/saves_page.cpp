#include "saves_page.hpp"

#include "settings.hpp"
#include "widgets.hpp"

#include <chrono>
#include <ctime>
#include <iomanip>
#include <sstream>

namespace croft {
namespace {

/// In ems.
constexpr Point picture_size{8, 4.5F};

std::string date_of(const std::filesystem::path& path) {
    std::error_code ignored;
    const auto written =
        std::chrono::clock_cast<std::chrono::system_clock>(std::filesystem::last_write_time(path, ignored));
    const std::time_t seconds = std::chrono::system_clock::to_time_t(written);
    std::ostringstream text;
    if (const std::tm* local = std::localtime(&seconds)) {
        text << std::put_time(local, "%Y-%m-%d, %H:%M");
    }
    return text.str();
}

} // namespace

SavesPage::SavesPage() {
    for (const std::filesystem::path& path : saved_worlds()) {
        entries_.push_back({path, date_of(path)});
    }
}

/// A picture is read when it first comes into view.
void SavesPage::show_picture(Entry& entry) {
    ImGui::Dummy({em(picture_size.x), em(picture_size.y)});
    if (ImGui::IsItemVisible() && !std::exchange(entry.has_looked_for_picture, true)) {
        if (const auto picture = Thumbnail::read_for(entry.path.string())) {
            entry.picture = std::make_unique<ShownThumbnail>(*picture);
        }
    }
    ImDrawList& ink = *ImGui::GetWindowDrawList();
    if (entry.picture) {
        ink.AddImage(entry.picture->texture(), ImGui::GetItemRectMin(), ImGui::GetItemRectMax());
    } else {
        ink.AddRectFilled(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), ImGui::GetColorU32(ImGuiCol_FrameBg));
    }
}

std::string SavesPage::show(std::string& message) {
    say(muted, concat(entries_.empty() ? "There are no worlds in " : "From ", printable(worlds_folder().string())));
    if (entries_.empty()) {
        return "";
    }
    const float needed = static_cast<float>(entries_.size()) * (em(picture_size.y) + ImGui::GetStyle().ItemSpacing.y);
    ImGui::BeginChild("worlds", {0, std::min(needed, 0.6F * ImGui::GetIO().DisplaySize.y)});
    std::string chosen;
    bool deletes = false;
    for (int number = 0; Entry& entry : entries_) {
        ImGui::PushID(number++);
        show_picture(entry);
        ImGui::SameLine();
        ImGui::BeginGroup();
        say(gold, printable(entry.path.stem().string()));
        say(muted, entry.date);
        if (button("Open")) {
            chosen = entry.path.string();
        }
        ImGui::SameLine();
        if (doomed_ != entry.path) {
            if (button("Delete")) {
                doomed_ = entry.path;
            }
        } else {
            // In the place of Delete, so that a double click deletes nothing.
            if (button("Keep it")) {
                doomed_.clear();
            }
            ImGui::SameLine();
            deletes = button("Delete it for good", true);
        }
        ImGui::EndGroup();
        ImGui::PopID();
    }
    ImGui::EndChild();
    if (deletes) {
        const Result<> deleted = delete_world(doomed_.string());
        message = deleted ? "" : deleted.error().text();
        *this = SavesPage();
    }
    return chosen;
}

} // namespace croft
