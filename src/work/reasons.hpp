// Putting into words what pawns do, and why work waits. It reads the same boards and obstacles that matching does.
#pragma once

#include "jobs.hpp"

#include <set>

namespace croft::detail {

class Reasons {
public:
    Reasons(const WorkRegistry& registry, const Boards& boards, const Workers& workers, const Jobs& jobs,
            const Navigator& navigator, const Crowd& crowd, const Things& things);

    std::string why(const Worker& worker) const;
    std::string why_claimed(SpaceId space, std::uint64_t key) const;
    std::string why_waiting(WorkId work, Goal place, Topic topic) const;
    bool is_within_reach(Goal place) const { return !staffed_zones_at(place).empty(); }
    /// Says that some worker may have another zone or profile.
    void forget_staff() { staff_.reset(); }

private:
    /// Who is where. It is gathered when a reason first needs it, so that asking about every item does not take items
    /// times pawns.
    struct Staff {
        std::map<ZoneId, std::set<Topic>> profiles; ///< leaving out those of the controlled
        std::string commonest_kind;
    };

    const Staff& staff() const;
    std::string why_busy(const Worker& worker) const;
    std::string why_idle(const Worker& worker) const;
    void add_why_not(WorkId work, Cell from, ZoneId zone, Keys& reasons) const;
    bool yields_to_rival(WorkId work, const Shelf& shelf, Cell near) const;
    std::vector<ZoneId> staffed_zones_at(Goal place) const;

    const WorkRegistry& registry_;
    const Boards& boards_;
    const Workers& workers_;
    const Claims& claims_;
    const Census& census_;
    const Navigator& navigator_;
    const Crowd& crowd_;
    const Things& things_;
    mutable std::optional<Staff> staff_;
};

} // namespace croft::detail
