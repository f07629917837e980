// Who has claimed what. It is derived from the jobs, which own their claims.
#pragma once

#include <croft/work/job.hpp>

#include <set>

namespace croft {

/// The pawns that have claimed one key, once for each claim, in order of id. Most keys have one, which takes no heap.
class Claimants {
public:
    const ThingId* begin() const { return several_ ? several_->data() : &only_; }
    const ThingId* end() const { return begin() + size(); }
    std::size_t size() const {
        if (several_) {
            return several_->size();
        }
        return only_ ? 1 : 0;
    }
    bool empty() const { return size() == 0; }
    ThingId front() const { return *begin(); }
    ThingId back() const { return *(end() - 1); }
    friend bool operator==(const Claimants& a, const Claimants& b) { return std::ranges::equal(a, b); }

    void insert(ThingId pawn);
    /// It must be among them.
    void erase(ThingId pawn);

private:
    ThingId only_;
    std::unique_ptr<std::vector<ThingId>> several_;
};

class Claims {
public:
    /// Keys are dealt among this many shards. Threads may add and release the keys of different shards at once.
    static constexpr std::size_t shard_count = 32;

    struct Held {
        int amount = 0;
        int tag = 0;
        Claimants pawns{};

        friend bool operator==(const Held&, const Held&) = default;
    };

    bool operator==(const Claims& other) const;

    static std::size_t shard_of(std::uint64_t key) { return hash_of(key) >> (64 - shard_bits); }
    std::size_t size() const;
    /// Null if nobody has claimed it. It is valid until any job starts, or ends a step.
    const Held* find(SpaceId space, std::uint64_t key) const {
        const Shard& shard = shards_[shard_of(key)];
        const Entry& entry = shard.table[shard.place_of(space, key)];
        return entry.space ? &entry.held : nullptr;
    }
    const Held* find(SpaceId space, Cell cell) const { return find(space, pack(cell)); }
    /// Whether this key is claimed in any space.
    bool any(std::uint64_t key) const {
        const Shard& shard = shards_[shard_of(key)];
        std::size_t place = shard.home_of(key);
        while (shard.table[place].space && shard.table[place].key != key) {
            place = shard.after(place);
        }
        return static_cast<bool>(shard.table[place].space);
    }
    /// The units of a stack that nobody has claimed. None are, of one that is withheld.
    int unclaimed(const Things& things, ThingId stack) const {
        const Held* held = find(thing_space, stack.index);
        const int units = things.count(stack) - (held != nullptr ? held->amount : 0);
        return is_withheld(stack) ? std::min(units, 0) : units;
    }
    bool is_withheld(ThingId stack) const { return !withheld.empty() && withheld.contains(stack); }
    /// Whether it could be taken.
    bool is_available(const Claim& claim) const {
        const Held* held = claim.space ? find(claim.space, claim.key) : nullptr;
        if (held == nullptr) {
            return claim.amount <= claim.limit;
        }
        return claim.amount + held->amount <= claim.limit && held->tag == claim.tag;
    }
    void prefetch(std::uint64_t key) const {
        const Shard& shard = shards_[shard_of(key)];
        __builtin_prefetch(&shard.table[shard.home_of(key)]);
    }

    /// Takes every claim of these steps, or none.
    bool take(ThingId pawn, std::span<const Step> steps);
    /// Takes one whatever its limit, as when loading.
    void add(ThingId pawn, const Claim& claim);
    void release(ThingId pawn, const Claim& claim);

    /// These alone are saved.
    std::set<ThingId> withheld;

private:
    static constexpr int shard_bits = std::countr_zero(shard_count);

    struct Entry {
        std::uint64_t key = 0;
        SpaceId space; ///< none where the place is free
        Held held;
    };

    /// The space plays no part, so that asking about one cell in every space reads one place in memory.
    static std::uint64_t hash_of(std::uint64_t key) { return key * 0x9e3779b97f4a7c15U; }

    /// A hash table, at most half full.
    struct alignas(64) Shard {
        std::size_t home_of(std::uint64_t key) const { return hash_of(key) << shard_bits >> shift; }
        std::size_t after(std::size_t place) const { return (place + 1) & (~std::uint64_t{0} >> shift); }
        /// Where it is, or would go.
        std::size_t place_of(SpaceId space, std::uint64_t key) const {
            std::size_t place = home_of(key);
            while (table[place].space && (table[place].key != key || table[place].space != space)) {
                place = after(place);
            }
            return place;
        }
        void grow();
        void vacate(std::size_t place);

        int shift = 61;
        std::vector<Entry> table = std::vector<Entry>(8);
        std::size_t keys = 0;
        std::size_t claims = 0;
    };

    std::array<Shard, shard_count> shards_;
};

} // namespace croft
