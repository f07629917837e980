// The window's frames, and the server.
#include "bench.hpp"
#include "scenarios.hpp"

#include <croft/net/client.hpp>
#include <croft/net/server.hpp>
#include <croft/ui/painter.hpp>

#include <atomic>
#include <filesystem>
#include <thread>

namespace croft::bench {
namespace {

using namespace std::chrono_literals;

constexpr Area close_view{{20, 20}, {83, 55}};

void take_updates(Link& link, Scene& scene) {
    for (Update& update : link.receive()) {
        or_throw(scene.apply(std::move(update)));
        require(scene.farewell.empty(), "a player was sent away");
    }
}

void take_updates_until(Link& link, Scene& scene, const std::function<bool()>& done) {
    for (take_updates(link, scene); !scene.is_ready() || !done(); take_updates(link, scene)) {
        std::this_thread::sleep_for(500us);
    }
}

/// A wood with colonists felling it. What is in the close view is alike at any size.
std::unique_ptr<World> woodland(int side, int colonists) {
    const Area all = Size{side, side}.area();
    return scenario_of(concat(quiet, "map.size = [", side, ", ", side, "]\nspawn = [{ kind = 'tree', count = ",
                              side * side / 5, ", area = ", all, " }, { kind = 'colonist', count = ", colonists,
                              ", area = ", all, " }]\norder = [{ do = 'chop', area = ", all, " }]"))
        .take_world();
}

/// The window's own work on a frame, but for its panels: the mean, in the CPU time of its thread.
double frame_seconds(Host& host, Camera camera, Size size, const std::string& pace) {
    const auto link = host.join({.admin = true});
    Scene scene;
    link->send({Look{.area = camera.wanted(size), .overview_side = 1024}, {{1, pace}}});
    take_updates_until(*link, scene, [&] {
        return !scene.receipts.empty() && !scene.overview.pixels.empty() && scene.area() == camera.wanted(size);
    });
    Painter painter(scene);
    constexpr int count = 240;
    double total = 0;
    for (int frame = 0; frame < count; ++frame) {
        total += cpu_seconds_of(
            [&] {
                take_updates(*link, scene);
                glide(scene, 1.F / 60, 20);
                require(!painter.paint(camera, static_cast<float>(frame) / 60).signs.empty(), "nothing was painted");
            },
            CLOCK_THREAD_CPUTIME_ID);
        std::this_thread::sleep_for(16ms);
    }
    return total / count;
}

struct Served {
    explicit Served(std::unique_ptr<World> world)
        : host(std::move(world), std::nullopt),
          server(or_throw(Server::start(host, {.keys_file = "build/benchmark.keys", .port = 0}))) {}

    std::unique_ptr<Client> join(Area area) const {
        auto client = Client::join(or_throw(Invite::parse(server->invite())), "Watcher");
        client->send({Look{.area = area, .overview_side = 96}});
        return client;
    }

