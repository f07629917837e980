// Which works a pawn takes, and in what order. Few different profiles are ever in use, so each is kept once.
#pragma once

#include "registry.hpp"

#include <map>
#include <unordered_map>

namespace croft::detail {

struct Preferences {
    std::vector<std::uint8_t> priorities; ///< by work; 0 for never
    std::vector<std::uint32_t> unneeded;  ///< a bit for each work that it has no use for just now

    friend bool operator==(const Preferences&, const Preferences&) = default;
    friend bool operator<(const Preferences& a, const Preferences& b) {
        return a.unneeded != b.unneeded ? a.unneeded < b.unneeded : a.priorities < b.priorities;
    }

    bool needs(std::size_t work) const { return (unneeded.at(work / 32) >> work % 32 & 1) == 0; }
    void set_needs(std::size_t work, bool wanted) {
        if (wanted != needs(work)) {
            unneeded[work / 32] ^= 1U << work % 32;
        }
    }
    bool takes(WorkId work) const { return priorities[work.index] != 0 && needs(work.index); }
};

struct Profile {
    Preferences preferences;
    /// The topic under which idlers who have it are shelved. It depends on history, so nothing is ordered by it.
    Topic number = 0;
    /// The works that it takes: its urges, and the rest in tiers of equal priority, the first first.
    std::vector<WorkId> urges;
    std::vector<std::vector<WorkId>> tiers;
};

class Profiles {
public:
    explicit Profiles(const WorkRegistry& registry) : registry_(registry) {}

    /// What a new worker of this kind has.
    Preferences usual(const Kind& kind) const;
    std::shared_ptr<const Profile> of(const Preferences& preferences);
    /// It must be some pawn's.
    const Profile& operator[](Topic number) const { return *by_number_.at(number); }

private:
    void forget_unused();

    const WorkRegistry& registry_;
    std::map<Preferences, std::shared_ptr<const Profile>> all_;
    std::unordered_map<Topic, const Profile*> by_number_;
    Topic next_number_ = 0;
    std::size_t tidy_at_ = 0;
};

} // namespace croft::detail
