// The frame, the camera and the selection.
#include "playing.hpp"

namespace croft {
namespace {

constexpr float nearest_zoom = 160;
constexpr float pan_pixels_a_second = 900;
constexpr std::size_t largest_group = 1000;

} // namespace

void Playing::update(bool in_hand) {
    const ImGuiIO& io = ImGui::GetIO();
    game_.seconds += io.DeltaTime;
    game_.camera.screen = {io.DisplaySize.x, io.DisplaySize.y};
    glide(game_.scene, io.DeltaTime, 20 * static_cast<float>(std::clamp<std::int64_t>(game_.speed(), 1, 50)));
    if (in_hand) {
        control_.walk();
        move_camera();
    }
    renew_look();
    game_.renderer.update_overview(game_.scene.overview, game_.painter);
    drawing_ = &game_.painter.paint(game_.camera, game_.seconds);
    sound_.follow(game_.camera, game_.seconds, game_.settings.volumes);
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
        take_editing_keys();
        toolbar_.sandbox = hud_.is_developing() && game_.scene.welcome().admin;
        toolbar_.show();
        if (!choices_.show() && !toolbar_.work()) {
            take_clicks();
        }
    }
    hud_.show();
    inspector_.show();
    hud_.show_windows();
}

/// The panels add to it what they need, in each frame.
void Playing::renew_look() {
    const ImGuiIO& io = ImGui::GetIO();
    Look& look = game_.session.look;
    const bool on_map = !io.WantCaptureMouse && ImGui::IsMousePosValid();
    game_.pointer = on_map ? std::optional(game_.camera.to_map({io.MousePos.x, io.MousePos.y})) : std::nullopt;
    look.area = game_.camera.wanted(game_.scene.welcome().size);
    look.cursor.reset();
    if (game_.pointer && game_.scene.welcome().size.contains(game_.pointer->cell())) {
        look.cursor = game_.pointer->cell();
    }
    look.summary = true;
    look.pauses = game_.settings.pause_for_alerts && !game_.session.rerun;
    look.preview.clear();
    look.aim.clear();
    look.overlay.clear();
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
    const Cell keys = game_.controlled ? Cell{} : game_.direction();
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
    if (game_.keys.pressed("zoom_in")) {
        ++wheel;
    }
    if (game_.keys.pressed("zoom_out")) {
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
    const KeyMap& keys = game_.keys;
    if (keys.pressed("pause")) {
        game_.toggle_pause();
    }
    for (std::size_t i = 0; i < speeds.size(); ++i) {
        if (keys.pressed(concat("speed_", i + 1))) {
            game_.set_speed(speeds[i]);
        }
    }
    if (keys.pressed("home")) {
        game_.show(game_.scene.home);
    }
    if (keys.pressed("next") && !game_.controlled) {
        select_next_worker();
    }
    const bool swaps_control = std::exchange(game_.wishes.take_over, false) || keys.pressed("take_over");
    if (game_.controlled && (swaps_control || pressed(ImGuiKey_Escape))) {
        control_.let_go();
    } else if (swaps_control && !game_.group.empty() && game_.has_direct_control()) {
        toolbar_.put_down();
        choices_.close();
        control_.take_over(game_.group.front());
    } else if (pressed(ImGuiKey_Escape)) {
        step_back();
    }
}

/// Copy and paste are for settings while a place that has some is selected, and otherwise for plans.
void Playing::take_editing_keys() {
    if (game_.keys.pressed("undo")) {
        game_.undo_last();
    }
    if (game_.keys.pressed("copy") && !inspector_.copy_settings()) {
        toolbar_.copy_plan();
    }
    if (game_.keys.pressed("paste") && !inspector_.paste_settings()) {
        toolbar_.paste_plan();
    }
}

void Playing::step_back() {
    if (choices_.close() || toolbar_.put_down() || hud_.close_windows()) {
        return;
    }
    const Look& look = game_.session.look;
    const bool has_selection = look.selected || look.lacking || (look.place && !game_.scene.settings.sort.empty());
    game_.wishes.menu = !has_selection;
    game_.select({});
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
    if (game_.session.look.cursor && ImGui::IsMouseClicked(ImGuiMouseButton_Right)) {
        choices_.open(*game_.session.look.cursor);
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
        here.emplace_back();
    }
    const auto current = std::ranges::find(here, game_.session.look.selected);
    const ThingId next = current != here.end() && current + 1 != here.end() ? current[1] : here.front();
    const SeenCreature* creature = scene.creature(next);
    if (creature != nullptr && scene.is_own_worker(creature->kind, creature->owner)) {
        game_.select_worker(next);
    } else {
        game_.select(next);
    }
    if (creature == nullptr) {
        game_.session.look.place = place.cell();
    }
}

} // namespace croft
