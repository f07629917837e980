#include "people_window.hpp"

#include <ranges>

namespace croft {
namespace {

/// ImGui allows a table 512.
constexpr std::size_t most_columns = 500;
constexpr int hours_a_day = 24;
constexpr float row_height = 1.75F;
constexpr ImGuiTableFlags people_table =
    ImGuiTableFlags_ScrollX | ImGuiTableFlags_ScrollY | ImGuiTableFlags_RowBg | ImGuiTableFlags_SizingFixedFit;

std::string text_of_gauge(const Person& person, std::string_view name) {
    const auto gauge = std::ranges::find(person.gauges, name, &Gauge::name);
    return gauge != person.gauges.end() ? gauge->text : "";
}

/// From a text such as "farming 3, building 1"; empty if it is not there.
std::string level_of_skill(const Person& person, const std::string& skill) {
    const std::string skills = text_of_gauge(person, "skills");
    for (const auto part : skills | std::views::split(std::string_view(", "))) {
        if (const std::string_view entry(part); entry.starts_with(skill + " ")) {
            return std::string(entry.substr(skill.size() + 1));
        }
    }
    return "";
}

/// The names and the headings stay in view. The next column is the one after the names.
void begin_headings() {
    ImGui::TableSetupScrollFreeze(1, 1);
    ImGui::TableSetupColumn("name", ImGuiTableColumnFlags_WidthFixed, em(9));
    ImGui::TableNextRow(ImGuiTableRowFlags_Headers);
    ImGui::TableNextColumn();
}

/// A cell of a table that can be painted.
void paint_box(int id, float width, Rgba colour) {
    ImGui::PushID(id);
    ImGui::InvisibleButton("box", {width, em(row_height - 0.3F)});
    ImGui::PopID();
    ImGui::GetWindowDrawList()->AddRectFilled(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), packed(colour),
                                              em(0.15F));
}

} // namespace

void PeopleWindow::show(bool& open) {
    if (!ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
        is_painting_ = false;
        stroke_.clear();
    }
    if (begin_window("People", open, {55, 21}, {0.5F, 0.56F}) && ImGui::BeginTabBar("tabs")) {
        if (ImGui::BeginTabItem("Work")) {
            show_work();
            ImGui::EndTabItem();
        }
        const bool has_schedules =
            game_.form(game_.controls().set_schedule) != nullptr && !game_.presentation().hours.empty();
        if (has_schedules && ImGui::BeginTabItem("Schedule and area")) {
            show_schedules();
            ImGui::EndTabItem();
        }
        ImGui::EndTabBar();
    }
    ImGui::End();
    stroke_end_ = is_painting_ ? std::optional(ImGui::GetIO().MousePos) : std::nullopt;
}

/// Only the rows on the screen are asked of the world.
void PeopleWindow::show_rows(const std::function<void(const Person&)>& rest) {
    const Scene& scene = game_.scene;
    Look& look = game_.session.look;
    ImGuiListClipper rows;
    rows.Begin(static_cast<int>(std::clamp<std::int64_t>(scene.figure(FigureNames::workers), 0, max_things)),
               em(row_height));
    while (rows.Step()) {
        look.people_from = rows.DisplayStart;
        look.people = std::min(rows.DisplayEnd - rows.DisplayStart, Look::most_people);
        for (int row = 0; row < rows.DisplayEnd - rows.DisplayStart; ++row) {
            ImGui::TableNextRow(0, em(row_height));
            if (row >= std::ssize(scene.people)) {
                continue;
            }
            const Person& person = scene.people[row];
            const std::string unnamed = concat(as_title(game_.presentation().game.person), " ", person.id.number());
            ImGui::PushID(row);
            ImGui::TableNextColumn();
            ImGui::SetCursorPosY(ImGui::GetCursorPosY() + em(0.2F));
            if (choice(person.name.empty() ? unnamed : person.name, game_.session.look.selected == person.id)) {
                game_.select_worker(person.id);
                game_.show(person.cell);
            }
            rest(person);
            ImGui::PopID();
        }
    }
}

bool PeopleWindow::is_newly_painted(ThingId person, int column) {
    is_painting_ = is_painting_ || ImGui::IsItemClicked();
    // A quick hand passes several boxes between two frames.
    const ImVec2 to = ImGui::GetIO().MousePos;
    const ImVec2 from = stroke_end_.value_or(to);
    const bool is_passed =
        std::max(from.x, to.x) >= ImGui::GetItemRectMin().x && std::min(from.x, to.x) < ImGui::GetItemRectMax().x &&
        std::max(from.y, to.y) >= ImGui::GetItemRectMin().y && std::min(from.y, to.y) < ImGui::GetItemRectMax().y;
    return is_painting_ && is_passed && ImGui::IsItemVisible() && stroke_.emplace(person, column).second;
}

void PeopleWindow::give(const std::string& verb, const Person& person, Gesture gesture) {
    if (!ImGui::GetIO().KeyShift) {
        gesture.pawns = {person.id};
    }
    game_.give(verb, gesture);
}

/// The declared groups, and then each work that is in none.
std::vector<PeopleWindow::Column> PeopleWindow::columns() const {
    const Keys& works = game_.scene.welcome().works;
    const Presentation& presentation = game_.presentation();
    std::map<std::pair<int, std::string>, Column> by_place;
    for (std::size_t work = 0; work < works.size(); ++work) {
        const auto group = std::ranges::find_if(presentation.work_groups, [&](const auto& each) {
            return std::ranges::contains(each.second.works, works[work]);
        });
        Column column{works[work], {}, "", declared_for(presentation.about, works[work])};
        int place = INT32_MAX;
        if (group != presentation.work_groups.end()) {
            place = group->second.place;
            column.skill = group->second.skill;
            if (!every_work_) {
                column.name = group->first;
                column.hint = group->second.hint;
            }
        }
        by_place.try_emplace({place, column.name}, column).first->second.works.push_back(work);
    }
    return {std::from_range, by_place | std::views::values | std::views::take(most_columns)};
}

