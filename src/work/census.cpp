#include "census.hpp"

namespace croft::detail {
namespace {

/// This many may go anywhere that has work.
constexpr int party = 6;
/// How far a pawn walks in the time that it takes to do a job.
constexpr Distance walk_of_a_job = 16 * straight_length;
constexpr int blocks_in_a_district = district_cells / (CellSet::block_side * CellSet::block_side);
/// A pile counts as a job for each so many units.
constexpr int units_in_a_load = 15;
/// No more cells than this are counted, and no more stacks of a kind.
constexpr std::size_t most_counted = 1024;

} // namespace

Trek Trek::to(const Things& things, Way way, WorkId work, const Shelf& shelf, Cell site, Distance length) {
    std::vector<Cell> cells;
    shelf.cells.cells_in_block(site, most_counted, cells);
    std::int64_t units = 0;
    things.each_kind_at(site, [&](KindId kind) {
        std::size_t stacks = 0;
        things.find_at(site, kind, [&](ThingId thing) {
            units += things.count(thing);
            return ++stacks == most_counted;
        });
    });
    return {faction_of(way), work, site, length, blocks_in_a_district * std::ssize(cells) + units / units_in_a_load};
}

Census::Census(Size size)
    : across_((size.width + district_side - 1) >> district_shift),
      down_((size.height + district_side - 1) >> district_shift) {}

void Census::reset(std::size_t works) {
    by_work_.assign(works, 0);
    jobs_ = 0;
    factions_ = {};
    changed = true;
}

void Census::count(const Entry& entry, std::size_t works) {
    jobs_ += entry.change;
    by_work_.resize(works);
    if (entry.work) {
        by_work_.at(entry.work.index) += entry.change;
    }
    if (!entry.faction) {
        return;
    }
    Counts& counts = factions_[entry.faction.index];
    if (counts.by_district.empty()) {
        counts.by_district.resize(static_cast<std::size_t>(across_) * down_);
        counts.by_district_and_work.resize(counts.by_district.size() * works);
    }
    const std::size_t district = district_of(entry.site);
    counts.by_district[district] += entry.change;
    if (entry.work) {
        counts.by_district_and_work[district * works + entry.work.index] += entry.change;
    }
    changed = true;
}

int Census::workers_round(FactionId faction, Cell cell) const {
    const std::vector<int>& counts = factions_[faction.index].by_district;
    if (counts.empty()) {
        return 0;
    }
    const Cell district{cell.x >> district_shift, cell.y >> district_shift};
    int workers = 0;
    Area::of(district).grown(1).clipped(Size{across_, down_}.area()).each([&](Cell each) {
        workers += counts[each.y * across_ + each.x];
    });
    return workers;
}

Distance Census::horizon(FactionId faction, Cell cell) const {
    constexpr Distance horizon_of_one = Distance{16384} * straight_length;
    return std::max(far_off, horizon_of_one / (workers_round(faction, cell) + 1));
}

/// A trek is worth making if those who are there, or on their way, will not have done the work before it ends. And one
/// pawn goes to work that nobody there is at, as it may be that nobody there can do it.
std::int64_t Census::room_for(const Trek& trek) const {
    const Counts& counts = factions_[trek.faction.index];
    const std::int64_t wanted = std::max<std::int64_t>(party, trek.tasks * walk_of_a_job / trek.length);
    if (counts.by_district.empty()) {
        return wanted;
    }
    const std::size_t district = district_of(trek.site);
    const bool is_untended = counts.by_district_and_work[district * by_work_.size() + trek.work.index] == 0;
    return std::max<std::int64_t>(wanted - counts.by_district[district], is_untended ? 1 : 0);
}

bool Census::yields_to_rival(FactionId faction, const Work& work, const Shelf& shelf, Cell cell) const {
    const std::optional<Cell> rival = work.rival ? work.rival(cell, shelf) : std::nullopt;
    return rival && workers_round(faction, *rival) > 0;
}

} // namespace croft::detail
