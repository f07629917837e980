#include <croft/rules/story/census.hpp>

namespace croft {

int mean_mood(const World& world, const Moods& moods, FactionId faction) {
    constexpr std::int64_t most_asked = 200;
    const Things& things = world.things();
    const KindSet people = KindSet::workers(things);
    const std::int64_t one_in = 1 + people.units(faction) / most_asked;
    std::int64_t passed = 0;
    std::int64_t asked = 0;
    std::int64_t total = 0;
    for (const ThingId creature : things.creatures()) {
        if (people.contains(creature) && things.owner(creature) == faction && passed++ % one_in == 0) {
            total += moods.mood(creature);
            ++asked;
        }
    }
    return asked > 0 ? static_cast<int>(total / asked) : 50;
}

} // namespace croft