void PeopleWindow::show_work() {
    for (int priority = 1; priority <= Workforce::last_priority + 1; ++priority) {
        const int meant = priority % (Workforce::last_priority + 1);
        if (button(meant == 0 ? "Never" : to_text(meant), priority_ == meant)) {
            priority_ = meant;
        }
        ImGui::SameLine();
    }
    ImGui::Checkbox("Each work by itself", &every_work_);
    say(muted,
        "Choose a priority, and drag over the table. 1 is done first. Shift sets everyone. The small number is skill.");
    const std::vector<Column> shown = columns();
    if (!ImGui::BeginTable("work", 1 + static_cast<int>(shown.size()), people_table)) {
        return;
    }
    begin_headings();
    for (const Column& column : shown) {
        ImGui::TableNextColumn();
        ImGui::TextUnformatted(as_title(column.name).c_str());
        tooltip(column.hint);
    }
    show_rows([&](const Person& person) {
        for (int number = 0; const Column& column : shown) {
            ImGui::TableNextColumn();
            show_priority(person, column, number++);
        }
    });
    ImGui::EndTable();
}

/// A group shows the middle priority of its works.
void PeopleWindow::show_priority(const Person& person, const Column& column, int number) {
    constexpr int never = Workforce::last_priority + 1;
    std::vector<int> priorities;
    for (const std::size_t work : column.works) {
        const bool is_done = work < person.priorities.size() && person.priorities[work] != 0;
        priorities.push_back(is_done ? person.priorities[work] : never);
    }
    std::ranges::sort(priorities);
    const int priority = priorities[priorities.size() / 2];
    const float width = std::max(ImGui::CalcTextSize(as_title(column.name).c_str()).x, em(2.8F));
    const Point corner = next_corner();
    paint_box(number, width,
              Rgba::of(0x3a342b).mixed(Rgba::of(0x2f7fc0), static_cast<float>(never - priority) / never));
    text_within(corner + Point{width / 2, em(0.2F)}, width, priority == never ? "-" : to_text(priority), plain_text, 1);
    if (!column.skill.empty()) {
        text_within(corner + Point{width - em(0.5F), em(0.65F)}, width, level_of_skill(person, column.skill), gold,
                    0.7F);
    }
    if (is_newly_painted(person.id, number)) {
        for (const std::size_t work : column.works) {
            give(game_.controls().set_priority, person,
                 {.name = game_.scene.welcome().works[work], .number = priority_});
        }
    }
}

void PeopleWindow::show_schedules() {
    const auto& hours = game_.presentation().hours;
    if (hour_ == 0) {
        hour_ = hours.begin()->first.front();
    }
    for (const auto& [letter, hour] : hours) {
        ImGui::ColorButton(letter.c_str(), as_ink(Rgba::of(hour.colour)), ImGuiColorEditFlags_NoTooltip);
        ImGui::SameLine(0, 0);
        if (button(hour.label, hour_ == letter.front())) {
            hour_ = letter.front();
        }
        ImGui::SameLine();
    }
    ImGui::NewLine();
    say(muted, "Choose what an hour is for, and drag over the table. Shift gives everyone that person's day.");
    if (!ImGui::BeginTable("hours", 3, people_table)) {
        return;
    }
    begin_headings();
    ImGui::TableNextColumn();
    for (int hour = 0; hour < hours_a_day; ++hour) {
        text_within(next_corner() + Point{em(0.6F), em(0.1F)}, em(1.2F), to_text(hour), muted, 0.8F);
        ImGui::Dummy({em(1.2F), em(1)});
        ImGui::SameLine(0, em(0.1F));
    }
    show_rows([this](const Person& person) {
        ImGui::TableNextColumn();
        show_hours(person);
        ImGui::TableNextColumn();
        show_area(person);
    });
    ImGui::EndTable();
}

void PeopleWindow::show_hours(const Person& person) {
    const auto& hours = game_.presentation().hours;
    const std::string& verb = game_.controls().set_schedule;
    std::string day = text_of_gauge(person, verb);
    day.resize(hours_a_day, hours.begin()->first.front());
    bool has_changed = false;
    for (int hour = 0; hour < hours_a_day; ++hour) {
        paint_box(hour, em(1.2F), Rgba::of(declared_for(hours, std::string{day[hour]}).colour));
        has_changed = is_newly_painted(person.id, hour) || has_changed;
        // The world may not have heard of the earlier part of the stroke yet.
        if (stroke_.contains({person.id, hour})) {
            day[hour] = hour_;
        }
        ImGui::SameLine(0, em(0.1F));
    }
    if (has_changed) {
        give(verb, person, {.name = day});
    }
}

void PeopleWindow::show_area(const Person& person) {
    const OrderForm* form = game_.form(game_.controls().keep_to);
    if (form == nullptr) {
        return;
    }
    const auto has_areas = [](const OrderForm::Blank& blank) { return !blank.is_pawn && !blank.choices.empty(); };
    const auto blank = std::ranges::find_if(form->blanks, has_areas);
    if (blank == form->blanks.end()) {
        return;
    }
    std::string area = text_of_gauge(person, form->verb);
    if (area.empty()) {
        area = blank->choices.front();
    }
    ImGui::PushStyleVarY(ImGuiStyleVar_FramePadding, em(0.15F));
    if (choose("Works", area, blank->choices)) {
        give(form->verb, person, {.name = area});
    }
    ImGui::PopStyleVar();
}

} // namespace croft
