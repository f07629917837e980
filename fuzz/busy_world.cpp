#include "busy_world.hpp"

#include "../tests/world/random_colony.hpp"

#include <cstdlib>
#include <fstream>

namespace croft {

std::unique_ptr<World> busy_world() {
    auto world = small_world(1);
    populate(*world);
    for (Random random(1); world->tick() < 260; world->step()) {
        give_random_orders(*world, random);
    }
    return world;
}

void write_first_input(const Bytes& bytes) {
    if (const char* path = std::getenv("FIRST_INPUT")) {
        std::ofstream(path, std::ios::binary).write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes));
    }
}

} // namespace croft
