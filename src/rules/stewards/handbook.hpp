// What stewards go by: the sections `steward` and `steward_plan` of the content.
#pragma once

#include <croft/rules/story/neighbours.hpp>

#include <map>

namespace croft {

struct HousePlan {
    struct Piece {
        std::vector<KindId> kinds; ///< any one of them, the best first
        Area area;
        int turn = 0;

        void fields(auto& visit) {
            visit("kinds", kinds);
            visit("area", area);
            visit("turn", turn);
        }
    };

    std::string name;
    Size size;
    std::vector<Piece> pieces;
    /// It is built while the town has from so many people until so many.
    int from = 0;
    int until = max_ticks;

    /// Clockwise.
    HousePlan turned(int quarters) const;
    void fields(auto& visit) {
        visit("name", name);
        visit("width", size.width);
        visit("height", size.height);
        visit("pieces", pieces);
    }
};

/// How many of something a town should have.
struct Quota {
    KindId kind;
    int from = 0; ///< people
    int least = 0;
    int each_hundred = 0;
    int most = 0;

    std::int64_t of(std::int64_t people) const {
        return people < from ? 0 : std::min<std::int64_t>(least + people * each_hundred / 100, most);
    }
};

struct Handbook {
    /// `neighbours` may be null. It throws BadInput.
    Handbook(const Content& content, const Neighbours* neighbours);

    std::vector<Quota> stocks;
    std::vector<Quota> amenities;
    /// For each kind, the numbers of people at which every square gets one more.
    std::map<KindId, std::vector<int>> square;
    std::vector<HousePlan> plans;
    Keys learns;
    std::vector<KindId> streets; ///< the best first
    std::vector<KindId> refuse;
    std::vector<KindId> sells;
    std::vector<KindId> game; ///< what hunting gives
    std::vector<KindId> hunts;
    std::vector<KindId> sold_by_caravans;
    KindId well;
    KindId granary;
    KindId coin;
    int spare_beds = 0; ///< a percentage
    int plots_each = 0;
    int people_to_a_village = 0;
    int answers_after = 0;
};

} // namespace croft
