#include "placing.hpp"

namespace croft {
namespace {

constexpr std::int64_t most_ghosts = 4000;

bool is_on_rim(Area area, Cell cell) {
    return !area.grown(-1).contains(cell);
}

} // namespace

std::optional<Placing::Drag> Placing::follow_mouse(Span span) {
    if (!dragged_from_ && !game_.session.look.cursor) {
        return std::nullopt;
    }
    const ImVec2 mouse = ImGui::GetIO().MousePos;
    const Camera& camera = game_.camera;
    const Cell under =
        camera.to_map({std::clamp(mouse.x, 0.F, camera.screen.x), std::clamp(mouse.y, 0.F, camera.screen.y)}).cell();
    if (ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
        dragged_from_ = under;
    }
    const Cell from = span == Span::area ? dragged_from_.value_or(under) : under;
    const Drag drag{Area::between(from, under).clipped(game_.scene.welcome().size.area()),
                    dragged_from_ && !ImGui::IsMouseDown(ImGuiMouseButton_Left)};
    if (drag.is_released) {
        dragged_from_.reset();
    }
    return drag.area.empty() ? std::nullopt : std::optional(drag);
}

void Placing::place(const OrderDraft& draft) {
    // A large thing is placed one at a time, by its top left cell.
    const bool drags = draft.gesture()->type == OrderForm::Blank::Type::area && !draft.footprint_at({});
    const auto drag = follow_mouse(drags ? Span::area : Span::cell);
    if (!drag) {
        return;
    }
    preview(draft, drag->area);
    if (drag->is_released) {
        const std::vector<Area> parts = parts_of(draft, drag->area);
        Keys orders;
        for (const Area part : parts) {
            orders.push_back(draft.as_order(part));
        }
        game_.give_together(draft.form().verb, parts, orders);
    }
}

std::optional<PlanStamp> Placing::copy() {
    const auto drag = follow_mouse(Span::area);
    if (!drag) {
        return std::nullopt;
    }
    game_.painter.frame(drag->area, 2 / game_.camera.zoom, Rgba::hue(1));
    return drag->is_released ? std::optional(PlanStamp(game_.scene, drag->area)) : std::nullopt;
}

void Placing::stamp(const PlanStamp& plan) {
    const auto drag = follow_mouse(Span::cell);
    if (!drag) {
        return;
    }
    const Cell corner = drag->area.min;
    std::vector<Area> covered;
    for (const auto& [kind, footprint] : plan.pieces()) {
        covered.push_back(footprint.area.moved(corner));
        paint_ghost(kind, {covered.back(), footprint.turn});
    }
    if (drag->is_released) {
        game_.give_together(game_.controls().stamp, covered, plan.orders(game_.scene, corner));
    }
}

/// Barriers go round the edge of an area, unless Shift is held.
std::vector<Area> Placing::parts_of(const OrderDraft& draft, Area area) const {
    const KindId kind = draft.kind();
    if (!kind || game_.scene.content()[kind].cover.barrier != Barrier::wall || area.grown(-1).empty() ||
        draft.form().sandbox || ImGui::GetIO().KeyShift) {
        return {area};
    }
    const Area inner = area.grown(-1);
    return {{area.min, {area.max.x, area.min.y}},
            {{area.min.x, area.max.y}, area.max},
            {{area.min.x, inner.min.y}, {area.min.x, inner.max.y}},
            {{area.max.x, inner.min.y}, {area.max.x, inner.max.y}}};
}

void Placing::paint_ghost(KindId kind, Footprint footprint) {
    game_.painter.fill(footprint.area, Rgba::hue(1, 0.35F));
    if (kind) {
        game_.painter.ghost(kind, footprint, Rgba::of(0xffffff, 0.6F));
    }
}

std::int64_t Placing::paint_ghosts(const OrderDraft& draft, Area area) {
    const Preview& answer = game_.scene.preview;
    const KindId kind = draft.kind();
    if (const auto footprint = draft.footprint_at(area.min)) {
        if (answer.cells != 0) {
            paint_ghost(kind, *footprint);
        }
        return answer.cells;
    }
    if (area.cell_count() > most_ghosts || answer.cells == 0) {
        return answer.cells;
    }
    const bool hollow = parts_of(draft, area).size() > 1;
    std::int64_t cells = 0;
    area.each([&](Cell cell) {
        if ((!hollow || is_on_rim(area, cell)) && !std::ranges::binary_search(answer.passed, cell)) {
            paint_ghost(kind, {Area::of(cell)});
            ++cells;
        }
    });
    return cells;
}

void Placing::show_costs(std::int64_t cells) const {
    const Scene& scene = game_.scene;
    for (const Amount cost : scene.preview.cost) {
        if (cost.kind.index >= scene.content().kinds().size()) {
            continue;
        }
        const std::string& name = scene.content()[cost.kind].name;
        const std::int64_t needed = cost.count * cells / scene.preview.cells;
        const std::int64_t had = scene.figure("counts " + name);
        const std::string takes = "Takes " + phrase_for_players(game_.presentation(), concat(needed, " ", name));
        if (had < needed) {
            ImGui::TextColored(amber, "%s", concat(takes, "; you have ", had).c_str());
        } else {
            ImGui::TextColored(muted, "%s", takes.c_str());
        }
    }
}

void Placing::preview(const OrderDraft& draft, Area area) {
    game_.session.look.preview = concat("{ ", draft.as_order(area), " }");
    const Preview& answer = game_.scene.preview;
    const auto footprint = draft.footprint_at(area.min);
    const Area covered = footprint ? footprint->area : area;
    game_.painter.frame(covered, 2 / game_.camera.zoom, {});
    const std::int64_t cells = paint_ghosts(draft, area);
    if (!ImGui::BeginTooltip()) {
        return;
    }
    std::string size =
        concat(label_of_tool(game_.presentation(), draft.form().verb), ": ", covered.width(), " by ", covered.height());
    if (answer.cells >= 0 && !footprint) {
        size += ", " + counted(cells, "cell");
    }
    ImGui::TextUnformatted(size.c_str());
    if (answer.cells > 0) {
        show_costs(cells);
    }
    if (answer.cells >= 0 && !answer.objection.empty()) {
        const std::string objection = phrase_for_players(game_.presentation(), answer.objection);
        ImGui::TextColored(amber, "%s", concat(answer.cells > 0 ? "Note: " : "Not here: ", objection).c_str());
    }
    ImGui::EndTooltip();
}

} // namespace croft
