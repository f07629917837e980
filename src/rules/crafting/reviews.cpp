// Finding, on the world's threads, the few workshops that have to choose among their bills again.
#include "workshops.hpp"

#include <croft/rules/detail/sift.hpp>

namespace croft {
namespace {

constexpr std::size_t reviews_in_a_run = 16;

} // namespace

/// Whether `choose` would change anything. If a bill keeps a stock, it needs `find_under_way` first.
bool Workshops::would_choose_otherwise(Cell corner) const {
    const Workshop& shop = shops_.at(corner);
    return has_changed_hands(corner, shop) || is_finished(corner, shop) ||
           std::ranges::any_of(shop.bills, [&](const Bill& bill) { return has_lapsed(bill, corner); }) ||
           best_batch(corner, shop) != Batch{shop.recipe, shop.batch, shop.unsupplied} ||
           (wants_fuel(corner) && fuel_.better_choice(building_at(corner), fuel_in_reach(corner)));
}

/// What is under way may not have been counted yet, nor the fuel tracked. Only `choose` can see to those.
bool Workshops::must_choose_when_touched(Cell cell) const {
    const Workshop* shop = shops_.find(cell);
    return shop != nullptr &&
           (std::ranges::any_of(shop->bills, &Bill::keeps) || wants_fuel(cell) || would_choose_otherwise(cell));
}

/// Only a new bill can make this true.
bool Workshops::depends_on_stocks(const Workshop& shop) const {
    return shop.bills.size() > 1 || (!shop.bills.empty() && (shop.bills[0].keeps || fuel_.is_in_use()));
}

void Workshops::add_to_reviews(Cell corner) {
    reviewed_[scramble(pack(corner)) % review_every].insert(corner);
}

void Workshops::review_in_turn() {
    std::set<Cell>& turn = reviewed_[world_.tick() % review_every];
    if (turn.empty()) {
        return;
    }
    const auto is_reviewed = [this](Cell corner) {
        return shops_.contains(corner) && depends_on_stocks(shops_.at(corner));
    };
    const auto needs_seeing_to = [&](Cell corner) { return !is_reviewed(corner) || would_choose_otherwise(corner); };
    find_under_way();
    for (const Cell corner :
         detail::sift(world_.threads(), std::vector(std::from_range, turn), reviews_in_a_run, needs_seeing_to)) {
        if (is_reviewed(corner)) {
            choose(corner);
        } else {
            turn.erase(corner);
        }
    }
}

} // namespace croft
