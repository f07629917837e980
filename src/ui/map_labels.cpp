// What is drawn over the map: the selection, names, counts and other players' cursors.
#include "playing.hpp"

namespace croft {

void Playing::mark_selection() {
    const Scene& scene = game_.scene;
    const Inspection& inspected = scene.inspection;
    Painter& painter = game_.painter;
    painter.draw(scene.overlay, game_.camera);
    if (game_.session.look.place) {
        painter.draw(scene.settings.outline, game_.camera);
    }
    const float width = 2 / game_.camera.zoom;
    constexpr Point around_one{1.1F, 1.15F};
    if (inspected.id && inspected.id == game_.session.look.selected) {
        painter.draw(inspected.sketch, game_.camera);
        if (const auto footprint = inspected.things.front().footprint) {
            painter.frame(footprint->area, width, {});
        } else {
            const SeenCreature* creature = scene.creature(inspected.id);
            painter.frame(creature != nullptr ? Point::of(*creature) : Point::of(inspected.cell), around_one, width,
                          {});
        }
    }
    for (const ThingId worker : game_.group) {
        if (const SeenCreature* creature = scene.creature(worker); creature != nullptr && game_.group.size() > 1) {
            painter.frame(Point::of(*creature), around_one, width, {});
        }
    }
}

void Playing::label_things() {
    const Scene& scene = game_.scene;
    const Camera& camera = game_.camera;
    if (camera.zoom < em(1.6F)) {
        return;
    }
    const Area visible = camera.visible();
    std::set<Cell> occupied;
    for (const SeenCreature& creature : scene.creatures()) {
        if (visible.contains(creature.cell)) {
            occupied.insert(Point::of(creature).cell());
        }
    }
    // A name goes under its creature, unless someone's face is there.
    for (const SeenCreature& creature : scene.creatures()) {
        if (!visible.contains(creature.cell) || creature.name.empty()) {
            continue;
        }
        const Point under = Point::of(creature) + Point{0, 0.75F};
        const auto is_taken = [&](float across) {
            return occupied.contains((Point::of(creature) + Point{across, 1}).cell());
        };
        if (std::ranges::none_of(std::array{-0.6F, 0.F, 0.6F}, is_taken)) {
            label_at(camera.to_screen(under), first_name(creature.name), {}, 0.75F);
        }
    }
    visible.each([&](Cell cell) {
        std::int64_t units = 0;
        for (const SeenThing& thing : scene.things_at(cell)) {
            if (scene.content()[thing.kind].form == Form::item && !thing.holder) {
                units += thing.count;
            }
        }
        if (units > 1 && !occupied.contains(cell) && !occupied.contains(cell + Cell{0, -1})) {
            label_at(camera.to_screen(Point::of(cell) + Point{0.24F, 0.3F}), to_text(units), {}, 0.7F);
        }
    });
}

void Playing::show_cursors() {
    for (const Player& player : game_.scene.players) {
        if (player.cursor) {
            const Rgba colour = Rgba::hue(1 + player.number % 6);
            game_.painter.frame(Area::of(*player.cursor), 3 / game_.camera.zoom, colour);
            label_at(game_.camera.to_screen(Point::of(*player.cursor) + Point{0, -0.9F}), player.name, colour, 0.9F);
        }
    }
}

} // namespace croft
