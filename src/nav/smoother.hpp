// Takes out of a route the small detours that going by portals has put in.
#pragma once

#include "runs.hpp"
#include "strip.hpp"

namespace croft {

/// Each of its calls takes runs that are legal and have no links, and appends steps between the same two cells that
/// cost no more.
class Smoother {
public:
    explicit Smoother(NarrowStrip& strip) : strip_(strip) {}

    /// For ground where every open cell costs the same, which is `dearest`.
    void pull_taut(const CostView& ground, int dearest, Cell from, std::span<const PackedRun> runs, Route& route);
    /// For any ground. It searches a strip along each stretch again.
    void polish(const CostView& ground, Cell from, std::span<const PackedRun> runs, Route& route);
    /// For runs that were chosen as if all open ground cost the same, and so may cost more afterwards. It gives their
    /// length when taut.
    int pull_taut_and_polish(const CostView& ground, Cell from, std::span<const PackedRun> runs, Route& route);

private:
    void polish_ahead(const CostView& ground, Cell from, Route& route);

    NarrowStrip& strip_;
    std::vector<Run> runs_;
    std::vector<Run> runs_ahead_;
    Route ahead_;
    Route stretch_;
};

} // namespace croft
