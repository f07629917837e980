#include "traffic.hpp"

#include <algorithm>

namespace croft {
namespace {

// Fewer would take less time than handing them to another thread.
constexpr std::size_t routes_for_a_thread = 8;
constexpr std::size_t steps_worth_sharing = 256;

template <class T>
void move_all(std::vector<T>& from, std::vector<T>& to) {
    if (!from.empty()) {
        to.append_range(from);
        from.clear();
    }
}

} // namespace

Traffic::Traffic(Crowd& crowd) : crowd_(crowd), lanes_(Lanes::count_on(crowd.map_.size())), first_move_(lanes_.size()) {
    for (std::size_t index = 0; index < crowd_.walkers_.size(); ++index) {
        if (Walker& walker = crowd_.walkers_[index]; walker.status == Walker::Status::walking) {
            book(Booking::make(walker.id, walker, crowd_.now_));
        }
    }
}

void Traffic::step(Threads& threads) {
    while (std::cmp_less(scratch_.size(), threads.count())) {
        scratch_.emplace_back(crowd_.navigator_);
    }
    serve_routes(threads);
    find_busy_lanes();
    move_oldest_first(threads);
    for (const int parity : {0, 1}) {
        together_ = busy_;
        std::erase_if(together_, [parity](int lane) { return lane % 2 != parity; });
        share(threads, together_,
              [this](int lane, int thread) { Stepper(crowd_, lanes_[lane], lane, scratch_[thread]).step_lane(); });
    }
    take_left_over_turns();
    look_for_detours(threads);
    report(threads);
}

void Traffic::serve_routes(Threads& threads) {
    crowd_.requests_.take(walkers_);
    served_.resize(walkers_.size());
    threads.for_each(walkers_.size(), routes_for_a_thread, [this](std::size_t i, int thread) {
        if (i + 1 < walkers_.size()) {
            crowd_.prefetch(WalkerId{walkers_[i + 1]});
        }
        served_[i] = serve(WalkerId{walkers_[i]}, scratch_[thread]);
    });
    for (std::size_t i = 0; i < served_.size(); ++i) {
        using enum Served::Outcome;
        const Served::Outcome outcome = served_[i].outcome;
        if (outcome == set_off) {
            book(served_[i].booking);
            ++crowd_.counts_.searches;
        } else if (outcome != withdrawn) {
            crowd_.endings_.push_back({WalkerId{walkers_[i]}, outcome == arrived});
        }
        if (outcome == lost) {
            ++crowd_.counts_.searches;
            ++crowd_.counts_.failed;
        }
    }
}

Traffic::Served Traffic::serve(WalkerId who, Stepper::Scratch& scratch) {
    using enum Served::Outcome;
    Walker& walker = crowd_.walkers_[who.index];
    if (walker.status != Walker::Status::routing) {
        return {withdrawn};
    }
    if (walker.has_arrived(crowd_.map_)) {
        walker.arrive();
        return {arrived};
    }
    if (const Found found = scratch.router.find(walker.cell, walker.goal, walker.gait.way, scratch.route);
        found != Found::yes) {
        walker.halt();
        return {found == Found::lost ? lost : unreachable};
    }
    walker.ahead.push(scratch.route);
    walker.status = Walker::Status::walking;
    walker.checked = crowd_.navigator_.barrier_revision();
    walker.ready = std::max(walker.ready, crowd_.now_ * cell_cost);
    return {set_off, Booking::make(who, walker, crowd_.now_)};
}

void Traffic::find_busy_lanes() {
    busy_.clear();
    load_ = 0;
    for (int lane = 0; lane < std::ssize(lanes_); ++lane) {
        const auto& lists = lanes_[lane].lists;
        if (const std::size_t due = lists[Booking::list_for(crowd_.now_)].size() + lists[Booking::held].size()) {
            busy_.push_back(lane);
            load_ += due;
        }
    }
}

/// Calls `work(lane, thread)` for each of these lanes.
void Traffic::share(Threads& threads, std::span<const int> lanes, const std::function<void(int, int)>& work) const {
    if (load_ < steps_worth_sharing) {
        for (const int lane : lanes) {
            work(lane, 0);
        }
        return;
    }
    threads.for_each(lanes.size(), 1, [&](std::size_t i, int thread) { work(lanes[i], thread); });
}

void Traffic::move_oldest_first(Threads& threads) {
    together_ = busy_;
    std::erase_if(together_, [this](int lane) { return lanes_[lane].lists[Booking::held].empty(); });
    share(threads, together_,
          [this](int lane, int thread) { Stepper(crowd_, lanes_[lane], lane, scratch_[thread]).line_up_held(); });
    for (const int lane : together_) {
        if (!lanes_[lane].turns.empty()) {
            outside_.turns.push_back(lanes_[lane].turns.front());
        }
    }
    if (!outside_.turns.empty()) {
        outside_.turns = {std::ranges::min(outside_.turns)};
        Stepper(crowd_, outside_, Stepper::no_lane, scratch_[0]).take_turns();
    }
}

void Traffic::take_left_over_turns() {
    for (const int lane : busy_) {
        move_all(lanes_[lane].left_over, outside_.turns);
    }
    for (const TurnToStep turn : outside_.turns) {
        Walker& walker = crowd_.walkers_[turn.walker];
        walker.put_off = false;
        walker.tried = -1;
    }
    Stepper(crowd_, outside_, Stepper::no_lane, scratch_[0]).take_turns();
}

void Traffic::look_for_detours(Threads& threads) {
    for (const int lane : busy_) {
        move_all(lanes_[lane].detours, outside_.detours);
    }
    threads.for_each(outside_.detours.size(), 2, [this](std::size_t i, int thread) {
        Stepper(crowd_, outside_, Stepper::no_lane, scratch_[thread]).look_for_detour(WalkerId{outside_.detours[i]});
    });
    outside_.detours.clear();
}

/// Gives the crowd what came of the steps, in the order of the lanes.
void Traffic::report(Threads& threads) {
    std::size_t count = 0;
    for (const int lane : busy_) {
        first_move_[lane] = count;
        count += lanes_[lane].moves.size();
        take_in(lanes_[lane]);
    }
    take_in(outside_);
    std::vector<Crowd::Move>& all = crowd_.moves_;
    crowd_.move_count_ = count + outside_.moves.size();
    all.resize(std::max(all.size(), crowd_.move_count_));
    const auto copy_moves = [&all](TrafficLane& from, std::size_t first) {
        std::ranges::copy(from.moves, all.data() + first);
        from.moves.clear();
    };
    share(threads, busy_, [&](int lane, int) { copy_moves(lanes_[lane], first_move_[lane]); });
    copy_moves(outside_, count);
}

/// All but its moves, which are too many for one thread.
void Traffic::take_in(TrafficLane& lane) {
    move_all(lane.pushed_moves, crowd_.pushed_moves_);
    move_all(lane.barrier_moves, crowd_.barrier_moves_);
    move_all(lane.endings, crowd_.endings_);
    move_all(lane.standoffs, crowd_.standoffs_);
    for (const Booking booking : lane.bookings) {
        book(booking);
    }
    lane.bookings.clear();
}

} // namespace croft
