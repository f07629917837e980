#include "calling.hpp"

namespace croft::detail {

Sweep Sweep::among(std::int64_t workers, Tick now) {
    constexpr std::int64_t longest_period = 8;
    constexpr std::int64_t workers_for_each_tick = 4096;
    return {static_cast<int>(std::min(1 + workers / workers_for_each_tick, longest_period)), now};
}

Calling::Calling(const WorkRegistry& registry, const Boards& boards, const Workers& workers, const Census& census,
                 const Crowd& crowd, const Things& things)
    : registry_(registry), boards_(boards), workers_(workers), census_(census), crowd_(crowd), things_(things) {}

void Calling::begin(WorkId work, Sweep sweep, Threads& threads) {
    work_ = work;
    sweep_ = sweep;
    is_fresh_ = true;
    sources_.clear();
    spots_.clear();
    const Board& board = boards_[registry_.boards[work.index]];
    if (board.empty()) {
        return;
    }
    for (const ZoneId zone : workers_.idlers().zones()) {
        const auto shelves = board.shelves(zone);
        const Shelves takers = shelves.empty() ? Shelves() : idle_takers(workers_, work, zone);
        for (auto shelf = shelves.begin(); shelf != shelves.end() && !takers.empty(); ++shelf) {
            if (registry_.is_open(work, **shelf)) {
                sources_.push_back({zone, (*shelf)->topic, *shelf, takers});
            }
        }
    }
    // Only a large map has enough blocks to be worth another thread.
    threads.for_each(sources_.size(), sweep.period > 1 ? 1 : 64, [this](std::size_t i, int) {
        sources_[i].shelf->cells.first_in_each_block(sources_[i].blocks);
        std::erase_if(sources_[i].blocks, [this](Cell cell) { return !sweep_.looks_at(cell); });
    });
    for (std::uint32_t source = 0; source < sources_.size(); ++source) {
        for (const Cell cell : sources_[source].blocks) {
            spots_.push_back({source, cell});
        }
    }
}

void Calling::look_up_sources() {
    const Source* previous = nullptr;
    for (Source& source : sources_) {
        source.shelf = boards_[registry_.boards[work_.index]].shelf(source.zone, source.topic);
        const bool is_same_zone = previous != nullptr && previous->zone == source.zone;
        source.takers = is_same_zone ? previous->takers : idle_takers(workers_, work_, source.zone);
        if (source.shelf != nullptr && (source.takers.empty() || !registry_.is_open(work_, *source.shelf))) {
            source.shelf = nullptr;
        }
        previous = &source;
    }
}

void Calling::find_taker(Spot& spot) const {
    const Source& source = sources_[spot.source];
    spot = {spot.source, spot.cell};
    if (source.shelf == nullptr) {
        return;
    }
    if (!is_fresh_) {
        std::vector<Cell> first;
        source.shelf->cells.cells_in_block(spot.cell, 1, first);
        if (first.empty()) {
            return;
        }
        spot.cell = first.front();
    }
    const Work& work = registry_.works[work_.index];
    const bool looks_far = work.urge || (work.worth_a_trek && sweep_.looks_far_from(spot.cell));
    const Distance range = looks_far ? any_distance : commute;
    const std::optional<Cell> nearest = source.takers.nearest(spot.cell, range, [](Cell) { return true; });
    if (!nearest) {
        return;
    }
    const WalkerId taker = crowd_.at(*nearest);
    const Way way = workers_[taker.index].way;
    if (census_.yields_to_rival(faction_of(way), work, *source.shelf, spot.cell)) {
        return;
    }
    spot.away = octile(spot.cell, *nearest);
    if (spot.away > commute && !work.urge) {
        spot.trek = Trek::to(things_, way, work_, *source.shelf, spot.cell, spot.away);
        if (census_.room_for(*spot.trek) == 0) {
            return;
        }
    }
    spot.taker = taker;
}

/// For each of its first tasks, the nearest by the walk.
void Calling::pick_for(const Spot& spot, std::size_t most, Router& router, std::vector<Called>& picked) const {
    const Source& source = sources_[spot.source];
    most = std::min(most, source.takers.size());
    if (spot.trek) {
        most = std::min<std::size_t>(most, census_.room_for(*spot.trek));
    }
    std::vector<Cell> tasks;
    source.shelf->cells.cells_in_block(spot.cell, most, tasks);
    const Way way = workers_[spot.taker.index].way;
    std::vector<Cell> taken;
    const ShelvesWhere unpicked(source.takers, [&](Cell cell) { return !std::ranges::binary_search(taken, cell); });
    picked.clear();
    for (const Cell task : tasks) {
        // The others have a later round, in which it is asked whether theirs is a trek.
        if (!picked.empty() && octile(task, unpicked.nearest(task).value()) > std::max(commute, 2 * spot.away)) {
            return;
        }
        const bool has_choice = source.takers.size() > 1;
        const Cell cell = has_choice ? router.nearest(task, way, unpicked).value() : crowd_.cell(spot.taker);
        taken.insert(std::ranges::lower_bound(taken, cell), cell);
        picked.push_back({crowd_.at(cell).index, octile(task, cell), {work_, source.shelf, task, spot.trek}});
    }
}

std::span<const Calling::Called> Calling::pick(std::size_t most_each, Threads& threads, std::deque<Planner>& planners) {
    called_.clear();
    if (spots_.empty()) {
        return called_;
    }
    if (!is_fresh_) {
        look_up_sources();
    }
    threads.for_each(spots_.size(), 32, [this](std::size_t i, int) { find_taker(spots_[i]); });
    is_fresh_ = false;
    std::erase_if(spots_, [](const Spot& spot) { return !spot.taker; });

    // Of the spots that have one nearest idler, only the closest calls in this round, as they would pick the same.
    std::ranges::sort(spots_, {}, [this](const Spot& spot) {
        return std::tuple(spot.taker, spot.away, spot.cell, sources_[spot.source].topic);
    });
    calling_.clear();
    for (const Spot& spot : spots_) {
        if (calling_.empty() || calling_.back()->taker != spot.taker) {
            calling_.push_back(&spot);
        }
    }
    picked_.resize(std::max(picked_.size(), calling_.size()));
    threads.for_each(calling_.size(), 2, [&](std::size_t i, int thread) {
        pick_for(*calling_[i], most_each, planners[thread].router(), picked_[i]);
    });
    for (const std::vector<Called>& some : std::span(picked_).first(calling_.size())) {
        called_.append_range(some);
    }
    std::ranges::stable_sort(called_, {}, [](const Called& each) { return std::pair(each.pawn, each.away); });
    called_.erase(std::ranges::unique(called_, {}, &Called::pawn).begin(), called_.end());
    std::ranges::stable_sort(called_, {}, &Called::away);
    return called_;
}

} // namespace croft::detail
