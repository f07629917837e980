#include "game.hpp"

#include <imgui_stdlib.h>

namespace croft {
namespace {

using Type = OrderForm::Blank::Type;

constexpr std::int64_t most_ghosts = 4000;

bool is_on_rim(Area area, Cell cell) {
    return !area.grown(-1).contains(cell);
}

/// What a letter of a map's rows stands for, or else the name itself.
std::string meaning_of(const std::string& name, const Content& content) {
    const auto meaning = name.size() == 1 ? content.lettered(name[0]) : Content::Lettered{};
    if (meaning.kind) {
        return content[meaning.kind].name;
    }
    return meaning.terrain ? content[meaning.terrain].name : name;
}

} // namespace

const OrderForm::Blank* Toolbar::Tool::gesture() const {
    const auto found = std::ranges::find_if(form.blanks, [](const OrderForm::Blank& blank) {
        return (blank.type == Type::area || blank.type == Type::cell) && (!blank.optional || blank.name == "area");
    });
    return found != form.blanks.end() ? &*found : nullptr;
}

std::optional<std::size_t> Toolbar::Tool::turn_blank() const {
    for (std::size_t i = 0; i < form.blanks.size(); ++i) {
        if (form.blanks[i].type == Type::number && form.blanks[i].name == "turn" &&
            std::ranges::contains(form.blanks, Type::kind, &OrderForm::Blank::type)) {
            return i;
        }
    }
    return std::nullopt;
}

Toolbar::Toolbar(Game& game) : game_(game) {
    const Presentation& presentation = game.scene.presentation();
    for (const OrderForm& form : game.scene.welcome().forms) {
        if (form.hidden) {
            continue;
        }
        Tool& tool = tools_.emplace_back(form);
        for (const OrderForm::Blank& blank : form.blanks) {
            Answer& answer = tool.answers.emplace_back(Answer{.number = blank.optional ? 10 : blank.usual});
            if (!blank.choices.empty()) {
                const auto usual = std::ranges::find_first_of(blank.choices, presentation.usual_choices);
                answer.text = usual != blank.choices.end() ? *usual : blank.choices.front();
            }
        }
        if (const auto turn = tool.turn_blank()) {
            tool.answers[*turn].number = 0;
        }
    }
    std::ranges::stable_sort(tools_, {}, [&](const Tool& tool) {
        const std::size_t place = presentation.tool_keys.find(folded(std::string{tool.form.key}));
        return std::tuple(tool.form.sandbox, tool.form.key != 0 ? place : std::string::npos, tool.form.key == 0,
                          tool.needs_group());
    });
}

void Toolbar::show() {
    const float width = std::min(ImGui::GetIO().DisplaySize.x / em(1) - 33, 46.F);
    begin_panel("toolbar", {0.5F, 1}, {0.5F, 0.5F}, std::max(width, 14.F));
    const bool turns = active_ != nullptr && active_->turn_blank() && footprint_at(*active_, {});
    if (active_ != nullptr) {
        show_options(*active_);
        ImGui::Separator();
    }
    for (bool first = true; Tool& tool : tools_) {
        if ((tool.form.sandbox && !sandbox) || (tool.needs_group() && game_.group.empty())) {
            if (active_ == &tool) {
                put_down();
            }
            continue;
        }
        const std::string label = as_title(tool.form.verb);
        if (!std::exchange(first, false)) {
            flow(ImGui::CalcTextSize(label.c_str()).x + em(1));
        }
        const bool keyed = tool.form.key >= 'A' && tool.form.key <= 'Z' && (!turns || tool.form.key != 'R');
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
    say(muted,
        concat(tool.form.hint.empty() ? as_title(tool.form.verb) : tool.form.hint, ". Right-click or Esc to stop."));
    for (std::size_t i = 0; i < tool.answers.size(); ++i) {
        ImGui::PushID(static_cast<int>(i));
        if (i != tool.turn_blank()) {
            if (&tool.form.blanks[i] != pawn_blank(tool.form)) {
                show_blank(tool.form.blanks[i], tool.answers[i]);
            }
        } else if (footprint_at(tool, {}) && (button("Turn  [R]") || pressed(ImGuiKey_R))) {
            tool.answers[i].number = (tool.answers[i].number + 1) % 4;
        }
        ImGui::PopID();
    }
    if (tool.gesture() == nullptr && button("Give the order", true)) {
        game_.session.order(order_for(tool, {}));
    }
}

void Toolbar::show_blank(const OrderForm::Blank& blank, Answer& answer) {
    const std::string label = as_title(blank.name);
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
        if (ImGui::InputInt(label.c_str(), &answer.number)) {
            answer.given = true;
        }
    } else if (blank.type == Type::name && !blank.choices.empty()) {
        show_names(blank, answer);
    } else if ((blank.type == Type::name || blank.type == Type::label) && !blank.optional) {
        ImGui::SetNextItemWidth(em(12));
        ImGui::InputText(label.c_str(), &answer.text);
    }
}

void Toolbar::show_names(const OrderForm::Blank& blank, Answer& answer) {
    for (const std::string& name : blank.choices) {
        if (button(as_title(meaning_of(name, game_.scene.content())), answer.text == name)) {
            answer.text = name;
        }
        flow(em(6));
    }
    ImGui::NewLine();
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
        if (kind) {
            game_.icon(kind, side);
        } else {
            ImGui::Dummy({side, side});
        }
        if (ImGui::IsItemClicked()) {
            answer.text = name;
            if (chosen) {
                answer.kinds.erase(name);
            } else {
                answer.kinds.insert(name);
            }
        }
        tooltip(as_title(name));
        flow(side);
    }
    const std::string some = answer.kinds.empty() ? "everything" : counted(std::ssize(answer.kinds), "kind");
    ImGui::TextUnformatted((several ? concat(as_title(blank.name), " ", some) : as_title(answer.text)).c_str());
}

