#include <croft/work/claims.hpp>

namespace croft {

bool Claims::take(ThingId pawn, std::span<const Step> steps) {

    for (std::size_t i = 0; i < steps.size(); ++i) {
        const Claim& claim = steps[i].claim;
        const Held* held = claim.space ? find(claim.space, claim.key) : nullptr;
        if (claim.amount + (held != nullptr ? held->amount : 0) > claim.limit ||
            (held != nullptr && held->tag != claim.tag)) {
            for (const Step& taken : steps.first(i)) {
                release(pawn, taken.claim);
            }
            return false;
        }
        add(pawn, claim);
    }
    return true;
}

void Claims::add(ThingId pawn, const Claim& claim) {
    if (!claim.space) {
        return;
    }
    if (2 * (held_.size() - unused_.size() + 1) > table_.size()) {
        grow();
    }
    Entry& entry = table_[place_of(claim.space, claim.key)];
    if (!entry.space) {
        if (unused_.empty()) {
            unused_.push_back(static_cast<std::uint32_t>(held_.size()));
            held_.grow_to(held_.size() + 1);
        }
        entry = {claim.key, unused_.back(), claim.space};
        unused_.pop_back();
    }
    Held& held = held_[entry.held];
    held.amount += claim.amount;
    held.tag = claim.tag;
    held.pawns.insert(std::ranges::upper_bound(held.pawns, pawn), pawn);
    ++count_;
}

void Claims::release(ThingId pawn, const Claim& claim) {
    if (!claim.space) {
        return;
    }
    const std::size_t place = place_of(claim.space, claim.key);
    Held& held = held_[table_[place].held];
    held.amount -= claim.amount;
    held.pawns.erase(std::ranges::lower_bound(held.pawns, pawn));
    if (held.pawns.empty()) {
        unused_.push_back(table_[place].held);
        vacate(place);
    }
    --count_;
}

void Claims::grow() {
    --shift_;
    for (const Entry& entry : std::exchange(table_, std::vector<Entry>(2 * table_.size()))) {
        if (entry.space) {
            table_[place_of(entry.space, entry.key)] = entry;
        }
    }
}

/// Later entries move back, so that no gap lies between any and its home.
void Claims::vacate(std::size_t place) {
    const auto distance = [&](std::size_t from, std::size_t to) { return (to - from) & (table_.size() - 1); };
    for (std::size_t next = after(place); table_[next].space; next = after(next)) {
        if (distance(home_of(table_[next].key), next) >= distance(place, next)) {
            table_[std::exchange(place, next)] = table_[next];
        }
    }
    table_[place] = {};
}

bool Claims::operator==(const Claims& other) const {
    return count_ == other.count_ && std::ranges::all_of(table_, [&](const Entry& entry) {
               const Held* theirs = entry.space ? other.find(entry.space, entry.key) : nullptr;
               return !entry.space || (theirs != nullptr && *theirs == held_[entry.held]);
           });
}

} // namespace croft
