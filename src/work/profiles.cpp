#include "profiles.hpp"

namespace croft::detail {

Preferences Profiles::usual(const Kind& kind) const {
    Preferences usual{.unneeded = std::vector<std::uint32_t>(registry_.works.size() / 32 + 1)};
    for (const Work& work : registry_.works) {
        usual.set_needs(usual.priorities.size(), !work.urge);
        usual.priorities.push_back(static_cast<std::uint8_t>(!work.able || work.able(kind) ? work.priority : 0));
    }
    return usual;
}

std::shared_ptr<const Profile> Profiles::of(const Preferences& preferences) {
    if (const auto found = all_.find(preferences); found != all_.end()) {
        return found->second;
    }
    if (all_.size() >= tidy_at_) {
        forget_unused();
    }
    const auto profile = std::make_shared<Profile>(preferences, next_number_++);
    profile->tiers.resize(Workforce::last_priority);
    for (std::size_t index = 0; index < registry_.works.size(); ++index) {
        const WorkId work = WorkId::at(index);
        if (!preferences.takes(work)) {
            continue;
        }
        if (registry_.works[work.index].urge) {
            profile->urges.push_back(work);
        } else {
            profile->tiers[preferences.priorities[work.index] - 1].push_back(work);
        }
    }
    std::erase(profile->tiers, std::vector<WorkId>{});
    by_number_[profile->number] = profile.get();
    return all_[preferences] = profile;
}

void Profiles::forget_unused() {
    for (auto entry = all_.begin(); entry != all_.end();) {
        if (entry->second.use_count() == 1) {
            by_number_.erase(entry->second->number);
            entry = all_.erase(entry);
        } else {
            ++entry;
        }
    }
    tidy_at_ = 2 * all_.size() + 64;
}

} // namespace croft::detail
