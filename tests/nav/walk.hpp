// A crowd under watch, for the tests of crowds.
#pragma once

#include "maps.hpp"

#include <croft/nav/crowd.hpp>

#include <gtest/gtest.h>

namespace croft {

/// A crowd that is checked on every tick: legal steps, one walker to a cell, and the bound on the oldest trip.
class Walk {
public:
    explicit Walk(Map map) : navigator(std::move(map)), crowd(navigator) {}

    WalkerId send(Cell from, Cell to, int ticks_per_cell) {
        const WalkerId who = add(from, {.ticks_per_cell = static_cast<std::uint16_t>(ticks_per_cell)});
        if (!crowd.send(who, {to})) {
            ++travelling;
        }
        return who;
    }
    WalkerId add(Cell cell, Gait gait) { return walkers_.emplace_back(crowd.add(cell, gait)); }
    void remove(WalkerId who) {
        if (crowd.is_under_way(who)) {
            --travelling;
        }
        crowd.remove(who);
        std::erase(walkers_, who);
    }

    void step() {
        crowd.step(threads_);
        ++now;
        for (const Crowd::Ending ending : crowd.endings()) {
            --travelling;
            if (!ending.arrived) {
                ++failed;
            }
        }
        for (const Crowd::Move& move : crowd.moved()) {
            const WalkerId who = move.who;
            ASSERT_EQ(std::pair(move.from, move.to), std::pair(crowd.stride(who).from, crowd.cell(who)));
            Direction step = direction_of(move.to - move.from);
            if (const CellLink* link = navigator.map().links().between(move.from, move.to)) {
                step = navigator.map().links().step_along(*link);
                ++links_taken;
            }
            ASSERT_GT(checked_cost(navigator.map(), crowd.gait(who).way, move.from, move.to, {step}), 0);
            ASSERT_FALSE(crowd.is_pinned(who) && move.pushed);
        }
        Violations violations;
        crowd.audit(violations);
        ASSERT_EQ(violations, Violations{});
        watch_oldest();
    }

    /// Says whether every trip ended within that many ticks.
    bool finish(Tick most) {
        for (; travelling > 0 && most > 0 && !testing::Test::HasFailure(); --most) {
            step();
        }
        return travelling == 0;
    }

    Navigator navigator;
    Crowd crowd;
    Tick now = 0;
    int travelling = 0;
    int failed = 0;
    int links_taken = 0;
    bool all_friends = true;

private:
    void watch_oldest() {
        WalkerId oldest;
        for (const WalkerId who : walkers_) {
            if (crowd.is_walking(who) &&
                (!oldest || std::pair(crowd[who].since, who) < std::pair(crowd[oldest].since, oldest))) {
                oldest = who;
            }
        }
        if (!oldest || !all_friends) {
            return;
        }
        if (oldest != oldest_ || crowd[oldest].ahead.size() < steps_left_) {
            oldest_ = oldest;
            steps_left_ = crowd[oldest].ahead.size();
            gained_ = now;
        }
        ASSERT_LE(now - gained_, Crowd::longest_wait(crowd[oldest].gait, navigator.map()));
    }

    Threads threads_;
    std::vector<WalkerId> walkers_;
    WalkerId oldest_;
    std::size_t steps_left_ = 0;
    Tick gained_ = 0;
};

} // namespace croft
