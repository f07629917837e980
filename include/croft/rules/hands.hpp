// Orders to one pawn, by its name. `move`, `grab`, `drop` and `use` take direct control of it.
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

Result<ThingId> pawn_named(const Things& things, const std::string& name);

/// What `use` can do. A rule that comes after `hands` adds to it.
class Uses {
public:
    /// Gives the job that the cell calls for, if any.
    using Plan = std::function<std::optional<Job>(ThingId pawn, const Use& order)>;

    /// The lowest rank is asked first: 1 is for fire, and 9 for tilling bare ground. Does nothing without `hands`.
    static void add(Setup& setup, int rank, Plan plan);
    std::optional<Job> plan(ThingId pawn, const Use& order) const;

private:
    std::multimap<int, Plan> plans_;
};

Rule hands_rule();

} // namespace croft
