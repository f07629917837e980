#include <croft/world/archive.hpp>
#include <croft/world/auditor.hpp>

namespace croft {

Violations Auditor::audit() {
    const Navigator& navigator = world_.navigator();
    const std::pair map_now(navigator.revision(), navigator.ways_in_use().size());
    const auto dormant = map_audited_ ? detail::DormantBoards::ask_in_parts : detail::DormantBoards::ask_in_full;
    if (map_audited_ != map_now || !world_.map().edits().empty()) {
        map_audited_ = map_now;
        of_zones_.clear();
        of_rooms_.clear();
        navigator.zones().audit(world_.map(), of_zones_);
        world_.rooms().audit(of_rooms_);
    }
    return world_.audit(of_zones_, of_rooms_, dormant);
}

Violations Auditor::audit_order() const {
    constexpr Tick every = 64;
    if (world_.tick() % every != 1 || world_.crowd().size() < Lanes::worth_sharing) {
        return {};
    }
    const auto forwards = clone(world_);
    const auto backwards = clone(world_);
    backwards->threads().set_backwards(true);
    for (int tick = 0; tick < 4; ++tick) {
        forwards->step();
        backwards->step();
    }
    if (forwards->hash() == backwards->hash()) {
        return {};
    }
    return {"the next ticks depend on the order in which threads work: a callback changes more than it may"};
}

} // namespace croft
