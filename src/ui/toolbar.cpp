#include "game.hpp"

#include <imgui_stdlib.h>

namespace croft {
namespace {

using Type = OrderForm::Blank::Type;

constexpr std::int64_t most_ghosts = 4000;
/// Orders with these keys come first, in this order.
constexpr std::string_view key_order = "CMZBFKHGX";

bool is_on_rim(Area area, Cell cell) {
    return !area.grown(-1).contains(cell);
}

} // namespace

const OrderForm::Blank* Toolbar::Tool::gesture() const {
    const auto found = std::ranges::find_if(form.blanks, [](const OrderForm::Blank& blank) {
        return (blank.type == Type::area || blank.type == Type::cell) && (!blank.optional || blank.name == "area");
    });
    return found != form.blanks.end() ? &*found : nullptr;
}

bool Toolbar::Tool::needs_group() const {
    return std::ranges::contains(form.blanks, "who", &OrderForm::Blank::name);
}

Toolbar::Toolbar(Game& game) : game_(game) {
    for (const OrderForm& form : game.scene.welcome().forms) {
        Tool& tool = tools_.emplace_back(form);
        for (const OrderForm::Blank& blank : form.blanks) {
            // What is most often wanted, where it is on offer.
            const auto usual = std::ranges::find_if(blank.choices, [](const std::string& name) {
                return name == "wall" || name == "wheat_plant" || name == "meal" || name == "#";
            });
            const std::string first = blank.choices.empty() ? "" : blank.choices.front();
            tool.answers.push_back(
                {.text = usual != blank.choices.end() ? *usual : first, .number = blank.optional ? 10 : blank.usual});
        }
    }
    std::erase_if(tools_, [](const Tool& tool) { return tool.form.hidden; });
    std::ranges::stable_sort(tools_, {}, [](const Tool& tool) {
        return std::tuple(tool.form.sandbox, key_order.find(tool.form.key), tool.needs_group());
    });
}

void Toolbar::show() {
    const float width = std::min(ImGui::GetIO().DisplaySize.x / em(1) - 33, 46.F);
    begin_panel("toolbar", {0.5F, 1}, {0.5F, 0.5F}, std::max(width, 14.F));
    if (active_ != nullptr) {
        show_options(*active_);
        ImGui::Separator();
    }
    for (bool first = true; Tool& tool : tools_) {
        if ((tool.form.sandbox && !sandbox) || (tool.needs_group() && game_.group.empty())) {
            active_ = active_ == &tool ? nullptr : active_;
            continue;
        }
        const std::string label = in_words(tool.form.verb, true);
        if (!std::exchange(first, false)) {
            flow(ImGui::CalcTextSize(label.c_str()).x + em(1));
        }
        const bool keyed = tool.form.key >= 'A' && tool.form.key <= 'Z';
        if (button(label, active_ == &tool) ||
            (keyed && pressed(static_cast<ImGuiKey>(ImGuiKey_A + tool.form.key - 'A')))) {
            active_ = active_ == &tool ? nullptr : &tool;
            dragged_from_.reset();
        }
        tooltip(concat(tool.form.hint.empty() ? label : tool.form.hint,
                       keyed ? concat("  [", std::string{tool.form.key}, "]") : ""));
    }
    ImGui::End();
}

void Toolbar::show_options(Tool& tool) {
    say(muted, concat(tool.form.hint.empty() ? in_words(tool.form.verb, true) : tool.form.hint,
                      ". Right-click or Esc to stop."));
    for (std::size_t i = 0; i < tool.answers.size(); ++i) {
        const OrderForm::Blank& blank = tool.form.blanks[i];
        Answer& answer = tool.answers[i];
        const std::string label = in_words(blank.name, true);
        ImGui::PushID(static_cast<int>(i));
        if (blank.type == Type::kind || blank.type == Type::kinds) {
            show_kinds(blank, answer);
        } else if (blank.type == Type::flag) {
            ImGui::Checkbox(label.c_str(), &answer.given);
        } else if (blank.type == Type::number) {
            if (blank.optional) {
                ImGui::Checkbox("##given", &answer.given);
                ImGui::SameLine();
            }
            ImGui::SetNextItemWidth(em(8));
            answer.given = ImGui::InputInt(label.c_str(), &answer.number) || answer.given;
        } else if (blank.type == Type::name && !blank.choices.empty()) {
            for (const std::string& each : blank.choices) {
                const auto meaning = each.size() == 1 ? game_.scene.content().lettered(each[0]) : Content::Lettered{};
                const std::string lettered = meaning.terrain ? game_.scene.content()[meaning.terrain].name : each;
                answer.text = button(in_words(meaning.kind ? game_.scene.content()[meaning.kind].name : lettered, true),
                                     answer.text == each)
                                  ? each
                                  : answer.text;
                flow(em(6));
            }
            ImGui::NewLine();
        } else if ((blank.type == Type::name || blank.type == Type::label) && blank.name != "who" && !blank.optional) {
            ImGui::SetNextItemWidth(em(12));
            ImGui::InputText(label.c_str(), &answer.text);
        }
        ImGui::PopID();
    }
    if (tool.gesture() == nullptr && button("Give the order", true)) {
        game_.session.order(order_for(tool, {}));
    }
}

void Toolbar::show_kinds(const OrderForm::Blank& blank, Answer& answer) {
    const bool several = blank.type == Type::kinds;
    const float side = em(blank.choices.size() > 12 ? 1.9F : 2.6F);
    for (const std::string& name : blank.choices) {
        const KindId kind = game_.scene.content().find(name);
        const bool chosen = several ? answer.kinds.contains(name) : answer.text == name;
        const ImVec2 at = ImGui::GetCursorScreenPos();
        ImGui::GetWindowDrawList()->AddRectFilled(at, {at.x + side, at.y + side},
                                                  ImGui::GetColorU32(chosen ? ImGuiCol_ButtonActive : ImGuiCol_Button),
                                                  em(0.25F));
        kind ? game_.icon(kind, side) : ImGui::Dummy({side, side});
        if (ImGui::IsItemClicked()) {
            answer.text = name;
            chosen ? void(answer.kinds.erase(name)) : void(answer.kinds.insert(name));
        }
        tooltip(in_words(name, true));
        flow(side);
    }
    const std::string some = answer.kinds.empty() ? "everything" : counted(std::ssize(answer.kinds), "kind");
    ImGui::TextUnformatted(
        (several ? concat(in_words(blank.name, true), " ", some) : in_words(answer.text, true)).c_str());
}

std::string Toolbar::order_for(const Tool& tool, Area area) const {
    std::string keys = "do = " + toml_text(tool.form.verb);
    const auto list = [](const auto& items, const auto& text) {
        return std::ranges::fold_left(
                   items, std::string("["),
                   [&](const std::string& all, const auto& item) { return concat(all, text(item), ","); }) +
               "]";
    };
    for (std::size_t i = 0; i < tool.answers.size(); ++i) {
        const OrderForm::Blank& blank = tool.form.blanks[i];
        const Answer& answer = tool.answers[i];
        std::string value;
        if (&blank == tool.gesture()) {
            value = blank.type == Type::area ? to_text(area) : to_text(area.min);
        } else if (blank.name == "who" && !game_.group.empty()) {
            value = blank.type == Type::names ? list(game_.group, who) : who(game_.group.front());
        } else if (blank.type == Type::kinds && !answer.kinds.empty()) {
            value = list(answer.kinds, toml_text);
        } else if (blank.type == Type::number && (answer.given || !blank.optional)) {
            value = to_text(answer.number);
        } else if (blank.type == Type::flag && answer.given) {
            value = "true";
        } else if (blank.type == Type::kind ||
                   ((blank.type == Type::name || blank.type == Type::label) && !answer.text.empty())) {
            value = toml_text(answer.text);
        }
        keys += value.empty() ? "" : concat(", ", toml_text(blank.name), " = ", value);
    }
    return keys;
}

KindId Toolbar::kind_of(const Tool& tool) const {
    const auto blank = std::ranges::find(tool.form.blanks, Type::kind, &OrderForm::Blank::type);
    return blank != tool.form.blanks.end()
               ? game_.scene.content().find(tool.answers[blank - tool.form.blanks.begin()].text)
               : KindId{};
}

/// Walls go round the edge of an area, unless Shift is held.
std::vector<Area> Toolbar::parts_of(const Tool& tool, Area area) const {
    const KindId kind = kind_of(tool);
    if (!kind || game_.scene.content()[kind].cover.barrier != Barrier::wall || area.grown(-1).empty() ||
        tool.form.sandbox || ImGui::GetIO().KeyShift) {
        return {area};
    }
    const Area inner = area.grown(-1);
    return {{area.min, {area.max.x, area.min.y}},
            {{area.min.x, area.max.y}, area.max},
            {{area.min.x, inner.min.y}, {area.min.x, inner.max.y}},
            {{area.max.x, inner.min.y}, {area.max.x, inner.max.y}}};
}

bool Toolbar::work() {
    if (active_ == nullptr || active_->gesture() == nullptr) {
        return false;
    }
    if (ImGui::IsMouseClicked(ImGuiMouseButton_Right)) {
        active_ = dragged_from_ ? active_ : nullptr;
        dragged_from_.reset();
        return true;
    }
    const ImVec2 mouse = ImGui::GetIO().MousePos;
    if (!dragged_from_ && !game_.session.look.cursor) {
        return true;
    }
    const Cell under =
        game_.camera
            .to_map({std::clamp(mouse.x, 0.F, game_.camera.screen.x), std::clamp(mouse.y, 0.F, game_.camera.screen.y)})
            .cell();
    dragged_from_ = ImGui::IsMouseClicked(ImGuiMouseButton_Left) ? under : dragged_from_;
    const Area area =
        Area::between(active_->gesture()->type == Type::area ? dragged_from_.value_or(under) : under, under)
            .clipped(game_.scene.welcome().size.area());
    if (!area.empty()) {
        preview(*active_, area);
    }
    if (dragged_from_ && !ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
        for (const Area part : area.empty() ? std::vector<Area>{} : parts_of(*active_, area)) {
            game_.session.order(order_for(*active_, part));
        }
        dragged_from_.reset();
    }
    return true;
}

void Toolbar::preview(const Tool& tool, Area area) {
    game_.session.look.preview = concat("{ ", order_for(tool, area), " }");
    const Preview& answer = game_.scene.preview;
    const bool hollow = parts_of(tool, area).size() > 1;
    const KindId kind = kind_of(tool);
    std::int64_t cells = 0;
    game_.painter.frame(area, 2 / game_.camera.zoom, {});
    (area.cell_count() <= most_ghosts ? area : Look{}.area).each([&](Cell cell) {
        if ((!hollow || is_on_rim(area, cell)) &&
            (answer.cells < 0 || (answer.cells > 0 && !std::ranges::binary_search(answer.passed, cell)))) {
            game_.painter.fill(Area::of(cell), Rgba::hue(1, 0.35F));
            kind ? game_.painter.ghost(kind, cell, Rgba::of(0xffffff, 0.6F)) : void();
            ++cells;
        }
    });
    cells = area.cell_count() <= most_ghosts ? cells : answer.cells;
    if (!ImGui::BeginTooltip()) {
        return;
    }
    ImGui::TextUnformatted(concat(in_words(tool.form.verb, true), ": ", area.width(), " by ", area.height(),
                                  answer.cells >= 0 ? ", " + counted(cells, "cell") : "")
                               .c_str());
    for (const Amount cost : answer.cells > 0 ? std::span(answer.cost) : std::span<const Amount>{}) {
        const std::string name =
            cost.kind.index < game_.scene.content().kinds().size() ? game_.scene.content()[cost.kind].name : "";
        const std::int64_t needed = cost.count * cells / answer.cells;
        const std::int64_t had = game_.scene.figure("counts " + name);
        ImGui::TextColored(
            had < needed ? amber : muted, "%s",
            concat("Takes ", needed, " ", in_words(name), had < needed ? concat("; the colony has ", had) : "")
                .c_str());
    }
    if (answer.cells == 0 && !answer.objection.empty()) {
        ImGui::TextColored(amber, "%s", concat("Not here: ", answer.objection).c_str());
    }
    ImGui::EndTooltip();
}

} // namespace croft