    Host host;
    std::unique_ptr<Server> server;
};

/// The CPU time of the host's thread, for each tick of `great_forest` in real time.
double tick_with_watchers(int count) {
    constexpr Tick first = 160;
    constexpr Tick last = 460;
    std::atomic<double> seconds = 0;
    std::atomic<bool> done = false;
    Rules rules = builtin_rules();
    rules.push_back({.name = "stopwatch", .install = [&](Setup& setup) {
                         setup.system(Phase::early, [&, &world = setup.world()] {
                             if (world.tick() == first || world.tick() == last) {
                                 seconds = cpu_seconds(CLOCK_THREAD_CPUTIME_ID) - seconds;
                                 done = world.tick() == last;
                             }
                         });
                     }});
    const Served served(or_throw(Scenario::open("great_forest", rules)).take_world());
    std::vector<std::unique_ptr<Client>> clients;
    // The world stands still with nobody there, so "none" is one who looks at nothing.
    for (int i = 0; i < std::max(count, 1); ++i) {
        const Cell corner{i % 8 * 128 + 32, i / 8 * 128 + 46};
        clients.push_back(served.join(count > 0 ? Area{corner, corner + Cell{63, 35}} : Look{}.area));
    }
    for (std::vector<Scene> scenes(clients.size()); !done; std::this_thread::sleep_for(100ms)) {
        for (std::size_t i = 0; i < clients.size(); ++i) {
            take_updates(*clients[i], scenes[i]);
        }
    }
    return seconds / (last - first);
}

/// With TLS, once the view has come.
double bytes_a_second(const Served& served, Area area, const std::string& what) {
    const auto client = served.join(area);
    Scene scene;
    take_updates_until(*client, scene, [&] { return scene.tick() >= 100; });
    const std::pair before{client->bytes_received(), scene.tick()};
    take_updates_until(*client, scene, [&] { return scene.tick() >= 500; });
    std::size_t things = 0;
    area.each([&](Cell cell) { things += scene.at(cell)->things.size(); });
    note(what, concat(scene.creatures().size(), " creatures and ", things, " other things in view"));
    return 20 * static_cast<double>(client->bytes_received() - before.first) /
           static_cast<double>(scene.tick() - before.second);
}

std::pair<double, double> cost_of_joining(int side) {
    const Served served(woodland(side, 1));
    std::pair<double, double> least{1e9, 0};
    for (int i = 0; i < 9; ++i) {
        std::unique_ptr<Client> client;
        Scene scene;
        least.first = std::min(least.first, wall_seconds_of([&] {
                                   client = served.join(close_view);
                                   take_updates_until(*client, scene, [&] {
                                       return scene.at(close_view.max) != nullptr && !scene.overview.pixels.empty();
                                   });
                               }));
        least.second = static_cast<double>(client->bytes_received());
    }
    note(concat("joining a world of ", side, " by ", side),
         concat(duration(least.first), ", ", figure(least.second), " bytes"));
    return least;
}

} // namespace

void frames() {
    const Camera close{.centre = {52, 38}, .zoom = 20};
    const std::string playing = "{ do = 'resume' }";
    Host small(woodland(410, 410), std::nullopt);
    const double in_small = frame_seconds(small, close, {410, 410}, playing);
    Host large(woodland(4096, 41'000), std::nullopt);
    const double in_large = frame_seconds(large, close, {4096, 4096}, playing);
    at_most(concat("a world 100 times larger: ", duration(in_large), " against ", duration(in_small)),
            in_large / in_small, 1.5, "x");
    const double whole = frame_seconds(large, {.centre = {2048, 2048}, .zoom = 0.17F}, {4096, 4096}, playing);
    at_most(concat("the whole of it in view, ", duration(whole), ", over a close view"), whole / in_large, 4, "x");
    const double paused = frame_seconds(large, close, {4096, 4096}, "{ do = 'pause' }");
    const double overloaded = frame_seconds(large, close, {4096, 4096}, "{ do = 'speed', to = 1000 }");
    at_most(concat("overloaded, ", duration(overloaded), ", over paused, ", duration(paused)), overloaded / paused, 1.5,
            "x");
}

void watchers() {
    const double alone = tick_with_watchers(0);
    const double watched = tick_with_watchers(64);
    at_most(concat("a tick with 64 clients, ", duration(watched), ", over none, ", duration(alone)), watched / alone,
            1.25, "x");
    std::filesystem::remove("build/benchmark.keys");
}

void bandwidth() {
    at_most("bytes a second",
            bytes_a_second(Served(scenario_of(concat(quiet, R"(map.size = [128, 128]
        spawn = [{ kind = "tree", count = 4000, area = [0, 0, 127, 127] }, { kind = "colonist", count = 200, area = [0, 0, 127, 127] }]
        order = [{ do = "chop", area = [0, 0, 127, 127] }, { do = "stockpile", area = [56, 56, 71, 71] }, { do = "prioritise", work = "haul", priority = 4 }])"))
                                      .take_world()),
                           {{0, 0}, {127, 127}}, "felling and hauling"),
            3000, "");
    at_most("bytes a second",
            bytes_a_second(Served(or_throw(Scenario::open("orchard", builtin_rules())).take_world()),
                           close_view.grown(10), "the orchard"),
            200, "");
    const auto small = cost_of_joining(410);
    const auto large = cost_of_joining(4096);
    at_most("the time, in a world 100 times larger", large.first / small.first, 1.5, "x");
    at_most("and the bytes", large.second / small.second, 1.5, "x");
    std::filesystem::remove("build/benchmark.keys");
}

} // namespace croft::bench
