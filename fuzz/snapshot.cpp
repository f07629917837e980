// Whatever opens must also run, and answer questions, without touching memory that is not its own.
#include "../tests/world/random_colony.hpp"

#include <croft/rules/rules.hpp>
#include <croft/world/archive.hpp>

#include <cstdlib>
#include <fstream>

using namespace croft;

/// Writes a busy little world to the file that FIRST_INPUT names.
extern "C" int LLVMFuzzerInitialize(int* /*count*/, char*** /*arguments*/) {
    if (const char* path = std::getenv("FIRST_INPUT")) {
        const auto world = small_world(1);
        populate(*world);
        for (Random random(1); world->tick() < 260; world->step()) {
            give_random_orders(*world, random);
        }
        const Bytes bytes = archive(*world);
        std::ofstream(path, std::ios::binary).write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes));
    }
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    static const Rules rules = builtin_rules();
    const auto opened = unarchive(std::as_bytes(std::span(bytes, size)), rules);
    try {
        if (opened) {
            World& world = *opened->world;
            world.things().each([&](ThingId thing) { world.why(thing); });
            for (int tick = 0; tick < 12; ++tick) {
                world.step();
            }
        }
    } catch (const std::exception&) {
        // A world that contradicts itself may stop with a message.
        return 0;
    }
    return 0;
}
