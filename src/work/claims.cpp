#include <croft/work/claims.hpp>

namespace croft {

void Claimants::insert(ThingId pawn) {
    if (empty()) {
        *this = {};
        only_ = pawn;
        return;
    }
    if (!several_) {
        several_ = std::make_unique<std::vector<ThingId>>(1, std::exchange(only_, {}));
    }
    several_->insert(std::ranges::upper_bound(*several_, pawn), pawn);
}

void Claimants::erase(ThingId pawn) {
    if (several_) {
        several_->erase(std::ranges::lower_bound(*several_, pawn));
    } else {
        only_ = {};
    }
}

std::size_t Claims::size() const {
    std::size_t total = 0;
    for (const Shard& shard : shards_) {
        total += shard.claims;
    }
    return total;
}

bool Claims::take(ThingId pawn, std::span<const Step> steps) {
    for (std::size_t i = 0; i < steps.size(); ++i) {
        if (!is_available(steps[i].claim)) {
            for (const Step& taken : steps.first(i)) {
                release(pawn, taken.claim);
            }
            return false;
        }
        add(pawn, steps[i].claim);
    }
    return true;
}

void Claims::add(ThingId pawn, const Claim& claim) {
    if (!claim.space) {
        return;
    }
    Shard& shard = shards_[shard_of(claim.key)];
    if (2 * (shard.keys + 1) > shard.table.size()) {
        shard.grow();
    }
    Entry& entry = shard.table[shard.place_of(claim.space, claim.key)];
    if (!entry.space) {
        entry.key = claim.key;
        entry.space = claim.space;
        ++shard.keys;
    }
    entry.held.amount += claim.amount;
    entry.held.tag = claim.tag;
    entry.held.pawns.insert(pawn);
    ++shard.claims;
}

void Claims::release(ThingId pawn, const Claim& claim) {
    if (!claim.space) {
        return;
    }
    Shard& shard = shards_[shard_of(claim.key)];
    const std::size_t place = shard.place_of(claim.space, claim.key);
    Held& held = shard.table[place].held;
    held.amount -= claim.amount;
    held.pawns.erase(pawn);
    if (held.pawns.empty()) {
        shard.vacate(place);
    }
    --shard.claims;
}

void Claims::Shard::grow() {
    --shift;
    for (Entry& entry : std::exchange(table, std::vector<Entry>(2 * table.size()))) {
        if (entry.space) {
            table[place_of(entry.space, entry.key)] = std::move(entry);
        }
    }
}

/// Later entries move back, so that no gap lies between any and its home.
void Claims::Shard::vacate(std::size_t place) {
    const auto distance = [&](std::size_t from, std::size_t to) { return (to - from) & (table.size() - 1); };
    for (std::size_t next = after(place); table[next].space; next = after(next)) {
        if (distance(home_of(table[next].key), next) >= distance(place, next)) {
            table[std::exchange(place, next)] = std::move(table[next]);
        }
    }
    table[place] = {};
    --keys;
}

bool Claims::operator==(const Claims& other) const {
    const auto is_theirs_too = [&](const Entry& entry) {
        const Held* theirs = entry.space ? other.find(entry.space, entry.key) : nullptr;
        return !entry.space || (theirs != nullptr && *theirs == entry.held);
    };
    return size() == other.size() && std::ranges::all_of(shards_, [&](const Shard& shard) {
               return std::ranges::all_of(shard.table, is_theirs_too);
           });
}

} // namespace croft
