#include "game.hpp"

namespace croft {

bool pressed(ImGuiKey key) {
    return !ImGui::GetIO().WantTextInput && !ImGui::GetIO().KeyCtrl && ImGui::IsKeyPressed(key, false);
}

Game::Game(Session& given, Settings& own, KeyMap& keyboard)
    : session(given), scene(given.scene), settings(own), keys(keyboard), painter(scene), renderer(painter.atlas()) {
    Cell opens_at = presentation().game.opens_at.value_or(scene.welcome().home);
    if (session.rerun) {
        opens_at = session.rerun->cell.value_or(opens_at);
    }
    camera.centre = Point::of(opens_at);
    camera.zoom = em(2);
}

void Game::show(Cell cell) {
    follows = false;
    camera.centre = Point::of(cell);
    camera.zoom = std::max(camera.zoom, em(1.5F));
}

void Game::select(ThingId thing) {
    session.look.selected = thing;
    session.look.place.reset();
    session.look.lacking = {};
    group.clear();
    follows = false;
}

void Game::select_worker(ThingId worker) {
    select(worker);
    group.push_back(worker);
}

void Game::give(std::string_view verb, const Gesture& gesture) {
    if (const OrderForm* found = form(verb)) {
        session.order(gesture.as_order(*found));
    }
}

void Game::give_together(const std::string& verb, std::span<const Area> areas, const Keys& orders) {
    undo.remember(scene, verb, areas);
    for (const std::string& order : orders) {
        session.order(order);
    }
}

void Game::undo_last() {
    const Keys orders = undo.take_back(scene);
    if (orders.empty()) {
        session.messages.emplace_back("there is nothing to undo");
    }
    for (const std::string& order : orders) {
        session.order(order);
    }
}

void Game::toggle_pause() {
    session.order(is_paused() ? R"(do = "resume")" : R"(do = "pause")");
}

void Game::set_speed(int to) {
    session.order(concat(R"(do = "speed", to = )", to));
}

void Game::icon(KindId kind, float size) const {
    draw_portrait(kind, {}, next_corner(), size);
    ImGui::Dummy({size, size});
}

void Game::draw_portrait(KindId kind, ThingId thing, Point corner, float size) const {
    const auto draw = [&](Atlas::Slot slot, Rgba tint) {
        constexpr float share = 1.F / Atlas::across;
        constexpr float gutter = static_cast<float>(Atlas::gutter) / Atlas::side;
        const int row = slot / Atlas::across;
        const ImVec2 from{static_cast<float>(slot % Atlas::across) * share, static_cast<float>(row) * share};
        ImGui::GetWindowDrawList()->AddImage(renderer.atlas_texture(), {corner.x, corner.y},
                                             {corner.x + size, corner.y + size}, {from.x + gutter, from.y + gutter},
                                             {from.x + share - gutter, from.y + share - gutter}, packed(tint));
    };
    const Atlas& atlas = painter.atlas();
    if (const Atlas::Entry& entry = atlas.of(kind); !entry.person || !thing) {
        draw(entry.slot, entry.tinted ? Rgba::of(scene.content()[kind].colour) : Rgba{});
        return;
    }
    Looks looks = Looks::of(thing);
    if (const SeenCreature* seen = scene.creature(thing);
        seen != nullptr && !may_use(scene.welcome().faction, seen->owner)) {
        looks.clothes = Rgba::of(scene.content()[seen->owner].colour);
    }
    draw(atlas.part("body"), looks.clothes);
    draw(atlas.part("head"), looks.skin);
    draw(atlas.part("hair"), looks.hair);
}

std::string Game::name_and_purpose(const std::string& name) const {
    const std::string& purpose = declared_for(presentation().about, name);
    return concat(as_title(phrase_for_players(presentation(), name)), purpose.empty() ? "" : ". ", purpose);
}

std::string Game::with_key(std::string_view text, std::string_view action) const {
    const std::string key = keys.name_of(action);
    return key.empty() ? std::string(text) : concat(text, "  [", key, "]");
}

Cell Game::direction() const {
    const auto held = [this](std::string_view action, ImGuiKey arrow) {
        return keys.held(action) || (!ImGui::GetIO().WantTextInput && ImGui::IsKeyDown(arrow)) ? 1 : 0;
    };
    return {held("right", ImGuiKey_RightArrow) - held("left", ImGuiKey_LeftArrow),
            held("down", ImGuiKey_DownArrow) - held("up", ImGuiKey_UpArrow)};
}

} // namespace croft
