// The audit, for one who calls it on every tick.
#pragma once

#include <croft/world/world.hpp>

namespace croft {

/// It does what `World::audit` does, with two savings. Zones and rooms change only with the map, so what was found of
/// them stands until that is edited. And the board of a built-in rule, while it is dormant, is asked about a part of
/// the map on each tick.
class Auditor {
public:
    /// The world must outlive it, and not be restored meanwhile.
    explicit Auditor(const World& world) : world_(world) {}

    Violations audit();
    /// Now and then, in a world that is large enough for lanes, it steps two clones with the threads' work in opposite
    /// orders, and compares them. So the rules are installed again, and their callbacks are called for the clones.
    Violations audit_order() const;

private:
    const World& world_;
    /// The navigator's revision and how many ways it had in use, when the next two were found.
    std::optional<std::pair<std::int64_t, std::size_t>> map_audited_;
    Violations of_zones_;
    Violations of_rooms_;
};

} // namespace croft
