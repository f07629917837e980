#include <croft/ui/atlas.hpp>
#include <croft/ui/window.hpp>

namespace croft {

std::string NewColony::toml() const {
    const Cell middle{side / 2, side / 2};
    const int cells = side * side;
    const Area everywhere = Size{side, side}.area();
    std::string spawns;
    const auto spawn = [&](std::string_view kind, int count, const auto&... where) {
        spawns += concat("{ kind = \"", kind, "\", count = ", count, ", ", where..., " },\n");
    };
    spawn("colonist", people, "around = ", middle);
    spawn("meal", 8 * people, "at = ", middle + Cell{-1, 2});
    spawn("wheat", 6 * people, "at = ", middle + Cell{1, 2});
    // However the land falls, there is wood and stone to begin with.
    spawn("tree", 45, "area = ", Area{middle + Cell{-17, -9}, middle + Cell{-9, 7}});
    spawn("boulder", 6, "area = ", Area{middle + Cell{8, -9}, middle + Cell{13, -4}});
    spawn("grass", cells / 9, "area = ", everywhere);
    spawn("bush", cells / 450, "staggered = true, area = ", everywhere);
    spawn("deer", cells / 550, "area = ", everywhere);
    spawn("wolf", 2 + cells / 20'000, "staggered = true, area = ", everywhere);
    spawn("fish", cells / 600, "area = ", everywhere);
    std::string chain(goals ? game_file("goals") : "");
    if (difficulty == Difficulty::peaceful && goals) {
        chain.erase(chain.find("[goal.6]"), chain.find("[goal.8]") - chain.find("[goal.6]"));
    }
    constexpr std::array raids{"raid.most = 0", "", "raid = { wealth_each = 350, every = 80_000 }"};
    return concat("seed = ", seed, "\nmap.generate = { size = [", side, ", ", side, "], clearing = 12, rock = 8 }\n",
                  raids.at(std::to_underlying(difficulty)), "\nspawn = [\n", spawns, "]\n", chain);
}

} // namespace croft
