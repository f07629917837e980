// Turns a scene into what the graphics card is given. It needs no window, and looks only at what is on the screen.
#pragma once

#include <croft/ui/atlas.hpp>
#include <croft/view/scene.hpp>

namespace croft {

struct Point {
    float x = 0;
    float y = 0;

    friend Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
    friend Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
    friend Point operator*(Point a, float by) { return {a.x * by, a.y * by}; }
    /// Its middle.
    static Point of(Cell cell) { return {static_cast<float>(cell.x) + 0.5F, static_cast<float>(cell.y) + 0.5F}; }
    static Point of(Area area) { return (of(area.min) + of(area.max)) * 0.5F; }
    static Point extent_of(Area area) { return {static_cast<float>(area.width()), static_cast<float>(area.height())}; }
    static Point of(const SeenCreature& creature) { return {creature.x + 0.5F, creature.y + 0.5F}; }
    Cell cell() const { return {static_cast<int>(std::floor(x)), static_cast<int>(std::floor(y))}; }
};

struct Camera {
    Point centre{};  ///< in cells
    float zoom = 32; ///< pixels to a cell
    Point screen{1280, 720};

    Point to_screen(Point place) const { return (place - centre) * zoom + screen * 0.5F; }
    Point to_map(Point pixel) const { return (pixel - screen * 0.5F) * (1 / zoom) + centre; }
    Area visible() const { return {to_map({}).cell(), to_map(screen).cell()}; }
    /// What to ask the world for: a little more than is visible, or nothing if only the coarse map can be made out.
    Area wanted(Size size) const;
};

/// Bytes in the order red, green, blue, alpha.
struct Rgba {
    std::uint8_t r = 255;
    std::uint8_t g = 255;
    std::uint8_t b = 255;
    std::uint8_t a = 255;

    static Rgba of(std::uint32_t rgb, float alpha = 1);
    /// One of a `Sketch`'s.
    static Rgba hue(int number, float alpha = 1);
    Rgba mixed(Rgba other, float share) const;
};

struct Sprite {
    Point centre{};
    Point size{1, 1}; ///< a width below 0 mirrors it
    float angle = 0;
    float slot = 0;
    Rgba tint{};
};

struct Drawing {
    Area area{};                ///< of the next two, which have a colour for each cell
    std::vector<Rgba> ground{}; ///< its alpha is 0 where it is unknown, and a little under 255 for water
    std::vector<Rgba> light{};
    Rgba ambient{};
    float whiteness = 0;
    std::vector<Sprite> lit{};   ///< under the night
    std::vector<Sprite> signs{}; ///< over it

    std::size_t place_of(Cell cell) const {
        return static_cast<std::size_t>(cell.y - area.min.y) * area.width() + cell.x - area.min.x;
    }
};

/// How a person looks, on the map and in a portrait.
struct Looks {
    Rgba clothes{};
    Rgba skin{};
    Rgba hair{};

    static Looks of(ThingId person);
};

class Painter {
public:
    /// The scene must be ready, and outlive this.
    explicit Painter(const Scene& scene);

    const Atlas& atlas() const { return atlas_; }
    /// `seconds` is for whatever flickers or swings.
    const Drawing& paint(const Camera& camera, float seconds);
    Rgba colour_of_pixel(std::uint16_t pixel) const;
    Rgba colour_of_dot(FactionId owner) const;

    // These add signs to the last drawing. Widths are in cells.

    void fill(Area area, Rgba colour);
    void frame(Point centre, Point size, float width, Rgba colour);
    void frame(Area area, float width, Rgba colour);
    void line(Point from, Point to, float width, Rgba colour);
    void ghost(KindId kind, Footprint footprint, Rgba colour);
    void draw(const Sketch& sketch, const Camera& camera);

private:
    /// What a thing's gauges do to its picture.
    struct Effects {
        std::optional<float> grown;
        float decay = 0;
        bool wilted = false;
        bool flames = false;
        bool barred = false;
        KindId ghost;
    };
    struct MarkLook {
        std::uint32_t bit = 0;
        Presentation::Mark declared;
        Atlas::MarkSlots slots;
    };
    struct ActionLook {
        std::optional<Atlas::Slot> sign;
        bool lying = false;
    };

    /// From 0 to 1, and always the same.
    static float chance_of(Cell cell, std::uint64_t purpose);
    static void put(std::vector<Sprite>& layer, Atlas::Slot slot, Point centre, float size, Rgba tint = {},
                    float angle = 0) {
        layer.push_back({centre, {size, std::abs(size)}, angle, static_cast<float>(slot), tint});
    }
    void put_kind(KindId kind, Point centre, float size, Rgba tint = {}, float angle = 0);
    /// As `put_kind`, in its picture for the time of year.
    void put_in_season(Cell cell, KindId kind, Point centre, float size, Rgba tint = {});
    void follow_seasons();
    void paint_layers();
    void paint_terrain(Cell cell, const SeenCell& seen);
    Rgba ground_colour(const SeenCell& seen) const;
    void paint_ground(Cell cell, const SeenCell& seen);
    void paint_marks(Cell cell, const SeenCell& seen);
    void paint_downpour(const Camera& camera);

    // In painter_things.cpp.
    Effects effects_on(const SeenThing& thing) const;
    Sprite stretched(KindId kind, Footprint footprint, Rgba tint) const;
    void paint_large(const SeenThing& thing, Footprint footprint);
    void paint_owner(Area area, FactionId owner);
    void paint_things(Cell cell, const SeenCell& seen);
    void paint_item(Cell cell, Point at, const SeenThing& item);
    void paint_fixture(Cell cell, const SeenCell& seen, const SeenThing& thing, const Effects& effects);
    void paint_growing(Cell cell, KindId kind, float grown, Rgba tint);
    void paint_fire(Point base, float size);
    unsigned joins_at(Cell cell) const;

    // In painter_creatures.cpp.
    void paint_creature(const SeenCreature& creature);
    void paint_load(const SeenCreature& creature, Point at);
    void paint_activity(const SeenCreature& creature, Point at);
    void paint_health(Point at, KindId kind, int health);

    // In painter_signs.cpp.
    Sprite rectangle(Area area, Rgba colour) const;

    const Scene& scene_;
    Atlas atlas_;
    struct {
        Atlas::Slot square, disc, flame, body, head, hair, implement, padlock, barred;
    } parts_;
    std::vector<MarkLook> marks_;
    std::vector<ActionLook> actions_;
    Drawing drawing_;
    std::vector<Rgba> terrain_colours_; ///< in this season
    float season_ = 0;                  ///< from 0, the start of spring, to 4
    float seconds_ = 0;
    int lights_ = 0;
};

/// Moves each creature's picture on toward its cell. `speed` is in ticks a second.
void glide(Scene& scene, float seconds, float speed);
void glide(SeenCreature& creature, Cell to, float cells);

} // namespace croft
