// Watching a world for nonsense: what breaks no invariant, but that no player would forgive. See docs/commands.md.
//
// Most nonsense is a state that is fine for a moment and wrong if it lasts. So the checks look at the world now and
// then and say what they suspect, and a suspicion that is there at every look for long enough is reported. They go by
// the things in the world, and not by the boards from which pawns take their work.
#pragma once

#include <croft/world/world.hpp>

namespace croft {

struct Nonsense {
    Tick tick = 0;
    std::string sort{}; ///< one word, such as "starving" or "stalled"
    std::string text{};
    Cell cell{};

    /// "tick 1250: stalled: ...".
    std::string shown() const { return concat("tick ", tick, ": ", sort, ": ", text); }
};

/// Two are the same suspicion if they have one sort, and one thing or else one cell.
struct Suspicion {
    std::string sort{};
    ThingId thing{};
    Cell cell{}; ///< if it is about no thing
    std::string text{};
    /// Any number that changes when the matter gets on. The wait then starts again.
    std::uint64_t progress = 0;
    /// How many ticks it must last.
    Tick patience = 1000;
};

/// One look at a world, which is given to each check.
class Lookout {
public:
    explicit Lookout(const World& world);

    void suspect(Suspicion suspicion) { suspicions_.push_back(std::move(suspicion)); }
    std::span<const Suspicion> suspicions() const { return suspicions_; }

    const World& world() const { return world_; }
    std::span<const ThingId> workers() const { return workers_; }
    /// The workers that have no job and are not under direct control.
    std::span<const ThingId> idlers() const { return idlers_; }
    std::span<const ThingId> sites() const { return sites_; }

    /// Whether a creature could walk to a cell of an area, or beside one that is blocked.
    bool can_reach(ThingId pawn, Area area) const;
    /// An idler of a faction that can reach an area, and may do all these works; or none.
    ThingId idler_for(Area area, FactionId faction, const Keys& works) const;
    /// The unclaimed units of a kind that lie where a pawn can walk, and that its faction may use.
    std::int64_t units_in_reach(ThingId pawn, KindId kind) const;
    /// A number for where the workers are whose jobs will take them to an area. It changes while any is on the way.
    std::uint64_t approach_to(Area area) const;
    /// A number for the things on a cell: their kinds, counts, health and holdings, and what rules keep about them.
    static std::uint64_t state_of(const World& world, Cell cell);

private:
    const World& world_;
    std::vector<ThingId> workers_;
    std::vector<ThingId> idlers_;
    std::vector<ThingId> sites_;
    std::map<Cell, std::uint64_t> approaches_;
    mutable std::map<std::pair<ZoneId, KindId>, std::int64_t> in_reach_;
    std::vector<Suspicion> suspicions_;
};

/// It changes nothing in the world. A world can have one at a time, and must outlive it.
class Sense {
public:
    /// It stops listing once it has this many.
    static constexpr std::size_t most_found = 100;

    explicit Sense(World& world);
    Sense(const Sense&) = delete;
    Sense& operator=(const Sense&) = delete;
    ~Sense();

    /// Call it after every step.
    void watch();
    /// Each matter once, in the order of finding.
    std::span<const Nonsense> found() const { return found_; }

private:
    class Habits;
    using Matter = std::tuple<std::string, ThingId, Cell>;
    struct Wait {
        Tick since = 0;
        std::uint64_t progress = 0;
    };

    static Matter matter_of(const Suspicion& suspicion);
    void look();
    void report(const Suspicion& suspicion);

    World& world_;
    std::unique_ptr<Habits> habits_;
    Tick next_look_ = 0;
    std::map<Matter, Wait> waits_;
    std::set<Matter> reported_;
    std::vector<Nonsense> found_;
};

} // namespace croft
