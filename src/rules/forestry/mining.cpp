#include <croft/rules/mining.hpp>

namespace croft {

Rock::Rock(Setup& setup) : world_(setup.world()), harm_(world_.size()) {
    setup.on_edit([this](Map::Edit edit) {
        if (edit.ways_changed && !edit.links_changed && harm_[edit.cell] != 0) {
            harm_.edit(edit.cell) = 0;
        }
    });
}

Outcome Rock::dig(const Turn& turn) {
    const Cell cell = turn.cell();
    const TerrainKind& rock = terrain_at(cell);
    if (Outcome going_on = turn.labour_on(harm_.edit(cell), rock.health); !going_on.is_done()) {
        return going_on;
    }
    harm_.edit(cell) = 0;
    world_.serially([this, cell, &rock] {
        world_.map().set_terrain(cell, rock.leaves);
        for (const Amount drop : rock.drops) {
            world_.things().create_stacks(drop, cell, "dropped");
        }
    });
    return Outcome::done();
}

} // namespace croft
