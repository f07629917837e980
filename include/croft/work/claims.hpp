// Who has claimed what. It is derived from the jobs, which own their claims, so it is never saved.
#pragma once

#include <croft/work/job.hpp>

#include <unordered_map>

namespace croft {

class Claims {
public:
    struct Held {
        int amount = 0;
        int tag = 0;
        std::vector<ThingId> pawns; ///< once for each claim, in order of id

        friend bool operator==(const Held&, const Held&) = default;
    };

    friend bool operator==(const Claims&, const Claims&) = default;

    std::size_t size() const { return count_; }
    /// Null if nobody has claimed it.
    const Held* find(SpaceId space, std::uint32_t key) const {
        const auto found = held_.find(joined(space, key));
        return found != held_.end() ? &found->second : nullptr;
    }
    const Held* find(SpaceId space, Cell cell) const { return find(space, pack(cell)); }
    /// The units of a stack that nobody has claimed.
    int unclaimed(const Things& things, ThingId stack) const {
        const Held* held = find(thing_space, stack.index);
        return things.count(stack) - (held != nullptr ? held->amount : 0);
    }

    /// Takes every claim of these steps, or none.
    bool take(ThingId pawn, std::span<const Step> steps);
    /// Takes one whatever its limit, as when loading.
    void add(ThingId pawn, const Claim& claim);
    void release(ThingId pawn, const Claim& claim);

private:
    static std::uint64_t joined(SpaceId space, std::uint32_t key) { return std::uint64_t{space.index} << 32 | key; }

    std::unordered_map<std::uint64_t, Held> held_;
    std::size_t count_ = 0;
};

} // namespace croft