std::string Toolbar::order_for(const Tool& tool, Area area) const {
    std::string keys = "do = " + toml_text(tool.form.verb);
    for (std::size_t i = 0; i < tool.answers.size(); ++i) {
        const OrderForm::Blank& blank = tool.form.blanks[i];
        const Answer& answer = tool.answers[i];
        std::string value;
        if (&blank == tool.gesture()) {
            value = blank.type == Type::area ? to_text(area) : to_text(area.min);
        } else if (&blank == pawn_blank(tool.form) && !game_.group.empty()) {
            value = pawns_as_toml(blank, game_.group);
        } else if (i == tool.turn_blank()) {
            value = footprint_at(tool, {}) ? to_text(answer.number) : "";
        } else if (blank.type == Type::kinds && !answer.kinds.empty()) {
            value = "[";
            for (const std::string& kind : answer.kinds) {
                value += toml_text(kind) + ",";
            }
            value += "]";
        } else if (blank.type == Type::number && (answer.given || !blank.optional)) {
            value = to_text(answer.number);
        } else if (blank.type == Type::flag && answer.given) {
            value = "true";
        } else if (blank.type == Type::kind ||
                   ((blank.type == Type::name || blank.type == Type::label) && !answer.text.empty())) {
            value = toml_text(answer.text);
        }
        if (!value.empty()) {
            keys += concat(", ", toml_text(blank.name), " = ", value);
        }
    }
    return keys;
}

KindId Toolbar::kind_of(const Tool& tool) const {
    const auto blank = std::ranges::find(tool.form.blanks, Type::kind, &OrderForm::Blank::type);
    return blank != tool.form.blanks.end()
               ? game_.scene.content().find(tool.answers[blank - tool.form.blanks.begin()].text)
               : KindId{};
}

std::optional<Footprint> Toolbar::footprint_at(const Tool& tool, Cell cell) const {
    const KindId kind = kind_of(tool);
    if (!kind || !game_.scene.content()[kind].is_large()) {
        return std::nullopt;
    }
    const auto blank = tool.turn_blank();
    const int turn = blank ? tool.answers[*blank].number : 0;
    Size size = game_.scene.content()[kind].size;
    if (turn % 2 != 0) {
        std::swap(size.width, size.height);
    }
    return Footprint{size.area().moved(cell), static_cast<std::uint8_t>(turn)};
}

