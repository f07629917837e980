// The frame, the camera and the selection.
#include "game.hpp"

namespace croft {
namespace {

constexpr float nearest_zoom = 160;
constexpr float pan_pixels_a_second = 900;
constexpr std::size_t largest_group = 1000;

} // namespace

void Playing::update(bool in_hand) {
    const ImGuiIO& io = ImGui::GetIO();
    Look& look = game_.session.look;
    game_.seconds += io.DeltaTime;
    game_.camera.screen = {io.DisplaySize.x, io.DisplaySize.y};
    glide(game_.scene, io.DeltaTime, 20 * static_cast<float>(std::clamp<std::int64_t>(game_.speed(), 1, 50)));
    if (in_hand) {
        control_.walk();
        move_camera();
    }
    const bool on_map = !io.WantCaptureMouse && ImGui::IsMousePosValid();
    game_.pointer = on_map ? std::optional(game_.camera.to_map({io.MousePos.x, io.MousePos.y})) : std::nullopt;
    look.area = game_.camera.wanted(game_.scene.welcome().size);
    look.cursor.reset();
    if (game_.pointer && game_.scene.welcome().size.contains(game_.pointer->cell())) {
        look.cursor = game_.pointer->cell();
    }
    look.preview.clear();
    game_.renderer.update_overview(game_.scene.overview, game_.painter);
    drawing_ = &game_.painter.paint(game_.camera, game_.seconds);
    if (!in_hand) {
        return;
    }
    mark_selection();
    label_things();
    show_cursors();

    take_keys();
    if (game_.controlled) {
        control_.work();
    } else {
        toolbar_.sandbox = hud_.developer && game_.scene.welcome().admin;
        toolbar_.show();
        if (!toolbar_.work()) {
            take_clicks();
        }
    }
    hud_.show();
    if (show_inspector(game_)) {
        toolbar_.put_down();
        control_.take_over(look.selected);
    }
    hud_.show_windows();
}

void Playing::draw() {
    game_.panel_draw_calls =
        std::ranges::fold_left(ImGui::GetDrawData()->CmdLists, 0,
                               [](int calls, const ImDrawList* list) { return calls + list->CmdBuffer.Size; });
    game_.renderer.draw(*drawing_, game_.camera, game_.scene.welcome().size, game_.seconds);
}

void Playing::move_camera() {
    const ImGuiIO& io = ImGui::GetIO();
    Camera& camera = game_.camera;
    const Cell keys = game_.controlled ? Cell{} : direction_keys();
    Point pan = Point{static_cast<float>(keys.x), static_cast<float>(keys.y)} *
                (pan_pixels_a_second * std::min(io.DeltaTime, 0.1F));
    if (ImGui::IsMouseDragging(ImGuiMouseButton_Middle, 0)) {
        pan = pan - Point{io.MouseDelta.x, io.MouseDelta.y};
    }
    if (pan.x != 0 || pan.y != 0) {
        game_.follows = false;
    }
    camera.centre = camera.centre + pan * (1 / camera.zoom);

    const Size size = game_.scene.welcome().size;
    const Point extent{static_cast<float>(size.width), static_cast<float>(size.height)};
    float wheel = io.WantCaptureMouse ? 0 : io.MouseWheel;
    if (pressed(ImGuiKey_Equal)) {
        ++wheel;
    }
    if (pressed(ImGuiKey_Minus)) {
        --wheel;
    }
    const Point pivot = ImGui::IsMousePosValid() ? Point{io.MousePos.x, io.MousePos.y} : camera.screen * 0.5F;
    const Point under = camera.to_map(pivot);
    const float farthest = std::min({camera.screen.x / extent.x * 0.9F, camera.screen.y / extent.y * 0.9F, em(1)});
    camera.zoom =
        std::clamp(camera.zoom * std::pow(1.25F, wheel), std::clamp(farthest, 0.01F, nearest_zoom), nearest_zoom);
    if (wheel != 0) {
        camera.centre = camera.centre + under - camera.to_map(pivot);
    }

    const ThingId followed = game_.controlled ? game_.controlled : game_.session.look.selected;
    if (const SeenCreature* creature = game_.scene.creature(followed);
        creature != nullptr && (game_.follows || game_.controlled)) {
        camera.centre = Point::of(*creature);
    } else if (game_.follows && game_.scene.inspection.id) {
        camera.centre = Point::of(game_.scene.inspection.cell);
    }
    camera.centre = {std::clamp(camera.centre.x, 0.F, extent.x), std::clamp(camera.centre.y, 0.F, extent.y)};
}

void Playing::take_keys() {
    if (pressed(ImGuiKey_Space)) {
        game_.toggle_pause();
    }
    for (std::size_t i = 0; i < speeds.size(); ++i) {
        if (pressed(static_cast<ImGuiKey>(ImGuiKey_1 + i))) {
            game_.set_speed(speeds[i]);
        }
    }
    for (const auto& [key, open] :
         {std::pair{ImGuiKey_P, &hud_.people}, {ImGuiKey_O, &hud_.graphs}, {ImGuiKey_F3, &hud_.developer}}) {
        if (pressed(key)) {
            *open = !*open;
        }
    }
    if (pressed(ImGuiKey_Home)) {
        game_.show(game_.scene.welcome().home);
    }
    if (pressed(ImGuiKey_Tab) && !game_.controlled) {
        select_next_worker();
    }
    if (game_.controlled && (pressed(ImGuiKey_Escape) || pressed(ImGuiKey_T))) {
        control_.let_go();
    } else if (pressed(ImGuiKey_T) && !game_.group.empty() && game_.has_direct_control()) {
        toolbar_.put_down();
        control_.take_over(game_.group.front());
    } else if (pressed(ImGuiKey_Escape)) {
        if (toolbar_.put_down() || hud_.close_windows()) {
            return;
        }
        hud_.wants_menu = !game_.session.look.selected;
        game_.select({});
    }
}

void Playing::select_next_worker() {
    std::vector<ThingId> workers;
    for (const SeenCreature& creature : game_.scene.creatures()) {
        if (game_.scene.is_own_worker(creature.kind, creature.owner)) {
            workers.push_back(creature.id);
        }
    }
    if (!workers.empty()) {
        const auto next = std::ranges::upper_bound(workers, game_.session.look.selected);
        game_.select_worker(next != workers.end() ? *next : workers.front());
    }
}

void Playing::take_clicks() {
    if (game_.pointer && ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
        dragged_from_ = game_.pointer;
    }
    if (dragged_from_) {
        const ImVec2 mouse = ImGui::GetIO().MousePos;
        const Point from = *dragged_from_;
        const Point here = game_.camera.to_map({mouse.x, mouse.y});
        const Point size = here - from;
        const bool is_box = std::hypot(size.x, size.y) * game_.camera.zoom > em(0.5F);
        if (is_box) {
            game_.painter.frame((here + from) * 0.5F, size, 1.5F / game_.camera.zoom, {});
        }
        if (!ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
            dragged_from_.reset();
            if (is_box) {
                select_in(Area::between(from.cell(), here.cell()));
            } else {
                select_at(here);
            }
        }
    }
    if (game_.session.look.cursor && ImGui::IsMouseClicked(ImGuiMouseButton_Right) && !game_.group.empty()) {
        command_group(*game_.session.look.cursor);
    }
}

void Playing::select_in(Area area) {
    game_.select({});
    ThingId other;
    for (const SeenCreature& creature : game_.scene.creatures()) {
        if (!area.contains(creature.cell)) {
            continue;
        }
        other = creature.id;
        if (game_.scene.is_own_worker(creature.kind, creature.owner) && game_.group.size() < largest_group) {
            game_.group.push_back(creature.id);
        }
    }
    game_.scene.each_over(area, [&](const SeenThing& thing, Cell) {
        if (!other) {
            other = thing.id;
        }
    });
    game_.session.look.selected = game_.group.empty() ? other : game_.group.front();
}

/// A click on what is selected goes on to the next thing there.
void Playing::select_at(Point place) {
    const Scene& scene = game_.scene;
    std::vector<ThingId> here;
    for (const SeenCreature& creature : scene.creatures()) {
        if (const Point off = Point::of(creature) - place; std::hypot(off.x, off.y) < 0.65F) {
            here.push_back(creature.id);
        }
    }
    for (const Form form : {Form::item, Form::site, Form::fixture, Form::floor}) {
        scene.each_over(Area::of(place.cell()), [&](const SeenThing& thing, Cell) {
            if (scene.content()[thing.kind].form == form && !thing.holder) {
                here.push_back(thing.id);
            }
        });
    }
    if (here.empty()) {
        game_.select({});
        return;
    }
    const auto current = std::ranges::find(here, game_.session.look.selected);
    const ThingId next = current != here.end() && current + 1 != here.end() ? current[1] : here.front();
    if (const SeenCreature* creature = scene.creature(next);
        creature != nullptr && scene.is_own_worker(creature->kind, creature->owner)) {
        game_.select_worker(next);
    } else {
        game_.select(next);
    }
}

void Playing::command_group(Cell cell) {
    const Scene& scene = game_.scene;
    const auto target = std::ranges::find_if(scene.creatures(), [&](const SeenCreature& each) {
        return !scene.content().are_friends(scene.welcome().faction, each.owner) && Point::of(each).cell() == cell;
    });
    if (target != scene.creatures().end() && game_.form(game_.controls().to_creature) != nullptr) {
        game_.give(game_.controls().to_creature, {.pawns = game_.group, .cell = target->cell});
    } else {
        game_.give(game_.controls().to_cell, {.pawns = game_.group, .cell = cell});
    }
}

void Playing::mark_selection() {
    const Scene& scene = game_.scene;
    const Inspection& inspected = scene.inspection;
    Painter& painter = game_.painter;
    painter.draw(scene.overlay, game_.camera);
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
    for (const SeenCreature& creature : scene.creatures()) {
        if (visible.contains(creature.cell) && !creature.name.empty()) {
            label_at(camera.to_screen(Point::of(creature) + Point{0, 0.75F}),
                     creature.name.substr(0, creature.name.find(' ')), {}, 0.75F);
        }
    }
    visible.each([&](Cell cell) {
        std::int64_t units = 0;
        for (const SeenThing& thing : scene.things_at(cell)) {
            if (scene.content()[thing.kind].form == Form::item && !thing.holder) {
                units += thing.count;
            }
        }
        if (units > 1) {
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
