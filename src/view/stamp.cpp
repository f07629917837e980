#include <croft/view/gesture.hpp>
#include <croft/view/stamp.hpp>

namespace croft {
namespace {

/// A site stands for what is planned there.
KindId kind_meant_by(const Scene& scene, const SeenThing& thing) {
    for (const Gauge& gauge : thing.gauges) {
        if (declared_for(scene.presentation().gauges, gauge.name).effect == Presentation::Gauge::Effect::ghost) {
            return scene.content().find(gauge.text);
        }
    }
    return thing.kind;
}

} // namespace

PlanStamp::PlanStamp(const Scene& scene, Area area) {
    const OrderForm* form = find_form(scene.welcome().forms, scene.presentation().controls.stamp);
    if (form == nullptr) {
        return;
    }
    const auto can_be_planned = [&](KindId kind) {
        return kind && std::ranges::any_of(form->blanks, [&](const OrderForm::Blank& blank) {
                   return std::ranges::contains(blank.choices, scene.content()[kind].name);
               });
    };
    scene.each_over(area, [&](const SeenThing& thing, Cell cell) {
        if (const KindId kind = kind_meant_by(scene, thing); can_be_planned(kind)) {
            const Footprint footprint = thing.footprint.value_or(Footprint{Area::of(cell)});
            const Area others = pieces_.empty() ? footprint.area : area_;
            area_ = {Area::between(others.min, footprint.area.min).min,
                     Area::between(others.max, footprint.area.max).max};
            pieces_.push_back({kind, footprint});
        }
    });
    const Cell back = Cell{} - area_.min;
    for (Piece& piece : pieces_) {
        piece.footprint.area = piece.footprint.area.moved(back);
    }
    area_ = area_.moved(back);
}

void PlanStamp::turn() {
    const auto turned = [bottom = area_.max.y](Area area) {
        return Area::between({bottom - area.min.y, area.min.x}, {bottom - area.max.y, area.max.x});
    };
    for (Piece& piece : pieces_) {
        const bool is_large = piece.footprint.area.cell_count() > 1;
        piece.footprint = {turned(piece.footprint.area),
                           static_cast<std::uint8_t>(is_large ? (piece.footprint.turn + 1) % 4 : 0)};
    }
    area_ = turned(area_);
}

Keys PlanStamp::orders(const Scene& scene, Cell corner) const {
    const OrderForm* form = find_form(scene.welcome().forms, scene.presentation().controls.stamp);
    if (form == nullptr) {
        return {};
    }
    Keys orders;
    std::map<KindId, std::vector<Cell>> small;
    for (const auto& [kind, footprint] : pieces_) {
        const Area area = footprint.area.moved(corner);
        if (area != area.clipped(scene.welcome().size.area())) {
            continue;
        }
        if (area.cell_count() == 1) {
            small[kind].push_back(area.min);
        } else {
            orders.push_back(
                Gesture{.cell = area.min, .kind = scene.content()[kind].name, .number = footprint.turn}.as_order(
                    *form));
        }
    }
    for (auto& [kind, cells] : small) {
        for (const Area area : areas_of(std::move(cells))) {
            orders.push_back(Gesture{.kind = scene.content()[kind].name, .area = area}.as_order(*form));
        }
    }
    return orders;
}

} // namespace croft
