#include <croft/ui/painter.hpp>

#include <ranges>

namespace croft {
namespace {

constexpr std::array<std::uint32_t, 7> cloths{0x5f83b8, 0xe0b040, 0xf0ead8, 0x56b4e9, 0xcc79a7, 0x2f9c8c, 0x9a7fd0};
constexpr std::array<std::uint32_t, 4> skins{0xf2cfae, 0xdcab80, 0xb57e55, 0x8a5a3c};
constexpr std::array<std::uint32_t, 5> hairs{0x3a2a20, 0x6b4526, 0xd0a850, 0xa8502a, 0xb8b4ac};

} // namespace

Looks Looks::of(ThingId person) {
    const std::uint64_t luck = scramble(person.number() + 1);
    return {Rgba::of(cloths[luck % cloths.size()]), Rgba::of(skins[luck / 16 % skins.size()]),
            Rgba::of(hairs[luck / 256 % hairs.size()])};
}

void glide(SeenCreature& creature, Cell to, float cells) {
    const Point rest = Point::of(to) - Point::of(creature);
    const float distance = std::hypot(rest.x, rest.y);
    // It hurries when it has fallen behind, as after a gap in the updates.
    const float share = distance > 12 ? 1 : std::min(cells * std::max(distance, 0.9F) / std::max(distance, 1e-3F), 1.F);
    creature.x += rest.x * share;
    creature.y += rest.y * share;
    const int facing = creature.doing.facing < offsets.size() ? offsets[creature.doing.facing].x : 0;
    if (std::abs(rest.x) > 0.05F) {
        creature.faces_left = rest.x < 0;
    } else if (facing != 0) {
        creature.faces_left = facing < 0;
    }
}

void glide(Scene& scene, float seconds, float speed) {
    for (SeenCreature& creature : scene.creatures()) {
        glide(creature, creature.cell,
              seconds * speed / static_cast<float>(scene.content()[creature.kind].ticks_per_cell));
    }
}

void Painter::paint_creature(const SeenCreature& creature) {
    const Kind& kind = scene_.content()[creature.kind];
    const Point rest = Point::of(creature.cell) - Point::of(creature);
    const bool walks = std::abs(rest.x) + std::abs(rest.y) > 0.02F;
    const bool lies = creature.doing.action && actions_[creature.doing.action.index].lying;
    const bool swims = plain(kind.way) == Way::swimmer;
    const float sway = walks ? std::sin(seconds_ * 14 + static_cast<float>(creature.id.index % 7)) : 0;
    const Point at = Point::of(creature) + Point{0, (lies ? 0 : -0.12F) - 0.04F * std::abs(sway)};
    const float size =
        (creature.faces_left ? -1.F : 1.F) * (swims ? 0.75F : 1.15F) * static_cast<float>(creature.doing.size) / 100;
    bool tucked_in = false;
    if (lies) {
        scene_.each_over(Area::of(creature.cell),
                         [&](const SeenThing& under, Cell) { tucked_in = tucked_in || atlas_.of(under.kind).lain_in; });
    }
    const bool is_anothers = !may_use(scene_.welcome().faction, creature.owner);
    const float angle = lies && !tucked_in ? -1.45F : 0.07F * sway;
    const auto paint_underfoot = [&](Point extent, Rgba colour) {
        drawing_.lit.push_back(
            {Point::of(creature) + Point{0, 0.36F}, extent, 0, static_cast<float>(parts_.disc), colour});
    };
    if (is_anothers) {
        paint_underfoot({0.95F, 0.42F}, Rgba::of(scene_.content()[creature.owner].colour, 0.85F));
    } else if (!swims && !lies) {
        paint_underfoot({0.66F, 0.24F}, Rgba::of(0, 0.25F));
    }
    if (atlas_.of(creature.kind).person) {
        Looks looks = Looks::of(creature.id);
        if (is_anothers) {
            looks.clothes = Rgba::of(scene_.content()[creature.owner].colour);
        }
        if (!tucked_in) {
            put(drawing_.lit, parts_.body, at, size, looks.clothes, angle);
        }
        put(drawing_.lit, parts_.head, at, size, looks.skin, angle);
        put(drawing_.lit, parts_.hair, at, size, looks.hair, angle);
    } else {
        put_kind(creature.kind, at, size, swims ? Rgba::of(0xffffff, 0.65F) : Rgba{}, angle);
    }
    if (!lies) {
        paint_load(creature, at);
    }
    paint_activity(creature, at);
    paint_health(Point::of(creature), creature.kind, creature.doing.health);
}

void Painter::paint_load(const SeenCreature& creature, Point at) {
    constexpr std::size_t most_shown = 3;
    const float ahead = creature.faces_left ? -1 : 1;
    const auto is_seen = [this](const SeenThing& item) { return !atlas_.of(item.kind).unseen_in_hand; };
    for (const SeenThing& item : creature.load | std::views::filter(is_seen) | std::views::take(most_shown)) {
        if (scene_.content()[item.kind].stack == 1) {
            put_kind(item.kind, at + Point{ahead * 0.34F, 0.05F}, ahead * 0.75F);
        } else {
            put_kind(item.kind, at + Point{ahead * 0.18F, 0.24F}, ahead * 0.6F);
        }
    }
}

void Painter::paint_activity(const SeenCreature& creature, Point at) {
    if (!creature.doing.action || !creature.owner) {
        return;
    }
    if (const auto sign = actions_[creature.doing.action.index].sign) {
        put(drawing_.signs, *sign, at + Point{0.42F, -0.62F + 0.05F * std::sin(seconds_ * 3)}, 0.5F);
        return;
    }
    const Cell facing =
        creature.doing.facing < offsets.size() ? offsets[creature.doing.facing] : Cell{creature.faces_left ? -1 : 1, 0};
    const float swing = scene_.figure(FigureNames::speed) > 0
                            ? std::abs(std::sin(seconds_ * 7 + static_cast<float>(creature.id.index)))
                            : 0.5F;
    const float ahead = creature.faces_left ? -1 : 1;
    put(drawing_.lit, parts_.implement,
        at + Point{static_cast<float>(facing.x), static_cast<float>(facing.y)} * (0.3F + 0.15F * swing), ahead * 0.65F,
        {}, ahead * swing * 1.4F);
}

void Painter::paint_health(Point at, KindId kind, int health) {
    const int whole = scene_.content()[kind].health;
    if (health < whole) {
        const float share = static_cast<float>(std::max(health, 0)) / static_cast<float>(whole);
        drawing_.signs.push_back(
            {at + Point{0, 0.48F}, {0.74F, 0.13F}, 0, static_cast<float>(parts_.square), Rgba::of(0x241c1a, 0.85F)});
        drawing_.signs.push_back({at + Point{0.34F * (share - 1), 0.48F},
                                  {0.68F * share, 0.07F},
                                  0,
                                  static_cast<float>(parts_.square),
                                  Rgba::hue(share < 0.4F ? 2 : 0)});
    }
}

} // namespace croft
