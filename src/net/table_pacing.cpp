// Whose turn it is. table.hpp has the model.
#include "table.hpp"

namespace croft {
namespace {

/// A player has one part in this many of the host's time for its orders, and another for its updates.
constexpr int player_parts = 4;
constexpr int common_parts = 2;
/// An order over more cells than this is large.
constexpr std::int64_t small_area = 4096;
/// How far a pace may be overdrawn for work that should not wait.
constexpr std::chrono::seconds overdraft{1};

} // namespace

/// One who plays alone, in this process, holds nobody up.
bool Table::are_orders_paced(const Seat& seat) const {
    return seat.mailbox->guest.remote || std::ranges::any_of(seats_, [&](const Seat& other) {
               return &other != &seat && !other.leaving && other.mailbox->guest.remote;
           });
}

bool Table::may_order(const Seat& seat, Clock::time_point now) const {
    return !are_orders_paced(seat) ||
           (seat.account.orders.is_rested(now) && common_pace_.is_rested(seat.has_large_order ? now : now + overdraft));
}

bool Table::may_be_told(const Seat& seat, Clock::time_point now) const {
    // A tick that is awaited will not come again.
    const bool awaited = seat.awaited == world_.tick();
    return !seat.mailbox->guest.remote ||
           (seat.account.updates.is_rested(awaited ? now + overdraft : now) && common_pace_.is_rested(now + overdraft));
}

Table::Seat* Table::next_to_hear() {
    const Clock::time_point now = Clock::now();
    Seat* next = nullptr;
    for (Seat& seat : seats_) {
        const std::scoped_lock lock(seat.mailbox->mutex);
        // Receipts wait with the updates, so one who takes none has no more orders heard.
        const bool takes_receipts = seat.mailbox->left || seat.next.receipts.size() < Host::most_waiting;
        if (!seat.leaving && !seat.mailbox->orders.empty() && takes_receipts && may_order(seat, now) &&
            (next == nullptr || seat.heard_at < next->heard_at)) {
            next = &seat;
        }
    }
    return next;
}

void Table::hear_one_order(Seat& seat) {
    const Clock::time_point start = Clock::now();
    Mailbox& box = *seat.mailbox;
    std::unique_lock lock(box.mutex);
    const auto [number, text] = box.orders.front();
    lock.unlock();
    const bool paced = are_orders_paced(seat);
    seat.has_large_order = paced && !common_pace_.is_rested(start) && cells_of(text) > small_area;
    if (seat.has_large_order) {
        return;
    }
    lock.lock();
    box.orders.pop_front();
    lock.unlock();
    seat.next.receipts.push_back(obey(seat, number, text));
    seat.urgent = true;
    seat.heard_at = Clock::now();
    if (paced) {
        charge(seat.account.orders, start);
    }
}

void Table::charge(Pace& pace, Clock::time_point start) {
    const Clock::time_point end = Clock::now();
    const int sharers = common_pace_.is_rested(start) ? 1 : static_cast<int>(seats_.size());
    pace.charge(start, end, player_parts * sharers);
    common_pace_.charge(start, end, common_parts);
}

} // namespace croft
