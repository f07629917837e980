// Orders to one pawn, by its name, and forbidding items. `move`, `grab`, `drop` and `use` take direct control of it.
#pragma once

#include <croft/world/setup.hpp>

namespace croft {

/// The pawn walks to a cell and stays.
struct Move {
    static constexpr std::string_view verb = "move";
    static constexpr Button button{.hidden = true};
    std::string who{};
    Cell to{};

    void fields(auto& visit) {
        visit("who", who);
        visit("to", to);
    }
};

/// Sends a pawn back to work.
struct Release {
    static constexpr std::string_view verb = "release";
    static constexpr Button button{.hidden = true};
    std::string who{};

    void fields(auto& visit) { visit("who", who); }
};

/// Sets where a kind of work comes for one pawn, or for all: 1 is first, 9 last and 0 never.
struct Prioritise {
    static constexpr std::string_view verb = "prioritise";
    static constexpr Button button{.hidden = true};
    std::optional<std::string> who{};
    std::string work{};
    int priority = 1;

    std::optional<Objection> check(const Content& content) const;
    void fields(auto& visit) {
        visit("who", who);
        visit("work", work);
        visit("priority", priority);
    }
};

/// How many cells away a pawn can grab and drop, if no wall is between.
inline constexpr int hand_reach = 3;

/// Takes as much as it can carry of the stack within reach that is nearest the aim.
struct Grab {
    static constexpr std::string_view verb = "grab";
    static constexpr Button button{.hidden = true};
    std::string who{};
    Cell aim{};

    void fields(auto& visit) {
        visit("who", who);
        visit("aim", aim);
    }
};

/// Scatters its cargo around the aim, or else its feet. A site or a workshop at the aim takes what it needs instead.
struct Drop {
    static constexpr std::string_view verb = "drop";
    static constexpr Button button{.hidden = true};
    std::string who{};
    std::optional<Cell> aim{};

    void fields(auto& visit) {
        visit("who", who);
        visit("aim", aim);
    }
};

/// Goes to a cell and does by hand what it calls for.
struct Use {
    static constexpr std::string_view verb = "use";
    static constexpr Button button{.hidden = true};
    std::string who{};
    Cell aim{};
    std::optional<KindId> kind{}; ///< what to sow

    void fields(auto& visit) {
        visit("who", who);
        visit("aim", aim);
        visit("kind", kind);
    }
};

/// The pawn leaves its job for the work on a cell, whatever its priorities, and keeps at it while there is more. Where
/// none is ordered, it does what `use` would, short of tilling bare ground. It is not taken over.
struct DoNow {
    static constexpr std::string_view verb = "do_now";
    static constexpr Button button{.hidden = true};
    std::string who{};
    Cell aim{};

    void fields(auto& visit) {
        visit("who", who);
        visit("aim", aim);
    }
};

struct RenamePawn {
    static constexpr std::string_view verb = "rename";
    static constexpr Button button{.hidden = true};
    static constexpr std::size_t longest = 60; ///< in bytes
    std::string who{};
    Label to{};

    std::optional<Objection> check(const Content& content) const;
    void fields(auto& visit) {
        visit("who", who);
        visit("to", to);
    }
};

/// Nobody hauls, eats or uses the items that lie in an area now, until they are allowed or picked up by hand.
struct ForbidItems {
    static constexpr std::string_view verb = "forbid";
    static constexpr Button button{"Have everyone leave these items alone"};
    Area area{};

    void fields(auto& visit) { visit("area", area); }
};

struct AllowItems {
    static constexpr std::string_view verb = "allow";
    static constexpr Button button{"Let forbidden items be used again"};
    Area area{};

    void fields(auto& visit) { visit("area", area); }
};

Result<ThingId> pawn_named(const Things& things, const std::string& name);
/// The worker of that name, or with none, all those of the acting faction.
Result<std::vector<ThingId>> workers_named(const World& world, const std::optional<std::string>& name);

/// What `use` can do. A rule that comes after `hands` adds to it.
class Uses {
public:
    /// Gives the job that the cell calls for, if any.
    using Plan = std::function<std::optional<Job>(ThingId pawn, const Use& order)>;

    static constexpr int bare_ground = 9;

    /// The lowest rank is asked first: 1 is for fire, and 9 for tilling bare ground. Does nothing without `hands`.
    static void add(Setup& setup, int rank, Plan plan);
    /// It asks only those that rank before `end`.
    std::optional<Job> plan(ThingId pawn, const Use& order, int end = INT32_MAX) const;

private:
    std::multimap<int, Plan> plans_;
};

Rule hands_rule();

} // namespace croft
