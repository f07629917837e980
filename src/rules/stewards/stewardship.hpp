// All that one faction's stewards remember.
#pragma once

#include "handbook.hpp"

namespace croft {

enum class Duty : std::uint8_t { stocks, farming, housing, crafts, defence, trade, villages };
inline constexpr std::array<std::string_view, 7> duty_names{"stocks",  "farming", "housing", "crafts",
                                                            "defence", "trade",   "villages"};

/// The land between four streets.
struct Lot {
    enum class Use : std::uint8_t { none, houses, square, workshops, stores, field, midden, graveyard };

    Use use = Use::none;
    int village = 0;
    int dry = 0;     ///< the percentage of it that can be built on
    int fertile = 0; ///< and that can be farmed
    /// The player has withdrawn or changed something here, so no steward touches it again.
    bool is_players = false;
    /// The fewest cells of anything for which it has had no room.
    int refused = max_ticks;
    KindId street;
    std::map<KindId, int> furnished; ///< of a square
    KindId crop;
    int plots = 0; ///< 0 while it lies fallow
    std::string why;

    bool is_taken() const { return use != Use::none; }
    void fields(auto& visit) {
        visit("use", use);
        visit("village", village);
        visit("dry", dry);
        visit("fertile", fertile);
        visit("is_players", is_players);
        visit("refused", refused);
        visit("street", street);
        visit("furnished", furnished);
        visit("crop", crop);
        visit("plots", plots);
        visit("why", why);
    }
};

struct Stewardship {
    struct Post {
        std::vector<Area> areas; ///< none while nobody holds it
        Keys done;               ///< the last few things that it has ordered, and why
        std::string waits;       ///< what it could not do at its last review

        void fields(auto& visit) {
            visit("areas", areas);
            visit("done", done);
            visit("waits", waits);
        }
    };
    struct Bill {
        int keep = 0;
        int workshops = 0; ///< that have been given it
        Tick given = 0;

        void fields(auto& visit) {
            visit("keep", keep);
            visit("workshops", workshops);
            visit("given", given);
        }
    };
    struct Muster {
        std::optional<Cell> post; ///< none unless the militia is out
        bool is_players = false;  ///< who has taken command, until the attack is over

        void fields(auto& visit) {
            visit("post", post);
            visit("is_players", is_players);
        }
    };

    std::array<Post, duty_names.size()> posts;
    /// Their middles. The first is the mother town's, and the streets are reckoned from it.
    std::vector<Cell> villages;
    /// Those that have been looked at, by their column and row.
    std::map<Cell, Lot> lots;
    /// What each blueprint is for, whoever laid it, by its top left cell.
    std::map<Cell, KindId> planned;
    /// Those that the stewards placed, and still give bills to.
    std::map<KindId, std::vector<Cell>> workshops;
    std::map<std::string, Bill> bills;
    std::map<KindId, int> kept; ///< as the player has asked
    std::vector<HousePlan> players_plans;
    int pile_cells = 0;
    int midden_cells = 0;
    Muster muster;
    std::optional<Tick> asked_since;

    Post& post(Duty duty) { return posts.at(std::to_underlying(duty)); }
    const Post& post(Duty duty) const { return posts.at(std::to_underlying(duty)); }
    /// A lot's column and row are no cell of the map, so they are not saved as one.
    void visit_lots(auto& visit) {
        std::vector<std::pair<std::pair<int, int>, Lot>> listed;
        for (const auto& [place, lot] : lots) {
            listed.push_back({{place.x, place.y}, lot});
        }
        visit("lots", listed);
        if (visit.loading()) {
            lots.clear();
            for (auto& [place, lot] : listed) {
                lots[{place.first, place.second}] = std::move(lot);
            }
        }
    }
    void fields(auto& visit) {
        visit("posts", posts);
        visit("villages", villages);
        visit_lots(visit);
        visit("planned", planned);
        visit("workshops", workshops);
        visit("bills", bills);
        visit("kept", kept);
        visit("players_plans", players_plans);
        visit("pile_cells", pile_cells);
        visit("midden_cells", midden_cells);
        visit("muster", muster);
        visit("asked_since", asked_since);
    }
};

} // namespace croft
