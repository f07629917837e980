// One faction's alerts, merged and ranked, and its people by what they are doing.
//
// Some alerts take a look at each worker. So that this never holds the world up, a great colony is looked through a
// part at a time, and what was found of its workers is published when the whole has been seen.
#pragma once

#include "faction_view.hpp"

namespace croft {

class ColonyWatch {
public:
    ColonyWatch(const World& world, FactionId faction) : world_(world), faction_(faction) {}

    /// The world must be acting for the faction.
    void look_on();

    const std::vector<SeenAlert>& alerts() const { return alerts_; }
    /// Of these two, the first is empty if there are more than `Look::most_in_bar`, and the second if there are not.
    const std::vector<ThingId>& few() const { return few_; }
    const std::vector<PeopleGroup>& groups() const { return groups_; }
    Cell home() const { return home_; }

private:
    /// What has been found of the workers.
    struct Count {
        std::vector<SeenAlert> alerts;
        std::vector<ThingId> first_workers;
        std::map<std::string, PeopleGroup, std::less<>> groups;
    };

    void count_worker(ThingId pawn, std::vector<ActiveAlert>& scratch);
    void finish_count();
    void merge(const ActiveAlert& alert, std::vector<SeenAlert>& merged) const;

    const World& world_;
    FactionId faction_;
    std::size_t next_walker_ = 0;
    Count counting_;
    std::vector<SeenAlert> about_workers_;
    std::vector<SeenAlert> alerts_;
    std::vector<ThingId> few_;
    std::vector<PeopleGroup> groups_;
    Cell home_;
    std::optional<Tick> home_found_at_;
};

} // namespace croft
