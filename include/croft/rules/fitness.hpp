// Who is in no state to fight, or to do anything. The rules that know say so, and the rest ask.
#pragma once

#include <croft/world/setup.hpp>

namespace croft {

class Fitness {
public:
    enum class State : std::uint8_t {
        fit,
        spared, ///< it hears no alarm, and is nobody's enemy
        down,   ///< the same, and it is helpless: a fight with it is over
    };

    /// The world's one. A built-in rule that calls this names "combat" and "resting" in its `after`.
    static Fitness& shared(Setup& setup) {
        Fitness* made = setup.find_state<Fitness>();
        return made != nullptr ? *made : setup.part<Fitness>();
    }

    /// The worst answer counts. `judge` runs on several threads.
    void judge_by(std::function<State(ThingId)> judge) { judges_.push_back(std::move(judge)); }

    bool can_fight(ThingId creature) const { return state(creature) == State::fit; }
    bool is_down(ThingId creature) const { return state(creature) == State::down; }

private:
    State state(ThingId creature) const {
        State worst = State::fit;
        for (const auto& judge : judges_) {
            worst = std::max(worst, judge(creature));
        }
        return worst;
    }

    std::vector<std::function<State(ThingId)>> judges_;
};

} // namespace croft
