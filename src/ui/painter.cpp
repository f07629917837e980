// The ground, its marks, and the sky. The other painter_*.cpp files have things, creatures and signs.
#include <croft/ui/painter.hpp>

#include <numbers>
#include <ranges>

namespace croft {
namespace {

constexpr float least_detailed_zoom = 5;
constexpr std::size_t most_marks = 32;

/// The highest of the levels that are shown in this way.
float level_shown_as(const Scene& scene, Presentation::Place place) {
    std::int64_t highest = 0;
    for (const auto& [name, reading] : scene.presentation().levels) {
        if (reading.place == place) {
            highest = std::max(highest, scene.level(name));
        }
    }
    return static_cast<float>(highest) / 100;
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
      parts_{atlas_.part("square"),    atlas_.part("disc"),    atlas_.part("flame"),
             atlas_.part("body"),      atlas_.part("head"),    atlas_.part("hair"),
             atlas_.part("implement"), atlas_.part("padlock"), atlas_.part("barred")} {
    const Presentation& presentation = scene.presentation();
    for (const std::string& name : scene.welcome().marks | std::views::take(most_marks)) {
        Atlas::MarkSlots slots = atlas_.of_mark(name);
        if (!presentation.marks.contains(name)) {
            slots.sign = atlas_.part("blob");
        }
        marks_.push_back({1U << marks_.size(), declared_for(presentation.marks, name), slots});
    }
    for (const std::string& name : scene.welcome().actions) {
        actions_.push_back({atlas_.of_action(name), declared_for(presentation.actions, name).lying});
    }
}

float Painter::chance_of(Cell cell, std::uint64_t purpose) {
    return static_cast<float>(scramble(pack(cell) + (purpose << 32)) % 1024) / 1024;
}

Rgba Painter::colour_of_pixel(std::uint16_t pixel) const {
    if (pixel == Overview::unknown) {
        return Rgba::of(0x1b1f1c);
    }
    return Rgba::of(pixel < Patch::first_kind ? scene_.content().terrains()[pixel].colour
                                              : scene_.content().kinds()[pixel - Patch::first_kind].colour);
}

Rgba Painter::colour_of_dot(FactionId owner) const {
    return may_use(scene_.welcome().faction, owner) ? Rgba::hue(0) : Rgba::of(scene_.content()[owner].colour);
}

const Drawing& Painter::paint(const Camera& camera, float seconds) {
    seconds_ = seconds;
    lights_ = 0;
    follow_seasons();
    const Area area = camera.visible().grown(2).clipped(scene_.area());
    const bool pours = level_shown_as(scene_, Presentation::Place::downpour) > 0;
    drawing_.area = area;
    drawing_.ambient = (pours ? Rgba{}.mixed(Rgba::of(0xaab6c4), 0.6F) : Rgba{})
                           .mixed(Rgba::of(0x55618f), level_shown_as(scene_, Presentation::Place::darkness));
    drawing_.whiteness = level_shown_as(scene_, Presentation::Place::whiteness);
    drawing_.ground.assign(area.cell_count(), {0, 0, 0, 0});
    drawing_.light.assign(area.cell_count(), drawing_.ambient);
    drawing_.lit.clear();
    drawing_.signs.clear();
    if (area.empty()) {
        for (const auto& [cell, owner] : scene_.dots) {
            put(drawing_.signs, parts_.disc, Point::of(cell), 7 / camera.zoom, Rgba::of(0x241c1a));
            put(drawing_.signs, parts_.disc, Point::of(cell), 5 / camera.zoom, colour_of_dot(owner));
        }
    } else {
        paint_layers();
    }
    if (pours) {
        paint_downpour(camera);
    }
    return drawing_;
}

void Painter::follow_seasons() {
    constexpr float strength = 0.38F;
    const Presentation& presentation = scene_.presentation();
    season_ = 4 * std::clamp(level_shown_as(scene_, Presentation::Place::season), 0.F, 0.99F);
    terrain_colours_.clear();
    for (const TerrainKind& terrain : scene_.content().terrains()) {
        Rgba colour = Rgba::of(terrain.colour);
        if (!presentation.seasons.empty() && std::ranges::contains(presentation.seasonal, terrain.name)) {
            // Each season has its own colour at its middle.
            const float from_winter = season_ + 3.5F;
            const auto last = static_cast<std::size_t>(from_winter);
            const Rgba now = Rgba::of(presentation.seasons[last % 4])
                                 .mixed(Rgba::of(presentation.seasons[(last + 1) % 4]), std::fmod(from_winter, 1.F));
            colour = colour.mixed(now, strength);
        }
        terrain_colours_.push_back(colour);
    }
}

/// Each plant turns on a day of its own.
void Painter::put_in_season(Cell cell, KindId kind, Point centre, float size, Rgba tint) {
    const Atlas::Entry& entry = atlas_.of(kind);
    const float season = season_ - 0.4F * chance_of(cell, 12);
    std::optional<Atlas::Slot> slot;
    if (season >= 2) {
        slot = season < 2.85F ? entry.autumn : entry.winter;
    }
    if (slot) {
        put(drawing_.lit, *slot, centre, size, tint);
    } else {
        put_kind(kind, centre, size, tint);
    }
}

void Painter::paint_layers() {
    const auto each_cell = [&](void (Painter::*paint_cell)(Cell, const SeenCell&)) {
        drawing_.area.each([&](Cell cell) {
            if (const SeenCell* seen = scene_.at(cell)) {
                (this->*paint_cell)(cell, *seen);
            }
        });
    };
    std::vector<std::pair<const SeenThing*, Footprint>> large;
    scene_.each_over(drawing_.area, [&](const SeenThing& thing, Cell) {
        if (thing.footprint) {
            large.emplace_back(&thing, *thing.footprint);
        }
    });
    const auto each_large = [&](Form form) {
        for (const auto& [thing, footprint] : large) {
            if (scene_.content()[thing->kind].form == form) {
                paint_large(*thing, footprint);
            }
        }
    };
    each_cell(&Painter::paint_terrain);
    each_large(Form::floor);
    each_cell(&Painter::paint_ground);
    each_large(Form::fixture);
    each_large(Form::site);
    each_cell(&Painter::paint_things);
    each_cell(&Painter::paint_marks);
    for (const SeenCreature& creature : scene_.creatures()) {
        if (drawing_.area.contains(creature.cell)) {
            paint_creature(creature);
        }
    }
}

void Painter::put_kind(KindId kind, Point centre, float size, Rgba tint, float angle) {
    const Atlas::Entry& entry = atlas_.of(kind);
    if (entry.tinted) {
        tint = Rgba::of(scene_.content()[kind].colour).mixed(tint, tint.r == 255 ? 0 : 0.5F);
    }
    put(drawing_.lit, entry.slot, centre, size, tint, angle);
}

void Painter::paint_terrain(Cell cell, const SeenCell& seen) {
    if (const auto slot = atlas_.of(seen.terrain)) {
        const float quarters = std::floor(chance_of(cell, 1) * 4);
        put(drawing_.lit, *slot, Point::of(cell), 1, {}, quarters * std::numbers::pi_v<float> / 2);
    }
}

Rgba Painter::ground_colour(const SeenCell& seen) const {
    Rgba colour = terrain_colours_[seen.terrain.index];
    if (seen.indoors) {
        const auto declared = scene_.presentation().indoors;
        colour = declared ? colour.mixed(Rgba::of(*declared), 0.65F) : colour.mixed({}, 0.15F);
    }
    for (const MarkLook& mark : marks_) {
        if ((seen.marks & mark.bit) != 0 && mark.declared.ground) {
            colour = colour.mixed(Rgba::of(*mark.declared.ground), static_cast<float>(mark.declared.strength) / 100);
        }
    }
    return colour;
}

void Painter::paint_ground(Cell cell, const SeenCell& seen) {
    Rgba colour = ground_colour(seen);
    for (const SeenThing& thing : seen.things) {
        const Kind& kind = scene_.content()[thing.kind];
        if (kind.form != Form::floor || thing.footprint) {
            continue;
        }
        if (const auto grown = effects_on(thing).grown) {
            colour = colour.mixed(Rgba::of(kind.colour), 0.3F * *grown);
            put_in_season(cell, thing.kind, Point::of(cell),
                          (0.5F + 0.6F * *grown) * (chance_of(cell, 2) < 0.5F ? -1.F : 1.F));
        } else {
            put_kind(thing.kind, Point::of(cell), 1);
        }
    }
    for (const MarkLook& mark : marks_) {
        if ((seen.marks & mark.bit) == 0) {
            continue;
        }
        if (mark.slots.pattern) {
            put(drawing_.lit, *mark.slots.pattern, Point::of(cell), 1, Rgba::of(0xffffff, 0.6F));
        }
        if (mark.declared.fill) {
            put(drawing_.lit, parts_.square, Point::of(cell), 1,
                Rgba::of(*mark.declared.fill, static_cast<float>(mark.declared.strength) / 100));
        }
    }
    const bool is_water = (scene_.content()[seen.terrain].terrain.ways & bit(Way::swimmer)) != 0;
    if (!is_water && !seen.indoors) {
        colour = colour.mixed(Rgba::of(0xf0f4fa), drawing_.whiteness * (0.78F + 0.14F * chance_of(cell, 13)));
    }
    colour.a = is_water ? 200 : 255;
    drawing_.ground[drawing_.place_of(cell)] = colour;
}

void Painter::paint_marks(Cell cell, const SeenCell& seen) {
    for (const MarkLook& mark : marks_) {
        if ((seen.marks & mark.bit) == 0) {
            continue;
        }
        if (mark.slots.sign) {
            put(drawing_.signs, *mark.slots.sign, Point::of(cell), 0.62F, Rgba::of(0xffffff, 0.9F));
        }
        if (!mark.declared.edge) {
            continue;
        }
        for (const Cell side : sides) {
            if (const SeenCell* beside = scene_.at(cell + side); beside != nullptr && (beside->marks & mark.bit) == 0) {
                const Point out{static_cast<float>(side.x), static_cast<float>(side.y)};
                drawing_.lit.push_back({Point::of(cell) + out * 0.47F, side.x != 0 ? Point{0.06F, 1} : Point{1, 0.06F},
                                        0, static_cast<float>(parts_.square), Rgba::of(*mark.declared.edge, 0.75F)});
            }
        }
    }
}

void Painter::paint_downpour(const Camera& camera) {
    constexpr int drops = 260;
    const bool flakes = drawing_.whiteness > 0;
    const Point size = (flakes ? Point{4, 4} : Point{1.3F, 20}) * (1 / camera.zoom);
    const auto slot = static_cast<float>(flakes ? parts_.disc : parts_.square);
    for (int drop = 0; drop < drops; ++drop) {
        const float fallen = std::fmod(chance_of({drop, 0}, 9) + seconds_ * (1.1F + chance_of({drop, 0}, 10)), 1.F);
        const Point pixel{std::fmod(chance_of({drop, 0}, 11) + 1 - 0.1F * fallen, 1.F) * camera.screen.x,
                          fallen * camera.screen.y};
        const Point place = camera.to_map(pixel);
        if (const SeenCell* under = scene_.at(place.cell()); under == nullptr || !under->indoors) {
            drawing_.signs.push_back({place, size, 0.17F, slot, Rgba::of(0xdfeaff, flakes ? 0.8F : 0.35F)});
        }
    }
}

} // namespace croft
