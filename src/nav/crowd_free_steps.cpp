// The steps that nobody is in the way of, which are most, taken on every thread.
//
// Each walker whose next cell is vacant bids for it, and the lowest id wins, in whatever order the bids come. The
// winners step. Everyone else is left to crowd_steps.cpp.
#include <croft/nav/crowd.hpp>

#include <atomic>

namespace croft {
namespace {

constexpr std::size_t walkers_in_a_run = 128;
/// A bid stands in the place of an occupant. It is above every id, and below "none".
constexpr std::uint32_t lowest_bid = 0x80000000;

std::atomic_ref<std::uint32_t> shared(WalkerId& occupant) {
    return std::atomic_ref(occupant.index);
}

void prefetch_whole(const Walker& walker) {
    __builtin_prefetch(&walker.cell, 1);
    __builtin_prefetch(&walker.tried, 1);
}

} // namespace

void Crowd::take_free_steps(Threads& threads) {
    const std::size_t count = (due_.size() + walkers_in_a_run - 1) / walkers_in_a_run;
    runs_.resize(std::max(runs_.size(), count));
    const auto runs = std::span(runs_).first(count);
    threads.for_each(count, 2, [&](std::size_t i, int) {
        const auto rest = std::span(due_).subspan(i * walkers_in_a_run);
        sort_out(rest.first(std::min(rest.size(), walkers_in_a_run)), runs[i]);
    });
    // Only one thread may add to the grid.
    for (Run& run : runs) {
        for (const Move& move : run.onto_new_ground) {
            bid(move, run);
        }
    }
    threads.for_each(count, 2, [&](std::size_t i, int) { take_won_steps(runs[i]); });
    for (Run& run : runs) {
        moved_.append_range(run.moves);
        turns_.append_range(run.turns);
        for (const auto& [tick, index] : run.next_steps) {
            agenda_.add(index, tick);
        }
        for (const WalkerId who : run.arrivals) {
            end_trip(walkers_[who.index], true);
        }
    }
}

void Crowd::sort_out(std::span<const std::uint32_t> due, Run& run) {
    run.moves.clear();
    run.onto_new_ground.clear();
    run.turns.clear();
    run.next_steps.clear();
    run.arrivals.clear();
    // In a great crowd the time goes in waiting for memory, so each is asked for well before its use.
    for (const std::uint32_t index : due) {
        prefetch_whole(walkers_[index]);
    }
    for (const std::uint32_t index : due) {
        if (const Walker& walker = walkers_[index]; walker.phase == Walker::Phase::walking) {
            __builtin_prefetch(&walker.ahead.back());
            for (const int rows : {-1, 0, 1}) {
                const Cell near{walker.cell.x, std::clamp(walker.cell.y + rows, 0, map_.size().height - 1)};
                __builtin_prefetch(&occupant_[near]);
                map_.prefetch(near);
            }
        }
    }
    for (const std::uint32_t index : due) {
        Walker& walker = walkers_[index];
        if (walker.phase != Walker::Phase::walking || walker.moved == now_ || walker.held_since >= 0) {
            continue;
        }
        if (!can_step(walker)) {
            run.next_steps.emplace_back(next_step_of(walker, now_ + 1), index);
        } else if (!check_route(walker)) {
            run.turns.emplace_back(walker.since, index);
        } else if (const Move move{WalkerId::at(index), walker.cell, walker.next_cell()};
                   occupant_.used_near(move.to)) {
            bid(move, run);
        } else {
            run.onto_new_ground.push_back(move);
        }
    }
}

void Crowd::bid(const Move& move, Run& run) {
    const auto occupant = shared(occupant_.edit(move.to));
    const std::uint32_t own = lowest_bid + move.who.index;
    std::uint32_t best = occupant.load(std::memory_order_relaxed);
    while (own < best && !occupant.compare_exchange_weak(best, own, std::memory_order_relaxed)) {
    }
    // In the order of ids, whichever cells the grid happened to have.
    run.moves.insert(run.moves.empty() || run.moves.back().who < move.who
                         ? run.moves.end()
                         : std::ranges::lower_bound(run.moves, move.who, {}, &Move::who),
                     move);
}

void Crowd::take_won_steps(Run& run) {
    for (const Move& move : run.moves) {
        prefetch_whole(walkers_[move.who.index]);
        __builtin_prefetch(&occupant_[move.from], 1);
        __builtin_prefetch(&occupant_[move.to], 1);
        map_.prefetch(move.from);
        map_.prefetch(move.to);
    }
    for (const Move& move : run.moves) {
        __builtin_prefetch(&walkers_[move.who.index].ahead.back());
    }
    std::size_t won = 0;
    for (const Move& move : run.moves) {
        Walker& walker = walkers_[move.who.index];
        const auto occupant = shared(occupant_.edit(move.to));
        if (occupant.load(std::memory_order_relaxed) != lowest_bid + move.who.index) {
            run.turns.emplace_back(walker.since, move.who.index);
            continue;
        }
        occupant.store(move.who.index, std::memory_order_relaxed);
        shared(occupant_.edit(move.from)).store(WalkerId{}.index, std::memory_order_relaxed);
        run.moves[won++] = move_on(walker, walker.ahead.back());
        if (has_arrived(walker)) {
            run.arrivals.push_back(id_of(walker));
        } else {
            run.next_steps.emplace_back(next_step_of(walker, now_ + 1), id_of(walker).index);
        }
    }
    run.moves.resize(won);
}

} // namespace croft
