#include "quality.hpp"

#include <croft/rules/crafting.hpp>
#include <croft/rules/skills.hpp>
#include <croft/rules/story/goods.hpp>

#include <ranges>

namespace croft {
namespace {

struct Grade {
    const char* name;
    int quality; ///< as a variant has it, in which 0 is plain
    int percent;
    int least_merit; ///< which is the maker's level of skill, give or take `luck`
};

constexpr int luck = 5;
constexpr std::array<Grade, 5> grades{{{"crude", 20, 80, -luck},
                                       {"plain", 0, 100, 1},
                                       {"good", 60, 115, 9},
                                       {"fine", 80, 130, 15},
                                       {"a masterwork", 100, 150, 22}}};
constexpr const Grade& plain_grade = grades[1];

const Grade& grade_of(int quality) {
    if (quality == 0) {
        return plain_grade;
    }
    const auto is_reached = [&](const Grade& grade) {
        return grade.quality > grades[0].quality && grade.quality <= quality;
    };
    const auto best = std::ranges::find_last_if(grades, is_reached);
    return best.empty() ? grades[0] : best.front();
}

} // namespace

int percent_for_quality(int quality) {
    return grade_of(quality).percent;
}

void install_quality(Setup& setup) {
    const World& world = setup.world();
    if (Workmanship* workmanship = setup.find_state<Workmanship>()) {
        workmanship->quality = [&world, &skills = setup.needed<Skills>()](ThingId maker, KindId product) {
            if (world.content()[product].stack > 1) {
                return 0;
            }
            const int merit = skills.level(maker, "crafting") + world.dice(maker, 24).between(-luck, luck);
            return std::ranges::find_last_if(grades, [&](const Grade& grade) { return merit >= grade.least_merit; })
                .front()
                .quality;
        };
    }
    setup.details([&things = world.things()](ThingId thing, std::vector<Detail>& details) {
        if (const int quality = things.variant(thing).quality; quality != 0) {
            details.push_back({.name = "make", .text = grade_of(quality).name});
        }
    });
}

} // namespace croft
