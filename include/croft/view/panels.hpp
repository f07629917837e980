// What an update carries for the panels that tell a player how their people are, and what can be done.
#pragma once

#include <croft/world/advice.hpp>
#include <croft/world/chronicle.hpp>

namespace croft {

/// Alerts of one kind, merged.
struct SeenAlert {
    std::string kind{};
    std::int64_t count = 1;
    /// These are of the first.
    std::optional<Cell> cell{};
    ThingId thing{};
    std::string name{};  ///< of the thing, or of its kind
    std::string place{}; ///< such as "at the east wall"
    KindId lacks{};

    void fields(auto& visit) {
        visit("kind", kind);
        visit("count", count);
        visit("cell", cell);
        visit("thing", thing);
        visit("name", name);
        visit("place", place);
        visit("lacks", lacks);
    }
};

/// Those of a large colony who are doing the same.
struct PeopleGroup {
    std::string doing{};
    std::int64_t count = 0;
    ThingId first{};
    Cell cell{};

    void fields(auto& visit) {
        visit("doing", doing);
        visit("count", count);
        visit("first", first);
        visit("cell", cell);
    }
};

/// An order that suits the cell which was right-clicked.
struct SeenChoice {
    std::string verb{};
    std::string does{};
    /// Who would do it, if the order takes one pawn.
    ThingId pawn{};
    std::string name{};

    void fields(auto& visit) {
        visit("verb", verb);
        visit("does", does);
        visit("pawn", pawn);
        visit("name", name);
    }
};

struct SeenChoices {
    std::optional<Cell> cell{};
    std::vector<SeenChoice> all{};

    void fields(auto& visit) {
        visit("cell", cell);
        visit("all", all);
    }
};

struct SeenChain {
    KindId lacks{}; ///< none if nothing is lacking
    std::vector<ChainLink> links{};

    void fields(auto& visit) {
        visit("lacks", lacks);
        visit("links", links);
    }
};

struct SeenChronicle {
    struct Line {
        Event first{};
        int count = 1;
        std::string place{};

        void fields(auto& visit) {
            visit("first", first);
            visit("count", count);
            visit("place", place);
        }
    };

    std::vector<Line> lines{};
    std::vector<Tick> sample_ticks{};
    std::vector<std::pair<KindId, std::vector<std::int64_t>>> counts{};

    void fields(auto& visit) {
        visit("lines", lines);
        visit("sample_ticks", sample_ticks);
        visit("counts", counts);
    }
};

} // namespace croft
