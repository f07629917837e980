// The things that are not creatures, and what their gauges do to them.
#include <croft/ui/painter.hpp>

#include <numbers>

namespace croft {
namespace {

constexpr int most_lights = 256;
constexpr int light_radius = 7;
constexpr std::size_t items_shown = 3;
constexpr std::array three{0.F, 1.F, 2.F};

} // namespace

Painter::Effects Painter::effects_on(const SeenThing& thing) const {
    using Effect = Presentation::Gauge::Effect;
    Effects effects;
    for (const Gauge& gauge : thing.gauges) {
        const auto share = [&] { return static_cast<float>(scene_.value(gauge)) / 100; };
        switch (declared_for(scene_.presentation().gauges, gauge.name).effect) {
        case Effect::none:
            break;
        case Effect::size:
            effects.grown = share();
            break;
        case Effect::wilt:
            effects.wilted = share() < 0.25F;
            break;
        case Effect::decay:
            effects.decay = share();
            break;
        case Effect::flames:
            effects.flames = true;
            break;
        case Effect::barred:
            effects.barred = true;
            break;
        case Effect::ghost:
            effects.ghost = scene_.content().find(gauge.text);
            break;
        }
    }
    return effects;
}

Sprite Painter::stretched(KindId kind, Footprint footprint, Rgba tint) const {
    Point size = Point::extent_of(footprint.area);
    if (footprint.turn % 2 != 0) {
        std::swap(size.x, size.y);
    }
    return {Point::of(footprint.area), size, static_cast<float>(footprint.turn) * std::numbers::pi_v<float> / 2,
            static_cast<float>(atlas_.of(kind).slot), tint};
}

void Painter::paint_large(const SeenThing& thing, Footprint footprint) {
    const Kind& kind = scene_.content()[thing.kind];
    const Atlas::Entry& entry = atlas_.of(thing.kind);
    const Effects effects = effects_on(thing);
    if (effects.ghost) {
        drawing_.lit.push_back(rectangle(footprint.area, Rgba::of(0x7fd0ff, 0.4F)));
        drawing_.lit.push_back(stretched(effects.ghost, footprint, Rgba::of(0xa8e0ff, 0.65F)));
    } else {
        drawing_.lit.push_back(stretched(thing.kind, footprint, entry.tinted ? Rgba::of(kind.colour) : Rgba{}));
    }
    paint_owner(footprint.area, thing.owner);
    if (effects.flames) {
        footprint.area.each([&](Cell cell) { paint_fire(Point::of(cell), 1.15F); });
    } else if (entry.flames) {
        paint_fire(Point::of(footprint.area), 0.62F);
    }
    paint_health(Point::of(footprint.area), thing.kind, thing.health);
}

void Painter::paint_owner(Area area, FactionId owner) {
    if (may_use(scene_.welcome().faction, owner)) {
        return;
    }
    const std::uint32_t colour = scene_.content()[owner].colour;
    drawing_.lit.push_back(rectangle(area, Rgba::of(colour, 0.3F)));
    put(drawing_.signs, parts_.disc, Point::of(area.min) - Point{0.3F, 0.3F}, 0.26F, Rgba::of(colour));
}

unsigned Painter::joins_at(Cell cell) const {
    unsigned joins = 0;
    for (std::size_t side = 0; side < sides.size(); ++side) {
        const SeenCell* beside = scene_.at(cell + sides[side]);
        if (beside != nullptr && beside->barrier != Barrier::none) {
            joins |= 1U << side;
        }
    }
    return joins;
}

void Painter::paint_things(Cell cell, const SeenCell& seen) {
    bool burns = false;
    for (const SeenThing& thing : seen.things) {
        if (thing.footprint) {
            continue;
        }
        const Form form = scene_.content()[thing.kind].form;
        const Effects effects = effects_on(thing);
        burns = burns || effects.flames;
        if (form == Form::fixture) {
            paint_fixture(cell, seen, thing, effects);
        } else if (form == Form::site) {
            put(drawing_.lit, parts_.square, Point::of(cell), 0.94F, Rgba::of(0x7fd0ff, 0.4F));
            put_kind(effects.ghost ? effects.ghost : thing.kind, Point::of(cell), 0.85F, Rgba::of(0xa8e0ff, 0.65F));
        }
    }
    // Where the first three of a pile lie.
    constexpr std::array<Point, items_shown> places{{{0, 0}, {0.16F, 0.1F}, {-0.16F, -0.1F}}};
    std::size_t shown = 0;
    for (const SeenThing& thing : seen.things) {
        if (scene_.content()[thing.kind].form == Form::item && shown < items_shown) {
            paint_item(cell, Point::of(cell) + places[shown++], thing);
        }
    }
    if (burns) {
        paint_fire(Point::of(cell), 1.15F);
    }
}

void Painter::paint_item(Cell cell, Point at, const SeenThing& item) {
    const Effects effects = effects_on(item);
    const float decay = effects.decay;
    if (effects.barred) {
        put(drawing_.signs, parts_.barred, at + Point{-0.22F, 0.22F}, 0.5F);
    }
    put_kind(item.kind, at, item.holder ? 0.5F : 0.78F,
             decay > 0.3F ? Rgba{}.mixed(Rgba::of(0x66702e), decay) : Rgba{});
    if (decay <= 0.8F) {
        return;
    }
    for (const float fly : three) {
        const float angle = seconds_ * (3 + fly) + fly * 2 + 6 * chance_of(cell, 3);
        put(drawing_.lit, parts_.disc, at + Point{std::cos(angle) * 0.25F, std::sin(angle * 1.3F) * 0.12F - 0.3F},
            0.07F, Rgba::of(0x181410));
    }
}

void Painter::paint_fixture(Cell cell, const SeenCell& seen, const SeenThing& thing, const Effects& effects) {
    const Kind& kind = scene_.content()[thing.kind];
    const Atlas::Entry& entry = atlas_.of(thing.kind);
    const Point at = Point::of(cell);
    if (entry.joins) {
        const Rgba shared = Rgba::of(scene_.presentation().barriers.value_or(kind.colour));
        put(drawing_.lit, atlas_.joined(joins_at(cell)), at, 1, Rgba::of(kind.colour).mixed(shared, 0.55F));
    } else if (kind.cover.barrier == Barrier::door) {
        constexpr unsigned east_and_west = 0b0101;
        const bool upright = (joins_at(cell) & east_and_west) == 0 && joins_at(cell) != 0;
        put_kind(thing.kind, at, 1.1F, {}, upright ? std::numbers::pi_v<float> / 2 : 0);
        if (seen.barrier == Barrier::locked_door) {
            put(drawing_.signs, parts_.padlock, at, 0.55F);
        }
    } else if (effects.grown) {
        const Rgba tint = effects.wilted ? Rgba::of(0xd8a878) : Rgba{}.mixed(Rgba::of(0xd0dcb0), chance_of(cell, 4));
        paint_growing(cell, thing.kind, *effects.grown, tint);
    } else {
        put_kind(thing.kind, at, 1.05F);
    }
    paint_owner(Area::of(cell), thing.owner);
    if (entry.flames) {
        paint_fire(at, 0.62F);
    }
    paint_health(at, thing.kind, thing.health);
}

/// One with a picture of its youth stands in rows, and ripens from green. Others vary in size and place.
void Painter::paint_growing(Cell cell, KindId kind, float grown, Rgba tint) {
    const auto root = [&](float aside, float size) { return Point::of(cell) + Point{aside, 0.4F - size * 0.42F}; };
    const auto young = atlas_.of(kind).young;
    if (!young) {
        const float size = (0.4F + 0.95F * grown) * (0.9F + 0.25F * chance_of(cell, 5));
        put_in_season(cell, kind, root(0.2F * (chance_of(cell, 6) - 0.5F), size), size, tint);
        return;
    }
    constexpr float youth = 0.45F;
    const float size = 0.6F + 0.4F * grown;
    if (grown < youth) {
        put(drawing_.lit, *young, root(0, size), size * 1.2F, tint);
    } else {
        put_kind(kind, root(0, size), size, grown < 1 ? Rgba::of(0x96d070).mixed(tint, grown - youth) : tint);
    }
}

void Painter::paint_fire(Point base, float size) {
    const Cell cell = base.cell();
    const float phase = seconds_ * 9 + 20 * chance_of(cell, 7);
    const Point at = base + Point{0, -0.12F};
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
        const Point off = Point::of(near) - Point::of(cell);
        const float fall = std::max(1 - std::hypot(off.x, off.y) / light_radius, 0.F) * (1 + 0.04F * std::sin(phase));
        Rgba& light = drawing_.light[drawing_.place_of(near)];
        const Rgba glow = drawing_.ambient.mixed(Rgba::of(0xffe6b8), fall * 1.2F);
        light = {std::max(light.r, glow.r), std::max(light.g, glow.g), std::max(light.b, glow.b)};
    });
}

} // namespace croft
