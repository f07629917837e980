// Whatever a scene takes in must be safe to paint.
#include "busy_world.hpp"

#include <croft/net/wire.hpp>
#include <croft/ui/painter.hpp>
#include <croft/view/viewer.hpp>

using namespace croft;

namespace {

Update& first_update() {
    static Update update;
    return update;
}

} // namespace

extern "C" int LLVMFuzzerInitialize(int* /*count*/, char*** /*arguments*/) {
    const auto world = busy_world();
    ViewSource source(*world);
    Viewer viewer(source, Viewer::Line::remote);
    viewer.look({.area = {{0, 0}, {19, 9}},
                 .overview_side = 8,
                 .selected = world->things().creatures().at(0),
                 .overlay = "paths",
                 .people = 2});
    Update& update = first_update();
    viewer.update(Viewer::Depth::exact, update);
    viewer.seal(update);
    const auto welcome = std::exchange(update.welcome, std::nullopt);
    write_first_input(write_state([&](Visitor& visit) { update.fields(visit); }));
    update = {.welcome = welcome};
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::byte* bytes, std::size_t size) {
    static Scene scene;
    std::ignore = UpdateUnpacker().unpack({bytes, size});
    auto update = decode_update({bytes, size});
    if (!update) {
        return 0;
    }
    or_throw(scene.apply(first_update()));
    static Painter painter(scene);
    const bool same_world = !update->welcome;
    if (scene.apply(std::move(*update)) && same_world) {
        const Camera camera{.centre = {10, 5}};
        glide(scene, 0.1F, 20);
        painter.paint(camera, 1);
        painter.draw(scene.overlay, camera);
        std::ranges::for_each(scene.overview.pixels, [](std::uint16_t pixel) { painter.colour_of_pixel(pixel); });
    }
    return 0;
}
