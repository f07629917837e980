// Whatever opens must also run, and answer questions, without touching memory that is not its own.
#include "busy_world.hpp"

#include <croft/rules/rules.hpp>
#include <croft/world/archive.hpp>

using namespace croft;

extern "C" int LLVMFuzzerInitialize(int* /*count*/, char*** /*arguments*/) {
    write_first_input(archive(*busy_world()));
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
