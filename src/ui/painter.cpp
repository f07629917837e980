// The ground, the things on it, and the weather. Creatures are in painter_creatures.cpp, and signs in
// painter_signs.cpp.
#include <croft/ui/painter.hpp>

namespace croft {
namespace {

constexpr float least_detailed_zoom = 5;
constexpr int most_lights = 256;
constexpr int light_radius = 7;
constexpr std::size_t items_shown = 3;
constexpr std::array three{0.F, 1.F, 2.F};

/// From 0 to 1, and always the same.
float chance_of(Cell cell, std::uint64_t purpose) {
    return static_cast<float>(scramble(pack(cell) + (purpose << 32)) % 1024) / 1024;
}

} // namespace

Area Camera::wanted(Size size) const {
    const Area seen = visible().grown(3);
    const Area area = Area{chunk_corner(seen.min), chunk_area(seen.max).max}.clipped(size.area());
    const bool detailed = area.cell_count() <= Look::most_cells && (zoom >= least_detailed_zoom || area == size.area());
    return detailed && !area.empty() ? area : Look{}.area;
}

Painter::Painter(const Scene& scene)
    : scene_(scene), atlas_(scene.content()),
      parts_{atlas_["square"], atlas_["disc"],   atlas_["flame"], atlas_["tunic"], atlas_["head"],
             atlas_["hair"],   atlas_["sprout"], atlas_["tool"],  atlas_["lock"]},
      stockpile_(scene.mark("stockpile")), plot_(scene.mark("plot")), tilled_(scene.mark("tilled")) {
    for (const std::string& mark : scene.welcome().marks) {
        mark_signs_.push_back(mark == "stockpile" || mark == "plot"
                                  ? std::nullopt
                                  : atlas_.find("mark " + mark).or_else([&] { return atlas_.find("blob"); }));
    }
    for (const std::string& action : scene.welcome().actions) {
        action_signs_.push_back(atlas_.find("do " + action));
    }
    for (const Kind& kind : scene.content().kinds()) {
        hearths_.push_back(kind.key("hearth") != nullptr);
        crops_.push_back(kind.key("wet") != nullptr);
    }
}

Rgba Painter::colour_of_pixel(std::uint16_t pixel) const {
    if (pixel == Overview::unknown) {
        return Rgba::of(0x1b1f1c);
    }
    return Rgba::of(pixel < Patch::first_kind ? scene_.content().terrains()[pixel].colour
                                              : scene_.content().kinds()[pixel - Patch::first_kind].colour);
}

const Drawing& Painter::paint(const Camera& camera, float seconds) {
    seconds_ = seconds;
    lights_ = 0;
    const Area area = drawing_.area = camera.visible().grown(2).clipped(scene_.area());
    drawing_.ambient = Rgba{}
                           .mixed(Rgba::of(0xaab6c4), scene_.figure("level rain") != 0 ? 0.6F : 0)
                           .mixed(Rgba::of(0x55618f), static_cast<float>(scene_.figure("level dark")) / 100);
    drawing_.frost = static_cast<float>(scene_.figure("level frost")) / 100;
    drawing_.ground.assign(area.cell_count(), {0, 0, 0, 0});
    drawing_.light.assign(area.cell_count(), drawing_.ambient);
    drawing_.lit.clear();
    drawing_.signs.clear();
    for (const auto pass : {&Painter::paint_ground, &Painter::paint_things, &Painter::paint_marks}) {
        area.each([&](Cell cell) {
            if (const SeenCell* seen = scene_.at(cell)) {
                (this->*pass)(cell, *seen);
            }
        });
    }
    for (const SeenCreature& creature : scene_.creatures()) {
        if (area.contains(creature.cell)) {
            paint_creature(creature);
        }
    }
    for (const auto& [cell, kind] :
         area.empty() ? std::span(scene_.dots) : std::span<const std::pair<Cell, KindId>>{}) {
        put(drawing_.signs, parts_.disc, Point::of(cell), 7 / camera.zoom, Rgba::of(0x241c1a));
        put(drawing_.signs, parts_.disc, Point::of(cell), 5 / camera.zoom,
            Rgba::hue(scene_.content()[kind].works ? 0 : 6));
    }
    paint_rain(camera);
    return drawing_;
}

void Painter::put_kind(KindId kind, Point centre, float size, Rgba tint, float angle) {
    const Atlas::Entry entry = atlas_.of(kind);
    put(drawing_.lit, entry.slot, centre, size,
        entry.tinted ? Rgba::of(scene_.content()[kind].colour).mixed(tint, tint.r == 255 ? 0 : 0.5F) : tint, angle);
}

void Painter::paint_ground(Cell cell, const SeenCell& seen) {
    const TerrainKind& terrain = scene_.content()[seen.terrain];
    Rgba colour = Rgba::of(terrain.colour);
    colour = seen.indoors ? colour.mixed(Rgba::of(0x9c8560), 0.65F) : colour;
    colour = (seen.marks & plot_) != 0 ? colour.mixed(Rgba::of(0x7a5a36), 0.35F) : colour;
    colour = (seen.marks & tilled_) != 0 ? Rgba::of(0x73502e) : colour;
    if (const auto slot = atlas_.of(seen.terrain)) {
        put(drawing_.lit, *slot, Point::of(cell), 1, {}, std::floor(chance_of(cell, 1) * 4) * 1.5708F);
    }
    for (const SeenThing& thing : seen.things) {
        const Kind& kind = scene_.content()[thing.kind];
        if (kind.form == Form::floor && thing.gauge("growth") != nullptr) {
            const auto grown = static_cast<float>(scene_.value_or(thing, "growth", 100)) / 100;
            colour = colour.mixed(Rgba::of(kind.colour), 0.3F * grown);
            put_kind(thing.kind, Point::of(cell), (0.5F + 0.6F * grown) * (chance_of(cell, 2) < 0.5F ? -1.F : 1.F));
        } else if (kind.form == Form::floor) {
            put_kind(thing.kind, Point::of(cell), 1);
        }
    }
    if ((seen.marks & tilled_) != 0) {
        put(drawing_.lit, *mark_signs_[std::countr_zero(tilled_)], Point::of(cell), 1, Rgba::of(0xffffff, 0.6F));
    }
    if ((seen.marks & stockpile_) != 0) {
        put(drawing_.lit, parts_.square, Point::of(cell), 1, Rgba::of(0xf4e6b8, 0.28F));
    }
    colour.a = (terrain.terrain.ways & bit(Way::swimmer)) != 0 ? 200 : 255;
    const Cell place = cell - drawing_.area.min;
    drawing_.ground[static_cast<std::size_t>(place.y) * drawing_.area.width() + place.x] = colour;
}

unsigned Painter::joins_at(Cell cell) const {
    unsigned joins = 0;
    for (std::size_t side = 0; side < sides.size(); ++side) {
        const SeenCell* beside = scene_.at(cell + sides[side]);
        joins |= beside != nullptr && beside->barrier != Barrier::none ? 1U << side : 0;
    }
    return joins;
}

void Painter::paint_things(Cell cell, const SeenCell& seen) {
    bool burns = false;
    for (const SeenThing& thing : seen.things) {
        burns = burns || thing.gauge("burning") != nullptr;
        if (scene_.content()[thing.kind].form == Form::fixture) {
            paint_fixture(cell, seen, thing);
        } else if (const Gauge* plan = thing.gauge("plan")) {
            put(drawing_.lit, parts_.square, Point::of(cell), 0.94F, Rgba::of(0x7fd0ff, 0.4F));
            if (const KindId planned = scene_.content().find(plan->text)) {
                put_kind(planned, Point::of(cell), 0.85F, Rgba::of(0xa8e0ff, 0.65F));
            }
        }
    }
    std::size_t shown = 0;
    for (const SeenThing& thing : seen.things) {
        if (scene_.content()[thing.kind].form == Form::item && shown < items_shown) {
            const auto rot = static_cast<float>(scene_.value_or(thing, "rot", 0)) / 100;
            const Point at = Point::of(cell) + Point{0.16F, 0.1F} * (shown == 2 ? -1.F : static_cast<float>(shown));
            put_kind(thing.kind, at, thing.holder ? 0.5F : 0.78F,
                     rot > 0.3F ? Rgba{}.mixed(Rgba::of(0x66702e), rot) : Rgba{});
            // Flies.
            for (const float fly : std::span(three).first(rot > 0.8F ? three.size() : 0)) {
                const float turn = seconds_ * (3 + fly) + fly * 2 + 6 * chance_of(cell, 3);
                put(drawing_.lit, parts_.disc, at + Point{std::cos(turn) * 0.25F, std::sin(turn * 1.3F) * 0.12F - 0.3F},
                    0.07F, Rgba::of(0x181410));
            }
            ++shown;
        }
    }
    if (burns) {
        paint_fire(cell, 1.15F);
    }
}

void Painter::paint_fixture(Cell cell, const SeenCell& seen, const SeenThing& thing) {
    const Kind& kind = scene_.content()[thing.kind];
    const Point at = Point::of(cell);
    if (kind.cover.barrier == Barrier::wall && !atlas_.of(thing.kind).own) {
        put(drawing_.lit, atlas_.wall(joins_at(cell)), at, 1, Rgba::of(kind.colour).mixed(Rgba::of(0xc99a5e), 0.55F));
    } else if (kind.cover.barrier == Barrier::door) {
        put_kind(thing.kind, at, 1.1F, {}, (joins_at(cell) & 0b0101) == 0 && joins_at(cell) != 0 ? 1.5708F : 0);
        if (seen.barrier == Barrier::locked_door) {
            put(drawing_.signs, parts_.lock, at, 0.55F);
        }
    } else if (thing.gauge("growth") != nullptr) {
        const auto grown = static_cast<float>(scene_.value_or(thing, "growth", 100)) / 100;
        const Rgba tint = scene_.value_or(thing, "wetness", 100) < 25
                              ? Rgba::of(0xd8a878)
                              : Rgba{}.mixed(Rgba::of(0xd0dcb0), chance_of(cell, 4));
        const float size = crops_[thing.kind.index] ? 0.6F + 0.4F * grown
                                                    : (0.4F + 0.95F * grown) * (0.9F + 0.25F * chance_of(cell, 5));
        const Point root =
            at + Point{crops_[thing.kind.index] ? 0 : 0.2F * (chance_of(cell, 6) - 0.5F), 0.4F - size * 0.42F};
        if (crops_[thing.kind.index] && grown < 0.45F) {
            put(drawing_.lit, parts_.sprout, root, size * 1.2F, tint);
        } else {
            put_kind(thing.kind, root, size,
                     crops_[thing.kind.index] && grown < 1 ? Rgba::of(0x96d070).mixed(tint, grown - 0.45F) : tint);
        }
    } else {
        put_kind(thing.kind, at, 1.05F);
    }
    if (hearths_[thing.kind.index]) {
        paint_fire(cell, 0.62F);
    }
    paint_health(at, thing.kind, thing.health);
}

void Painter::paint_fire(Cell cell, float size) {
    const float phase = seconds_ * 9 + 20 * chance_of(cell, 7);
    const Point at = Point::of(cell) + Point{0, -0.12F};
    drawing_.signs.push_back({at,
                              {size * (1 + 0.08F * std::sin(phase * 1.3F)), size * (1 + 0.14F * std::sin(phase))},
                              0.1F * std::sin(phase * 0.7F),
                              static_cast<float>(parts_.flame)});
    for (const float puff : three) {
        const float age = std::fmod(seconds_ * 0.4F + puff / 3 + chance_of(cell, 8), 1.F);
        put(drawing_.signs, parts_.disc, at + Point{age * 0.7F, -0.4F - age * 1.8F} * size, size * (0.25F + 0.6F * age),
            Rgba::of(0x77767c, 0.4F * (1 - age)));
    }
    if (++lights_ > most_lights) {
        return;
    }
    Area::of(cell).grown(light_radius).clipped(drawing_.area).each([&](Cell near) {
        const float fall =
            std::max(1 - std::sqrt(static_cast<float>(Straight::of(gap(near, cell)))) / light_radius, 0.F) *
            (1 + 0.04F * std::sin(phase));
        Rgba& light = drawing_.light[static_cast<std::size_t>(near.y - drawing_.area.min.y) * drawing_.area.width() +
                                     near.x - drawing_.area.min.x];
        const Rgba glow = drawing_.ambient.mixed(Rgba::of(0xffe6b8), fall * 1.2F);
        light = {std::max(light.r, glow.r), std::max(light.g, glow.g), std::max(light.b, glow.b)};
    });
}

void Painter::paint_marks(Cell cell, const SeenCell& seen) {
    for (std::uint32_t marks = seen.marks & ~tilled_; marks != 0; marks &= marks - 1) {
        if (const std::size_t mark = std::countr_zero(marks); mark < mark_signs_.size() && mark_signs_[mark]) {
            put(drawing_.signs, *mark_signs_[mark], Point::of(cell), 0.62F, Rgba::of(0xffffff, 0.9F));
        }
    }
    // A line round each stockpile and each field.
    for (const Cell side :
         (seen.marks & (stockpile_ | plot_)) != 0 ? std::span<const Cell>(sides) : std::span<const Cell>{}) {
        if (const SeenCell* beside = scene_.at(cell + side);
            beside != nullptr && (beside->marks & seen.marks & (stockpile_ | plot_)) == 0) {
            const Point out{static_cast<float>(side.x), static_cast<float>(side.y)};
            drawing_.lit.push_back({Point::of(cell) + out * 0.47F, side.x != 0 ? Point{0.06F, 1} : Point{1, 0.06F}, 0,
                                    static_cast<float>(parts_.square),
                                    Rgba::of((seen.marks & stockpile_) != 0 ? 0xfff0c0 : 0x4a3218, 0.75F)});
        }
    }
}

void Painter::paint_rain(const Camera& camera) {
    for (int drop = 0; drop < 260 && scene_.figure("level rain") != 0; ++drop) {
        const float fallen = std::fmod(chance_of({drop, 0}, 9) + seconds_ * (1.1F + chance_of({drop, 0}, 10)), 1.F);
        const Point pixel{std::fmod(chance_of({drop, 0}, 11) + 1 - 0.1F * fallen, 1.F) * camera.screen.x,
                          fallen * camera.screen.y};
        const bool snow = drawing_.frost > 0;
        drawing_.signs.push_back({camera.to_map(pixel), (snow ? Point{4, 4} : Point{1.3F, 20}) * (1 / camera.zoom),
                                  0.17F, static_cast<float>(snow ? parts_.disc : parts_.square),
                                  Rgba::of(0xdfeaff, snow ? 0.8F : 0.35F)});
    }
}

} // namespace croft
