// The frame, the camera and the selection.
#include "game.hpp"

namespace croft {
namespace {

constexpr float nearest_zoom = 160;
constexpr float pan_pixels_a_second = 900;
constexpr std::size_t largest_group = 1000;

} // namespace

bool pressed(ImGuiKey key) {
    return !ImGui::GetIO().WantTextInput && ImGui::IsKeyPressed(key, false);
}

Game::Game(Session& given, Settings& own)
    : session(given), scene(given.scene), settings(own), painter(scene), renderer(painter.atlas()) {
    camera.centre = Point::of(scene.welcome().home);
    camera.zoom = em(2);
}

void Game::show(Cell cell) {
    camera.centre = Point::of(cell);
    camera.zoom = std::max(camera.zoom, em(1.5F));
}

void Game::select(ThingId thing, bool colonist) {
    session.look.selected = thing;
    group.assign(colonist ? 1 : 0, thing);
    follows = false;
}

void Game::icon(KindId kind, float size) const {
    const Atlas::Entry entry = painter.atlas().of(kind);
    constexpr float share = 1.F / Atlas::across;
    constexpr float gutter = static_cast<float>(Atlas::gutter) / Atlas::side;
    const int row = entry.slot / Atlas::across;
    const ImVec2 corner{static_cast<float>(entry.slot % Atlas::across) * share, static_cast<float>(row) * share};
    ImGui::ImageWithBg(
        renderer.atlas_texture(), {size, size}, {corner.x + gutter, corner.y + gutter},
        {corner.x + share - gutter, corner.y + share - gutter}, {},
        ImGui::ColorConvertU32ToFloat4(packed(entry.tinted ? Rgba::of(scene.content()[kind].colour) : Rgba{})));
}

void Playing::update(bool in_hand) {
    const ImGuiIO& io = ImGui::GetIO();
    Look& look = game_.session.look;
    game_.seconds += io.DeltaTime;
    game_.camera.screen = {io.DisplaySize.x, io.DisplaySize.y};
    glide(game_.scene, io.DeltaTime,
          20 * static_cast<float>(std::clamp<std::int64_t>(game_.scene.figure("speed"), 1, 50)));
    if (in_hand) {
        peasant_.walk();
        move_camera();
    }
    const bool on_map = !io.WantCaptureMouse && ImGui::IsMousePosValid();
    game_.pointer = on_map ? std::optional(game_.camera.to_map({io.MousePos.x, io.MousePos.y})) : std::nullopt;
    look.area = game_.camera.wanted(game_.scene.welcome().size);
    look.cursor = game_.pointer.transform(&Point::cell).and_then([&](Cell cell) {
        return game_.scene.welcome().size.contains(cell) ? std::optional(cell) : std::nullopt;
    });
    look.preview.clear();
    game_.renderer.update_overview(game_.scene.overview, game_.painter);
    drawing_ = &game_.painter.paint(game_.camera, game_.seconds);
    if (!in_hand) {
        return;
    }
    mark_and_label();

    take_keys();
    if (game_.peasant) {
        peasant_.work();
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
        peasant_.take_over(look.selected);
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
    const auto held = [&](ImGuiKey letter, ImGuiKey arrow) {
        return !io.WantTextInput && !game_.peasant && (ImGui::IsKeyDown(letter) || ImGui::IsKeyDown(arrow)) ? 1.F : 0.F;
    };
    Point pan = Point{held(ImGuiKey_D, ImGuiKey_RightArrow) - held(ImGuiKey_A, ImGuiKey_LeftArrow),
                      held(ImGuiKey_S, ImGuiKey_DownArrow) - held(ImGuiKey_W, ImGuiKey_UpArrow)} *
                (pan_pixels_a_second * std::min(io.DeltaTime, 0.1F));
    pan = ImGui::IsMouseDragging(ImGuiMouseButton_Middle, 0) ? pan - Point{io.MouseDelta.x, io.MouseDelta.y} : pan;
    game_.follows = game_.follows && pan.x == 0 && pan.y == 0;
    camera.centre = camera.centre + pan * (1 / camera.zoom);

    const Size size = game_.scene.welcome().size;
    const Point extent{static_cast<float>(size.width), static_cast<float>(size.height)};
    const float wheel = (io.WantCaptureMouse ? 0 : io.MouseWheel) + (pressed(ImGuiKey_Equal) ? 1.F : 0) -
                        (pressed(ImGuiKey_Minus) ? 1.F : 0);
    const Point pivot = ImGui::IsMousePosValid() ? Point{io.MousePos.x, io.MousePos.y} : camera.screen * 0.5F;
    const Point under = camera.to_map(pivot);
    const float farthest = std::min({camera.screen.x / extent.x * 0.9F, camera.screen.y / extent.y * 0.9F, em(1)});
    camera.zoom =
        std::clamp(camera.zoom * std::pow(1.25F, wheel), std::clamp(farthest, 0.01F, nearest_zoom), nearest_zoom);
    camera.centre = camera.centre + (wheel != 0 ? under - camera.to_map(pivot) : Point{});

    const ThingId followed = game_.peasant ? game_.peasant : game_.session.look.selected;
    if (const SeenCreature* creature = game_.scene.creature(followed);
        creature != nullptr && (game_.follows || game_.peasant)) {
        camera.centre = Point::of(*creature);
    } else if (game_.follows && game_.scene.inspection.id) {
        camera.centre = Point::of(game_.scene.inspection.cell);
    }
    camera.centre = {std::clamp(camera.centre.x, 0.F, extent.x), std::clamp(camera.centre.y, 0.F, extent.y)};
}

void Playing::take_keys() {
    Session& session = game_.session;
    if (pressed(ImGuiKey_Space)) {
        session.order(game_.is_paused() ? R"(do = "resume")" : R"(do = "pause")");
    }
    for (std::size_t i = 0; i < speeds.size(); ++i) {
        if (pressed(static_cast<ImGuiKey>(ImGuiKey_1 + i))) {
            session.order(concat(R"(do = "speed", to = )", speeds[i]));
        }
    }
    hud_.people = hud_.people != pressed(ImGuiKey_P);
    hud_.graphs = hud_.graphs != pressed(ImGuiKey_O);
    hud_.developer = hud_.developer != pressed(ImGuiKey_F3);
    if (pressed(ImGuiKey_Home)) {
        game_.show(game_.scene.welcome().home);
    }
    if (pressed(ImGuiKey_Tab) && !game_.peasant) {
        std::vector<ThingId> colonists;
        for (const SeenCreature& creature : game_.scene.creatures()) {
            colonists.insert(colonists.end(), game_.scene.content()[creature.kind].works ? 1 : 0, creature.id);
        }
        if (const auto next = std::ranges::upper_bound(colonists, session.look.selected); !colonists.empty()) {
            game_.select(next != colonists.end() ? *next : colonists.front(), true);
        }
    }
    if (game_.peasant && (pressed(ImGuiKey_Escape) || pressed(ImGuiKey_T))) {
        peasant_.let_go();
    } else if (pressed(ImGuiKey_T) && !game_.group.empty()) {
        toolbar_.put_down();
        peasant_.take_over(game_.group.front());
    } else if (pressed(ImGuiKey_Escape) && !toolbar_.put_down() && !hud_.close_windows()) {
        hud_.wants_menu = !session.look.selected;
        game_.select({}, false);
    }
}

void Playing::take_clicks() {
    const ImVec2 mouse = ImGui::GetIO().MousePos;
    if (game_.pointer && ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
        dragged_from_ = game_.pointer;
    }
    if (dragged_from_) {
        const Point here = game_.camera.to_map({mouse.x, mouse.y});
        const Point size = here - *dragged_from_;
        const bool box = std::hypot(size.x, size.y) * game_.camera.zoom > em(0.5F);
        game_.painter.frame((here + *dragged_from_) * 0.5F, size, box ? 1.5F / game_.camera.zoom : 0, {});
        if (!ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
            box ? select_in(Area::between(dragged_from_->cell(), here.cell())) : select_at(here);
            dragged_from_.reset();
        }
    }
    if (game_.session.look.cursor && ImGui::IsMouseClicked(ImGuiMouseButton_Right) && !game_.group.empty()) {
        command_group(*game_.session.look.cursor);
    }
}

void Playing::select_in(Area area) {
    game_.select({}, false);
    ThingId other;
    for (const SeenCreature& creature : game_.scene.creatures()) {
        if (area.contains(creature.cell) && game_.scene.content()[creature.kind].works &&
            game_.group.size() < largest_group) {
            game_.group.push_back(creature.id);
        }
        other = area.contains(creature.cell) ? creature.id : other;
    }
    area.clipped(game_.scene.area()).each([&](Cell cell) {
        const SeenCell* seen = game_.scene.at(cell);
        other = !other && seen != nullptr && !seen->things.empty() ? seen->things.front().id : other;
    });
    game_.session.look.selected = game_.group.empty() ? other : game_.group.front();
}

/// A click on what is selected goes on to the next thing there.
void Playing::select_at(Point place) {
    std::vector<std::pair<ThingId, KindId>> here;
    for (const SeenCreature& creature : game_.scene.creatures()) {
        if (const Point off = Point::of(creature) - place; std::hypot(off.x, off.y) < 0.65F) {
            here.emplace_back(creature.id, creature.kind);
        }
    }
    const SeenCell* seen = game_.scene.at(place.cell());
    for (const Form form : {Form::item, Form::site, Form::fixture, Form::floor}) {
        for (const SeenThing& thing : seen != nullptr ? std::span(seen->things) : std::span<const SeenThing>{}) {
            here.insert(here.end(), game_.scene.content()[thing.kind].form == form && !thing.holder ? 1 : 0,
                        {thing.id, thing.kind});
        }
    }
    const auto current = std::ranges::find(here, game_.session.look.selected, &std::pair<ThingId, KindId>::first);
    const auto next = current != here.end() && current + 1 != here.end() ? current + 1 : here.begin();
    game_.select(here.empty() ? ThingId{} : next->first, !here.empty() && game_.scene.content()[next->second].works);
}

void Playing::command_group(Cell cell) {
    std::string names;
    for (const ThingId pawn : game_.group) {
        names += who(pawn) + ",";
    }
    const auto creatures = game_.scene.creatures();
    const auto target = std::ranges::find_if(creatures, [&](const SeenCreature& each) {
        return !game_.scene.content()[each.kind].works && Point::of(each).cell() == cell;
    });
    game_.session.order(concat("who = [", names, "], ",
                               target != creatures.end() ? concat(R"(do = "attack", aim = )", target->cell)
                                                         : concat(R"(do = "send", to = )", cell)));
}

void Playing::mark_and_label() {
    const Scene& scene = game_.scene;
    const Camera& camera = game_.camera;
    game_.painter.draw(scene.overlay, camera);
    const float width = 2 / camera.zoom;
    if (scene.inspection.id && scene.inspection.id == game_.session.look.selected) {
        game_.painter.draw(scene.inspection.sketch, camera);
        const SeenCreature* creature = scene.creature(scene.inspection.id);
        game_.painter.frame(creature != nullptr ? Point::of(*creature) : Point::of(scene.inspection.cell),
                            {1.1F, 1.15F}, width, {});
    }
    const Area visible = camera.visible();
    for (const SeenCreature& creature : scene.creatures()) {
        if (visible.contains(creature.cell) && game_.group.size() > 1 &&
            std::ranges::binary_search(game_.group, creature.id)) {
            game_.painter.frame(Point::of(creature), {1.1F, 1.15F}, width, {});
        }
        if (visible.contains(creature.cell) && camera.zoom >= em(1.6F) && !creature.name.empty()) {
            label_at(camera.to_screen(Point::of(creature) + Point{0, 0.75F}),
                     printable(creature.name.substr(0, creature.name.find(' '))), {}, 0.75F);
        }
    }
    (camera.zoom >= em(1.6F) ? visible : Look{}.area).each([&](Cell cell) {
        std::int64_t units = 0;
        for (const SeenThing& thing :
             scene.at(cell) != nullptr ? std::span(scene.at(cell)->things) : std::span<const SeenThing>{}) {
            units += scene.content()[thing.kind].form == Form::item && !thing.holder ? thing.count : 0;
        }
        if (units > 1) {
            label_at(camera.to_screen(Point::of(cell) + Point{0.24F, 0.3F}), to_text(units), {}, 0.7F);
        }
    });
    for (const Player& player : scene.players) {
        if (player.cursor) {
            game_.painter.frame(Area::of(*player.cursor), 1.5F * width, Rgba::hue(1 + player.number % 6));
            label_at(camera.to_screen(Point::of(*player.cursor) + Point{0, -0.9F}), printable(player.name),
                     Rgba::hue(1 + player.number % 6), 0.9F);
        }
    }
}

} // namespace croft
