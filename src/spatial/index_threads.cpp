// Changing the index's sets of cells on several threads.
//
// Changes within different blocks of a CellSet write to nothing in common, so bands of blocks go to different threads.
// The few that change a set above its blocks are left over, and are shared out by sort.
#include <croft/spatial/index.hpp>

namespace croft {
namespace {

/// Calls `fetch` for a few items and then `use` for them, so that their waits for memory overlap.
template <class Item>
void each_fetched(std::span<const Item> items, auto&& fetch, auto&& use) {
    constexpr std::size_t together = 16;
    for (std::size_t first = 0; first < items.size(); first += together) {
        const auto some = items.subspan(first, std::min(together, items.size() - first));
        std::ranges::for_each(some, fetch);
        std::ranges::for_each(some, use);
    }
}

} // namespace

void Index::put_off(Sort sort, const Cell& cell) {
    Backlog& backlog = backlogs_.here();
    backlog.stale.push_back({cell, sort});
    backlog.sorts = std::max<std::size_t>(backlog.sorts, sort + 1);
}

void Index::close_lanes(Threads& threads) {
    std::size_t sorts = 0;
    backlogs_.each([&](Backlog& backlog) {
        count_ += std::exchange(backlog.added, 0);
        sorts = std::max(sorts, std::exchange(backlog.sorts, 0));
    });
    if (sorts == 0) {
        return;
    }
    cells_of(static_cast<Sort>(sorts - 1));
    open_bands();
    threads.for_each(bands_.size(), 1, [&](std::size_t band, int) {
        constexpr std::size_t lanes_in_a_band = CellSet::block_side / Lanes::rows;
        // The lanes on either side reach into it too.
        const std::size_t first = std::max<std::size_t>(band * lanes_in_a_band, 1) - 1;
        const std::size_t end = std::min((band + 1) * lanes_in_a_band + 1, backlogs_.size());
        for (std::size_t lane = first; lane < end; ++lane) {
            for (const Stale& stale : backlogs_[lane].stale) {
                if (std::cmp_equal(stale.cell.y / CellSet::block_side, band)) {
                    refresh_within_block(stale, bands_[band]);
                }
            }
        }
    });
    backlogs_.each([](Backlog& backlog) { backlog.stale.clear(); });
    close_bands(threads);
}

void Index::open_bands() {
    bands_.resize((size_.height + CellSet::block_side - 1) / CellSet::block_side);
}

/// The set is told what the links say now, so the order of stale cells does not matter.
void Index::refresh_within_block(const Stale& stale, Band& band) {
    CellSet& cells = cells_[stale.sort];
    int& change = band.recount(stale.sort);
    const bool is_there = first_at(stale.cell, stale.sort) != none;
    if (!(is_there ? cells.insert_within_block(stale.cell, change) : cells.erase_within_block(stale.cell, change))) {
        band.stale.push_back(stale);
    }
}

void Index::close_bands(Threads& threads) {
    left_over_.resize(cells_.size());
    sorts_left_over_.clear();
    for (Band& band : bands_) {
        for (const auto& [sort, by] : band.recounts) {
            cells_[sort].recount(by);
        }
        for (const auto& [cell, sort] : band.stale) {
            if (left_over_[sort].empty()) {
                sorts_left_over_.push_back(sort);
            }
            left_over_[sort].push_back(cell);
        }
        band.recounts.clear();
        band.stale.clear();
    }
    threads.for_each(sorts_left_over_.size(), 1, [&](std::size_t i, int) {
        const Sort sort = sorts_left_over_[i];
        for (const Cell& cell : left_over_[sort]) {
            if (group_of(sort) == walkers) {
                cells_[sort].toggle(cell);
            } else if (first_at(cell, sort) != none) {
                cells_[sort].insert(cell);
            } else {
                cells_[sort].erase(cell);
            }
        }
        left_over_[sort].clear();
    });
}

/// A walker's step toggles both its cells in its sort's set. As there is at most one walker on a cell before and after,
/// that gives the right set in any order, whoever swaps with or follows whom.
void Index::move_all(std::span<const Move> moves, Threads& threads) {
    constexpr std::size_t least_slice = 256;
    constexpr std::size_t most_slices = 64;
    const std::size_t slices = std::min(moves.size() / least_slice, most_slices);
    if (slices < 2) {
        const auto fetch = [&](const Move& move) { prefetch(move.key); };
        each_fetched(moves, fetch, [&](const Move& move) {
            const auto& [key, to] = move;
            const Cell from = move_walker(key, to);
            CellSet& cells = cells_[sort_of(key)];
            if (!CellSet::in_one_block(from, to) || !cells.toggle_pair_within_block(from, to)) {
                cells.toggle(to);
                cells.toggle(from);
            }
        });
        return;
    }
    open_bands();
    const std::size_t bands = bands_.size();
    steps_.resize(most_slices * bands);
    threads.for_each(slices, 1, [&](std::size_t slice, int) {
        const std::size_t first = moves.size() * slice / slices;
        const std::size_t end = moves.size() * (slice + 1) / slices;
        move_walkers(moves.subspan(first, end - first), std::span(steps_).subspan(slice * bands, bands));
    });
    threads.for_each(bands, 1, [&](std::size_t band, int) {
        for (std::size_t slice = 0; slice < slices; ++slice) {
            if (std::vector<Step>& steps = steps_[slice * bands + band]; !steps.empty()) {
                take_steps(steps, bands_[band]);
                steps.clear();
            }
        }
    });
    close_bands(threads);
}

/// Changes only its entry, and gives where it was.
Cell Index::move_walker(Key key, const Cell& to) {
    require(contains(key) && group_of(sort_of(key)) == walkers && size_.contains(to),
            "a walker and a cell on the map are needed");
    Entry& entry = entries_.edit(key);
    const Cell from = entry.cell();
    entry.put_on(to);
    return from;
}

void Index::move_walkers(std::span<const Move> moves, std::span<std::vector<Step>> by_band) {
    const auto fetch = [&](const Move& move) { prefetch(move.key); };
    each_fetched(moves, fetch, [&](const Move& move) {
        const auto& [key, to] = move;
        const Cell from = move_walker(key, to);
        const Sort sort = sort_of(key);
        if (!CellSet::in_one_block(from, to)) {
            by_band[from.y / CellSet::block_side].push_back({from, from, sort});
            by_band[to.y / CellSet::block_side].push_back({to, to, sort});
        } else if (from != to) {
            by_band[to.y / CellSet::block_side].push_back({from, to, sort});
        }
    });
}

void Index::take_steps(std::span<const Step> steps, Band& band) {
    const auto fetch = [&](const Step& step) { cells_[step.sort].prefetch(step.to); };
    each_fetched(steps, fetch, [&](const Step& step) {
        const auto& [from, to, sort] = step;
        if (from == to) {
            toggle_within_block({to, sort}, band);
        } else if (!cells_[sort].toggle_pair_within_block(from, to)) {
            toggle_within_block({to, sort}, band);
            toggle_within_block({from, sort}, band);
        }
    });
}

void Index::toggle_within_block(const Stale& stale, Band& band) {
    if (!cells_[stale.sort].toggle_within_block(stale.cell, band.recount(stale.sort))) {
        band.stale.push_back(stale);
    }
}

} // namespace croft
