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

    /// For ground where every open cell costs the same.
    void pull_taut(const CostView& ground, Cell from, std::span<const PackedRun> runs, Route& route);
    /// For any ground. It searches a strip along each stretch again.
    void polish(const CostView& ground, Cell from, std::span<const PackedRun> runs, Route& route);

private:
    NarrowStrip& strip_;
    std::vector<Run> runs_;
    std::vector<Run> runs_ahead_;
    Route ahead_;
    Route stretch_;
};

} // namespace croft
