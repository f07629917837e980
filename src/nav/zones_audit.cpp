// Holds the zones against a flood fill of the map.
#include <croft/core/text.hpp>
#include <croft/nav/zones.hpp>

#include <unordered_set>

namespace croft {
namespace {

std::string name_in_audit(Way way) {
    const std::size_t number = std::to_underlying(plain(way));
    std::string name = number < way_names.size() ? std::string(way_names[number]) : concat("way ", number);
    if (!faction_of(way)) {
        return concat(name, " (no faction)");
    }
    return way == plain(way) ? name : concat(name, " (faction ", int{faction_of(way).index}, ")");
}

} // namespace

void Zones::audit(const Map& map, Violations& violations) const {
    std::unordered_set<std::uint32_t> labels;
    std::vector<Cell> stack;
    for (const Way way : ways_) {
        std::vector<std::uint8_t> seen(size_.cell_count());
        const auto expect = [&](Cell cell, ZoneId label) {
            if (zone(cell, way) != label && violations.size() < max_violations) {
                violations.push_back(concat("the ", name_in_audit(way), " zone of ", cell, " is wrong"));
            }
        };
        const auto reach = [&](Cell cell) {
            if (map.open(cell, way) && std::exchange(seen[size_.index(cell)], 1) == 0) {
                stack.push_back(cell);
            }
        };
        size_.area().each([&](Cell first) {
            if (!map.open(first, way)) {
                expect(first, {});
                return;
            }
            if (std::exchange(seen[size_.index(first)], 1) != 0) {
                return;
            }
            // A part of the map with no label, or with another part's, is expected to have one that no zone has.
            const ZoneId found = zone(first, way);
            const ZoneId label = found && labels.insert(found.index).second ? found : ZoneId::at(graph_.zone_limit());
            std::int64_t cells = 0;
            for (stack.assign(1, first); !stack.empty(); ++cells) {
                const Cell cell = stack.back();
                stack.pop_back();
                expect(cell, label);
                for (const Cell side : sides) {
                    reach(cell + side);
                }
                for (const CellLink& link : map.links().at(cell)) {
                    if (link.allows(way)) {
                        reach(link.to);
                    }
                }
            }
            expect(first, label == found && cells_in(found) == cells ? label : ZoneId{});
        });
    }
}

} // namespace croft
