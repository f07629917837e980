// Soldiers who are ordered as one. Each order to a company is the ordinary one to a group, given to its members.
#pragma once

#include <croft/rules/combat.hpp>

namespace croft {

/// The last is the one that the steward of defence calls out.
inline constexpr std::array<std::string_view, 7> company_names{"first", "second", "third",  "fourth",
                                                               "fifth", "sixth",  "militia"};

struct CompanyOrder {
    std::string company{};

    static Keys choices(std::string_view field, const Content& content);
    std::optional<Objection> check(const Content& content) const;
    void fields(auto& visit) { visit("company", company); }
};

/// The group joins a company, and leaves any other.
struct Enlist {
    static constexpr std::string_view verb = "enlist";
    static constexpr Button button{"Put the selected people in a company"};
    Group group{};
    std::string company{};

    static Keys choices(std::string_view field, const Content& content) {
        return CompanyOrder::choices(field, content);
    }
    std::optional<Objection> check(const Content& content) const {
        return group.check(content).or_else([&] { return CompanyOrder{company}.check(content); });
    }
    void fields(auto& visit) {
        group.fields(visit);
        visit("company", company);
    }
};

/// The company stands guard about a cell, or holds its position there.
struct March : CompanyOrder {
    static constexpr std::string_view verb = "march";
    static constexpr Button button{"Send a company to stand guard at a place"};
    Cell to{};
    bool hold = false;

    void fields(auto& visit) {
        CompanyOrder::fields(visit);
        visit("to", to);
        visit("hold", hold);
    }
};

/// The company goes back to work.
struct StandDown : CompanyOrder {
    static constexpr std::string_view verb = "stand_down";
    static constexpr Button button{.hidden = true};
    bool disband = false;

    void fields(auto& visit) {
        CompanyOrder::fields(visit);
        visit("disband", disband);
    }
};

class Companies {
public:
    explicit Companies(Setup& setup);

    bool is_enlisted(ThingId person) const { return std::as_const(members_).find(person) != nullptr; }

private:
    /// The acting faction's.
    std::vector<ThingId> members_of(std::string_view company) const;
    Result<Group> group_of(const std::string& company) const;
    Result<> enlist(const Enlist& order);
    Result<> stand_down(const StandDown& order);
    std::vector<PageRow> page() const;

    World& world_;
    Things& things_;
    const Fitness& fitness_;
    Pool<std::string>& members_;
};

/// What an order can call any thing by.
inline std::string id_name(ThingId thing) {
    return concat("#", thing.number());
}

} // namespace croft
