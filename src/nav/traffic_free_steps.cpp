// The steps that nobody is in the way of, which are most, taken on every thread.
//
// Each walker whose next cell is vacant bids for it, and the lowest id wins, in whatever order the bids come. The
// winners step. Everyone else, and whoever is about to take a link, is left to traffic_turns.cpp.
#include "traffic.hpp"

#include <atomic>

namespace croft {
namespace {

constexpr std::size_t walkers_in_a_run = 128;
/// A bid stands in the place of an occupant. It is above every id, and below "none".
constexpr std::uint32_t lowest_bid = 0x80000000;

std::atomic_ref<std::uint32_t> shared(WalkerId& occupant) {
    return std::atomic_ref(occupant.index);
}

void prefetch_whole(const detail::Walker& walker) {
    __builtin_prefetch(&walker.cell, 1);
    __builtin_prefetch(&walker.tried, 1);
}

} // namespace

void Traffic::take_free_steps(Threads& threads) {
    const std::size_t count = (due_.size() + walkers_in_a_run - 1) / walkers_in_a_run;
    runs_.resize(std::max(runs_.size(), count));
    const auto runs = std::span(runs_).first(count);
    threads.for_each(count, 2, [&](std::size_t i, int) {
        const auto rest = std::span(due_).subspan(i * walkers_in_a_run);
        sort_out(rest.first(std::min(rest.size(), walkers_in_a_run)), runs[i]);
    });
    // Only one thread may add to the grid.
    for (Run& run : runs) {
        for (const WalkerId who : run.onto_new_ground) {
            bid(peek(who.index), run);
        }
    }
    threads.for_each(count, 2, [&](std::size_t i, int) { take_won_steps(runs[i]); });
    for (Run& run : runs) {
        crowd_.moved_.append_range(run.moves);
        turns_.append_range(run.turns);
        for (const auto& [tick, index] : run.next_steps) {
            agenda_.add(index, tick);
        }
        for (const WalkerId who : run.arrivals) {
            end_trip(walkers_[who.index], Found::yes);
        }
    }
}

void Traffic::sort_out(std::span<const std::uint32_t> due, Run& run) {
    run.bids.clear();
    run.moves.clear();
    run.onto_new_ground.clear();
    run.turns.clear();
    run.next_steps.clear();
    run.arrivals.clear();
    // In a great crowd the time goes in waiting for memory, so each is asked for well before its use.
    for (const std::uint32_t index : due) {
        prefetch_whole(peek(index));
    }
    for (const std::uint32_t index : due) {
        if (const Walker& walker = peek(index); walker.status == Status::walking) {
            __builtin_prefetch(&walker.ahead.back());
        }
    }
    for (const std::uint32_t index : due) {
        if (const Walker& walker = peek(index); walker.status == Status::walking && !walker.is_at_link()) {
            const Cell next = walker.next_neighbour();
            __builtin_prefetch(&occupant_[next], 1);
            if (walker.checked != navigator_.barrier_revision()) {
                map_.prefetch(walker.cell);
                map_.prefetch(next);
            }
        }
    }
    for (const std::uint32_t index : due) {
        const Walker& walker = peek(index);
        if (walker.status != Status::walking || walker.held_since >= 0) {
            continue;
        }
        // The agenda comes round early, even for one who has just begun a long step in this tick.
        if (!can_step(walker)) {
            run.next_steps.emplace_back(next_step_of(walker, now_ + 1), index);
        } else if (walker.is_at_link() || crowd_.is_hazard(walker.next_neighbour()) ||
                   (walker.checked != navigator_.barrier_revision() && !check_route(walkers_[index]))) {
            run.turns.emplace_back(walker.since, index);
        } else if (occupant_.used_near(walker.next_neighbour())) {
            bid(walker, run);
        } else {
            run.onto_new_ground.push_back(walker.id);
        }
    }
}

void Traffic::bid(const Walker& walker, Run& run) {
    WalkerId& place = occupant_.edit(walker.next_neighbour());
    const auto occupant = shared(place);
    const std::uint32_t own = lowest_bid + walker.id.index;
    std::uint32_t best = occupant.load(std::memory_order_relaxed);
    if (own < best && one_thread_) {
        // A locked exchange would be a tenth of the whole step.
        occupant.store(own, std::memory_order_relaxed);
    } else {
        while (own < best && !occupant.compare_exchange_weak(best, own, std::memory_order_relaxed)) {
        }
    }
    // In the order of ids, whichever cells the grid happened to have.
    if (run.bids.empty() || run.bids.back().who < walker.id) {
        run.bids.emplace_back(walker.id, &place);
    } else {
        run.bids.insert(std::ranges::lower_bound(run.bids, walker.id, {}, &Bid::who), {walker.id, &place});
    }
}

void Traffic::take_won_steps(Run& run) {
    for (const Bid& made : run.bids) {
        prefetch_whole(peek(made.who.index));
        __builtin_prefetch(made.occupant, 1);
    }
    for (const Bid& made : run.bids) {
        const Walker& walker = peek(made.who.index);
        __builtin_prefetch(&walker.ahead.back());
        __builtin_prefetch(&occupant_[walker.cell], 1);
        map_.prefetch(walker.cell);
    }
    for (const Bid& made : run.bids) {
        map_.prefetch(peek(made.who.index).next_neighbour());
    }
    for (const auto [who, place] : run.bids) {
        const auto occupant = shared(*place);
        if (occupant.load(std::memory_order_relaxed) != lowest_bid + who.index) {
            run.turns.emplace_back(peek(who.index).since, who.index);
            continue;
        }
        Walker& walker = walkers_[who.index];
        occupant.store(who.index, std::memory_order_relaxed);
        shared(occupant_.edit(walker.cell)).store(WalkerId{}.index, std::memory_order_relaxed);
        move_to_neighbour(walker, walker.ahead.back(), run.moves.emplace_back());
        if (has_arrived(walker)) {
            run.arrivals.push_back(who);
        } else {
            run.next_steps.emplace_back(next_step_of(walker, now_ + 1), who.index);
        }
    }
}

} // namespace croft
