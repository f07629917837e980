// Who has claimed what. It is derived from the jobs, which own their claims, so it is never saved.
#pragma once

#include <croft/work/job.hpp>

namespace croft {

class Claims {
public:
    struct Held {
        int amount = 0;
        int tag = 0;
        std::vector<ThingId> pawns{}; ///< once for each claim, in order of id

        friend bool operator==(const Held&, const Held&) = default;
    };

    bool operator==(const Claims& other) const;

    std::size_t size() const { return count_; }
    /// Null if nobody has claimed it.
    const Held* find(SpaceId space, std::uint64_t key) const {
        const Entry& entry = table_[place_of(space, key)];
        return entry.space ? &held_[entry.held] : nullptr;
    }
    const Held* find(SpaceId space, Cell cell) const { return find(space, pack(cell)); }
    /// Whether this key is claimed in any space.
    bool any(std::uint64_t key) const {
        std::size_t place = home_of(key);
        while (table_[place].space && table_[place].key != key) {
            place = after(place);
        }
        return static_cast<bool>(table_[place].space);
    }
    /// The units of a stack that nobody has claimed.
    int unclaimed(const Things& things, ThingId stack) const {
        const Held* held = find(thing_space, stack.index);
        return things.count(stack) - (held != nullptr ? held->amount : 0);
    }
    void prefetch(std::uint64_t key) const { __builtin_prefetch(&table_[home_of(key)]); }

    /// Takes every claim of these steps, or none.
    bool take(ThingId pawn, std::span<const Step> steps);
    /// Takes one whatever its limit, as when loading.
    void add(ThingId pawn, const Claim& claim);
    void release(ThingId pawn, const Claim& claim);

private:
    struct Entry {
        std::uint64_t key = 0;
        std::uint32_t held = 0;
        SpaceId space; ///< none where the place is free
    };

    /// The space plays no part, so that asking about one cell in every space reads one line of memory.
    std::size_t home_of(std::uint64_t key) const { return key * 0x9e3779b97f4a7c15U >> shift_; }
    std::size_t after(std::size_t place) const { return (place + 1) & (~std::uint64_t{0} >> shift_); }
    /// Where it is, or would go.
    std::size_t place_of(SpaceId space, std::uint64_t key) const {
        std::size_t place = home_of(key);
        while (table_[place].space && (table_[place].key != key || table_[place].space != space)) {
            place = after(place);
        }
        return place;
    }
    void grow();
    void vacate(std::size_t place);

    int shift_ = 60;
    std::vector<Entry> table_ = std::vector<Entry>(16); ///< at most half full
    Column<Held> held_;
    std::vector<std::uint32_t> unused_;
    std::size_t count_ = 0;
};

} // namespace croft
