// Whose turn it is. roster.hpp has the model.
#include "roster.hpp"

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
bool Roster::are_orders_paced(const Member& member) const {
    return member.mailbox->guest.remote || std::ranges::any_of(members_, [&](const Member& other) {
               return &other != &member && !other.leaving && other.mailbox->guest.remote;
           });
}

bool Roster::may_order(const Member& member, Clock::time_point now) const {
    return !are_orders_paced(member) || (member.account.orders.is_rested(now) &&
                                         common_pace_.is_rested(member.has_large_order ? now : now + overdraft));
}

bool Roster::may_be_told(const Member& member, Clock::time_point now) const {
    // A tick that is awaited will not come again.
    const bool awaited = member.awaited == world_.tick();
    return !member.mailbox->guest.remote || (member.account.updates.is_rested(awaited ? now + overdraft : now) &&
                                             common_pace_.is_rested(now + overdraft));
}

Roster::Member* Roster::next_to_hear() {
    const Clock::time_point now = Clock::now();
    Member* next = nullptr;
    for (Member& member : members_) {
        const std::scoped_lock lock(member.mailbox->mutex);
        // Receipts wait with the updates, so one who takes none has no more orders heard.
        const bool takes_receipts = member.mailbox->left || member.next.receipts.size() < Host::most_waiting;
        if (!member.leaving && !member.mailbox->orders.empty() && takes_receipts && may_order(member, now) &&
            (next == nullptr || member.heard_at < next->heard_at)) {
            next = &member;
        }
    }
    return next;
}

void Roster::hear_one_order(Member& member) {
    const Clock::time_point start = Clock::now();
    Mailbox& box = *member.mailbox;
    std::unique_lock lock(box.mutex);
    const auto [number, text] = box.orders.front();
    lock.unlock();
    const bool paced = are_orders_paced(member);
    member.has_large_order = paced && !common_pace_.is_rested(start) && cells_of(text) > small_area;
    if (member.has_large_order) {
        return;
    }
    lock.lock();
    box.orders.pop_front();
    lock.unlock();
    member.next.receipts.push_back(obey(member, number, text));
    member.urgent = true;
    member.heard_at = Clock::now();
    if (paced) {
        charge(member.account.orders, start);
    }
}

void Roster::charge(Pace& pace, Clock::time_point start) {
    const Clock::time_point end = Clock::now();
    const int sharers = common_pace_.is_rested(start) ? 1 : static_cast<int>(members_.size());
    pace.charge(start, end, player_parts * sharers);
    common_pace_.charge(start, end, common_parts);
}

} // namespace croft
