#include "game.hpp"

namespace croft {

bool pressed(ImGuiKey key) {
    return !ImGui::GetIO().WantTextInput && ImGui::IsKeyPressed(key, false);
}

Cell direction_keys() {
    const auto held = [](ImGuiKey letter, ImGuiKey arrow) {
        return !ImGui::GetIO().WantTextInput && (ImGui::IsKeyDown(letter) || ImGui::IsKeyDown(arrow)) ? 1 : 0;
    };
    return {held(ImGuiKey_D, ImGuiKey_RightArrow) - held(ImGuiKey_A, ImGuiKey_LeftArrow),
            held(ImGuiKey_S, ImGuiKey_DownArrow) - held(ImGuiKey_W, ImGuiKey_UpArrow)};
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

void Game::select(ThingId thing) {
    session.look.selected = thing;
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

void Game::toggle_pause() {
    session.order(is_paused() ? R"(do = "resume")" : R"(do = "pause")");
}

void Game::set_speed(int to) {
    session.order(concat(R"(do = "speed", to = )", to));
}

void Game::icon(KindId kind, float size) const {
    const Atlas::Entry& entry = painter.atlas().of(kind);
    constexpr float share = 1.F / Atlas::across;
    constexpr float gutter = static_cast<float>(Atlas::gutter) / Atlas::side;
    const int row = entry.slot / Atlas::across;
    const ImVec2 corner{static_cast<float>(entry.slot % Atlas::across) * share, static_cast<float>(row) * share};
    ImGui::ImageWithBg(renderer.atlas_texture(), {size, size}, {corner.x + gutter, corner.y + gutter},
                       {corner.x + share - gutter, corner.y + share - gutter}, {},
                       as_ink(entry.tinted ? Rgba::of(scene.content()[kind].colour) : Rgba{}));
}

} // namespace croft
