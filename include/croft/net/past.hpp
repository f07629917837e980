// The last day of a small world, kept in memory so that it can be run again: a snapshot every few hours, and the orders
// that were given since the first of them.
#pragma once

#include <croft/world/world.hpp>

namespace croft {

/// A snapshot and the orders after it. It shares nothing with the world that it is from.
struct PastMoment {
    WorldDef definition{};
    Tick tick = 0;
    std::shared_ptr<const Bytes> snapshot{};
    std::vector<std::pair<Tick, Command>> orders{};

    /// The world as it was at a tick from this one on. The orders that were given later are queued in it.
    std::unique_ptr<World> world_at(Tick wanted) const;
};

class RecentPast {
public:
    static constexpr std::int64_t most_people = 5000;
    static constexpr std::int64_t most_things = 2'000'000;
    /// How long before an event a player watches from: a minute of play.
    static constexpr Tick lead_in = 1200;

    /// Whether copying it is quick enough.
    static bool suits(const World& world);
    static PastMoment present(const World& world);

    /// After each step. It forgets everything while the world is too large.
    void follow(const World& world);
    /// Before an order is carried out.
    void note(const World& world, const Command& command);

    /// None if nothing is kept.
    std::optional<Tick> first_tick() const;
    /// The last snapshot up to a tick, or else the first, with the orders that were given before `end`.
    std::optional<PastMoment> moment_for(Tick tick, Tick end) const;

private:
    std::deque<PastMoment> moments_; ///< each with the orders up to the next
    Tick next_snapshot_ = 0;
};

} // namespace croft
