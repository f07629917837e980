// Ids for the things that are made in lanes.
//
// A lane cannot know how many ids the others will take, and its own must not depend on that. So the free ids of a kind
// are dealt out from the top of their stack in endless rounds, in which each lane has fixed places, more of them if it
// has more work. Where the stack runs out, runs of new ids are dealt in the same way. Afterwards the gaps are closed,
// and the stacks that were used are topped up, which keeps a kind's ids together and makes running out rare.
#include <croft/things/detail/free_ids.hpp>

#include <algorithm>
#include <numeric>

namespace croft {
namespace {

constexpr std::uint32_t ids_in_a_run = 8;
/// Stands in a stack for an id that a lane has taken.
constexpr std::uint32_t dealt = UINT32_MAX;

} // namespace

void FreeIds::open_lanes(std::span<const std::uint32_t> loads, std::size_t ids) {
    const std::size_t busy = loads.size() - std::ranges::count(loads, 0U);
    const std::size_t total = std::accumulate(loads.begin(), loads.end(), std::size_t{0});
    lanes_.resize(loads.size());
    ids_ = ids;
    round_ = 0;
    for (std::size_t lane = 0; lane < loads.size(); ++lane) {
        lanes_[lane].first = round_;
        lanes_[lane].width = (loads[lane] * busy + total - 1) / total;
        round_ += lanes_[lane].width;
    }
}

std::size_t FreeIds::place_in_deal(const Lane& lane, std::size_t turn) const {
    return turn / lane.width * round_ + lane.first + turn % lane.width;
}

std::uint32_t FreeIds::take_in_lane(KindId kind) {
    Lane& lane = lanes_[Lanes::current()];
    const auto found = std::ranges::find(lane.uses, kind, &Use::kind);
    Use& use = found != lane.uses.end() ? *found : lane.uses.emplace_back(Use{.kind = kind});
    const Stack& stack = by_kind_[kind.index];
    use.deepest = place_in_deal(lane, use.count++);
    if (use.deepest < stack.size) {
        const auto height = static_cast<std::uint32_t>(stack.size - 1 - use.deepest);
        lane.taken.emplace_back(kind, height);
        return std::exchange(places_.edit(stack.index_of(height)), dealt);
    }
    if (use.next_new == use.end_of_run) {
        const std::size_t first = ids_ + place_in_deal(lane, lane.runs.size()) * ids_in_a_run;
        require(first < INT32_MAX - ids_in_a_run, "there are no more ids for things");
        lane.runs.push_back(kind);
        use.next_new = static_cast<std::uint32_t>(first);
        use.end_of_run = use.next_new + ids_in_a_run;
    }
    return use.next_new++;
}

std::size_t FreeIds::close_lanes() {
    for (Lane& lane : lanes_) {
        for (const auto& [kind, height] : lane.taken) {
            close_gap(by_kind_[kind.index], height);
        }
        count_ -= lane.taken.size();
        lane.taken.clear();
    }
    free_skipped_runs();
    for (Lane& lane : lanes_) {
        for (const Use& use : lane.uses) {
            add_range(use.kind, use.next_new, use.end_of_run);
        }
        for (const auto& [kind, place] : lane.freed) {
            add(kind, place);
        }
        lane.freed.clear();
    }
    for (Lane& lane : lanes_) {
        for (const Use& use : lane.uses) {
            // A burst is no reason to keep as many again.
            top_up(use.kind, std::min(use.deepest, 16 * round_) + round_);
        }
        lane.uses.clear();
    }
    return ids_;
}

void FreeIds::close_gap(Stack& stack, std::uint32_t height) {
    while (stack.size > 0 && places_[stack.index_of(stack.size - 1)] == dealt) {
        --stack.size;
    }
    if (height < stack.size) {
        const std::uint32_t top = places_[stack.index_of(--stack.size)];
        places_.edit(stack.index_of(height)) = top;
    }
}

/// The runs that no lane took go to the kind that took the next.
void FreeIds::free_skipped_runs() {
    std::vector<KindId> takers;
    for (Lane& lane : lanes_) {
        for (std::size_t turn = 0; turn < lane.runs.size(); ++turn) {
            const std::size_t run = place_in_deal(lane, turn);
            takers.resize(std::max(takers.size(), run + 1));
            takers[run] = lane.runs[turn];
        }
        lane.runs.clear();
    }
    KindId next;
    for (std::size_t run = takers.size(); run-- > 0;) {
        if (takers[run]) {
            next = takers[run];
        } else {
            add_range(next, ids_ + run * ids_in_a_run, ids_ + (run + 1) * ids_in_a_run);
        }
    }
    ids_ += takers.size() * ids_in_a_run;
}

/// The lowest ends on top.
void FreeIds::add_range(KindId kind, std::size_t first, std::size_t end) {
    while (end > first) {
        add(kind, static_cast<std::uint32_t>(--end));
    }
}

void FreeIds::top_up(KindId kind, std::size_t wanted) {
    if (by_kind_[kind.index].size >= wanted) {
        return;
    }
    const std::size_t more = std::max(wanted, page_size);
    Stack& fullest = fullest_stack();
    if (!has_too_many(ids_) || fullest.size < 4 * more) {
        add_range(kind, ids_, ids_ + more);
        ids_ += more;
        return;
    }
    for (std::size_t i = 0; i < more; ++i) {
        add(kind, pop(fullest));
    }
}

} // namespace croft
