#include <croft/ui/painter.hpp>

namespace croft {
namespace {

constexpr std::array<std::uint32_t, 7> tunics{0x5f83b8, 0xe0b040, 0xf0ead8, 0x56b4e9, 0xcc79a7, 0x2f9c8c, 0x9a7fd0};
constexpr std::array<std::uint32_t, 4> skins{0xf2cfae, 0xdcab80, 0xb57e55, 0x8a5a3c};
constexpr std::array<std::uint32_t, 5> hairs{0x3a2a20, 0x6b4526, 0xd0a850, 0xa8502a, 0xb8b4ac};

} // namespace

void glide(SeenCreature& creature, Cell to, float cells) {
    const Point rest = Point::of(to) - Point::of(creature);
    const float distance = std::hypot(rest.x, rest.y);
    // It hurries when it has fallen behind, as after a gap in the updates.
    const float share = distance > 12 ? 1 : std::min(cells * std::max(distance, 0.9F) / std::max(distance, 1e-3F), 1.F);
    creature.x += rest.x * share;
    creature.y += rest.y * share;
    const int facing = creature.doing.facing < offsets.size() ? offsets[creature.doing.facing].x : 0;
    creature.faces_left = std::abs(rest.x) > 0.05F ? rest.x < 0 : facing < 0 || (facing == 0 && creature.faces_left);
}

void glide(Scene& scene, float seconds, float speed) {
    for (SeenCreature& creature : scene.creatures()) {
        glide(creature, creature.cell,
              seconds * speed / static_cast<float>(scene.content()[creature.kind].ticks_per_cell));
    }
}

void Painter::paint_creature(const SeenCreature& creature) {
    const Kind& kind = scene_.content()[creature.kind];
    const std::uint64_t looks = scramble(creature.id.number() + 1);
    const Point rest = Point::of(creature.cell) - Point::of(creature);
    const bool walks = std::abs(rest.x) + std::abs(rest.y) > 0.02F;
    const bool lies = scene_.action_of(creature) == "sleep";
    const float sway = walks ? std::sin(seconds_ * 14 + static_cast<float>(looks % 7)) : 0;
    const Point at = Point::of(creature) + Point{0, (lies ? 0 : -0.12F) - 0.04F * std::abs(sway)};
    const float size = (creature.faces_left ? -1.F : 1.F) * (kind.way == Way::swimmer ? 0.75F : 1.15F);
    const SeenCell* under = scene_.at(creature.cell);
    const bool in_bed = lies && under != nullptr && std::ranges::any_of(under->things, [&](const SeenThing& thing) {
                            return scene_.content()[thing.kind].key("bed") != nullptr;
                        });
    const float angle = lies && !in_bed ? -1.45F : 0.07F * sway;
    if (kind.way != Way::swimmer && !lies) {
        drawing_.lit.push_back({Point::of(creature) + Point{0, 0.36F},
                                {0.66F, 0.24F},
                                0,
                                static_cast<float>(parts_.disc),
                                Rgba::of(0, 0.25F)});
    }
    if (kind.works && !atlas_.of(creature.kind).own) {
        put(drawing_.lit, parts_.tunic, at, size, Rgba::of(tunics[looks % tunics.size()], in_bed ? 0 : 1), angle);
        put(drawing_.lit, parts_.head, at, size, Rgba::of(skins[looks / 16 % skins.size()]), angle);
        put(drawing_.lit, parts_.hair, at, size, Rgba::of(hairs[looks / 256 % hairs.size()]), angle);
    } else {
        put_kind(creature.kind, at, size, kind.way == Way::swimmer ? Rgba::of(0xffffff, 0.65F) : Rgba{}, angle);
    }
    const float ahead = creature.faces_left ? -1 : 1;
    for (const SeenThing& item :
         std::span(creature.load).first(lies ? 0 : std::min<std::size_t>(creature.load.size(), 3))) {
        const bool gear = scene_.content()[item.kind].stack == 1;
        put_kind(item.kind, at + Point{ahead * (gear ? 0.34F : 0.18F), gear ? 0.05F : 0.24F},
                 ahead * (gear ? 0.75F : 0.6F));
    }
    paint_activity(creature, at);
    paint_health(Point::of(creature), creature.kind, creature.doing.health);
}

void Painter::paint_activity(const SeenCreature& creature, Point at) {
    const Kind& kind = scene_.content()[creature.kind];
    if (!creature.doing.action || (!kind.works && kind.team == 0)) {
        return;
    }
    if (const auto sign = action_signs_[creature.doing.action.index]) {
        put(drawing_.signs, *sign, at + Point{0.42F, -0.62F + 0.05F * std::sin(seconds_ * 3)}, 0.5F);
        return;
    }
    const Cell facing =
        creature.doing.facing < offsets.size() ? offsets[creature.doing.facing] : Cell{creature.faces_left ? -1 : 1, 0};
    const float swing =
        scene_.figure("speed") > 0 ? std::abs(std::sin(seconds_ * 7 + static_cast<float>(creature.id.index))) : 0.5F;
    const float ahead = creature.faces_left ? -1 : 1;
    put(drawing_.lit, parts_.tool,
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
