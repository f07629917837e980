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
    if (claim.space) {
        Held& held = held_[joined(claim.space, claim.key)];
        held.amount += claim.amount;
        held.tag = claim.tag;
        held.pawns.insert(std::ranges::upper_bound(held.pawns, pawn), pawn);
        ++count_;
    }
}

void Claims::release(ThingId pawn, const Claim& claim) {
    if (!claim.space) {
        return;
    }
    const auto entry = held_.find(joined(claim.space, claim.key));
    Held& held = entry->second;
    held.amount -= claim.amount;
    held.pawns.erase(std::ranges::lower_bound(held.pawns, pawn));
    if (held.pawns.empty()) {
        held_.erase(entry);
    }
    --count_;
}

} // namespace croft
