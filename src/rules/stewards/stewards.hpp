#pragma once

#include "office.hpp"

#include <croft/rules/story/stewards.hpp>

namespace croft {

class Stewards {
public:
    explicit Stewards(Setup& setup);
    void fields(Visitor& visit);

private:
    // In stewards.cpp. All but the first are for the acting faction.
    void review_those_due();
    Office office_for(Duty duty);
    /// Null unless it has had a steward.
    Stewardship* existing();
    const Stewardship* existing() const;
    /// It is refused if the faction has nobody.
    Result<Stewardship*> begun();
    Result<> appoint(const Appoint& order);
    void relieve(std::string_view duty);
    Result<> adopt(Area area);

    // In deference.cpp.
    void watch_the_player(Setup& setup);
    void note_blueprints(KindId kind, Area area);
    void keep_off(Area area);
    void give_up_workshop(Cell cell);
    void yield_command();

    // In stewards_page.cpp.
    void advise(Setup& setup);
    PageRow row_for(Duty duty) const;
    std::vector<PageRow> page() const;

    World& world_;
    const Things& things_;
    Reference reference_;
    std::map<FactionId, Stewardship> stewardships_;
    /// While an order of a steward's is being carried out.
    bool is_giving_ = false;
};

} // namespace croft