/// Barriers go round the edge of an area, unless Shift is held.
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
        if (!dragged_from_) {
            put_down();
        }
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
    if (ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
        dragged_from_ = under;
    }
    // A large thing is placed one at a time, by its top left cell.
    const bool drags = active_->gesture()->type == Type::area && !footprint_at(*active_, under);
    const Area area =
        Area::between(drags ? dragged_from_.value_or(under) : under, under).clipped(game_.scene.welcome().size.area());
    const bool released = dragged_from_ && !ImGui::IsMouseDown(ImGuiMouseButton_Left);
    if (released) {
        dragged_from_.reset();
    }
    if (area.empty()) {
        return true;
    }
    preview(*active_, area);
    if (released) {
        for (const Area part : parts_of(*active_, area)) {
            game_.session.order(order_for(*active_, part));
        }
    }
    return true;
}

std::int64_t Toolbar::paint_ghosts(const Tool& tool, Area area) {
    const Preview& answer = game_.scene.preview;
    const KindId kind = kind_of(tool);
    const auto paint = [&](Footprint footprint) {
        game_.painter.fill(footprint.area, Rgba::hue(1, 0.35F));
        if (kind) {
            game_.painter.ghost(kind, footprint, Rgba::of(0xffffff, 0.6F));
        }
    };
    if (const auto footprint = footprint_at(tool, area.min)) {
        if (answer.cells != 0) {
            paint(*footprint);
        }
        return answer.cells;
    }
    if (area.cell_count() > most_ghosts || answer.cells == 0) {
        return answer.cells;
    }
    const bool hollow = parts_of(tool, area).size() > 1;
    std::int64_t cells = 0;
    area.each([&](Cell cell) {
        if ((!hollow || is_on_rim(area, cell)) && !std::ranges::binary_search(answer.passed, cell)) {
            paint({Area::of(cell)});
            ++cells;
        }
    });
    return cells;
}

void Toolbar::show_costs(std::int64_t cells) const {
    const Scene& scene = game_.scene;
    for (const Amount cost : scene.preview.cost) {
        if (cost.kind.index >= scene.content().kinds().size()) {
            continue;
        }
        const std::string& name = scene.content()[cost.kind].name;
        const std::int64_t needed = cost.count * cells / scene.preview.cells;
        const std::int64_t had = scene.figure("counts " + name);
        const std::string takes = concat("Takes ", needed, " ", in_words(name));
        if (had < needed) {
            ImGui::TextColored(amber, "%s", concat(takes, "; you have ", had).c_str());
        } else {
            ImGui::TextColored(muted, "%s", takes.c_str());
        }
    }
}

void Toolbar::preview(const Tool& tool, Area area) {
    game_.session.look.preview = concat("{ ", order_for(tool, area), " }");
    const Preview& answer = game_.scene.preview;
    const auto footprint = footprint_at(tool, area.min);
    const Area covered = footprint ? footprint->area : area;
    game_.painter.frame(covered, 2 / game_.camera.zoom, {});
    const std::int64_t cells = paint_ghosts(tool, area);
    if (!ImGui::BeginTooltip()) {
        return;
    }
    std::string size = concat(as_title(tool.form.verb), ": ", covered.width(), " by ", covered.height());
    if (answer.cells >= 0 && !footprint) {
        size += ", " + counted(cells, "cell");
    }
    ImGui::TextUnformatted(size.c_str());
    if (answer.cells > 0) {
        show_costs(cells);
        if (!answer.objection.empty()) {
            ImGui::TextColored(amber, "%s", concat("Note: ", answer.objection).c_str());
        }
    } else if (answer.cells == 0 && !answer.objection.empty()) {
        ImGui::TextColored(amber, "%s", concat("Not here: ", answer.objection).c_str());
    }
    ImGui::EndTooltip();
}

} // namespace croft
