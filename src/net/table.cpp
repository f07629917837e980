#include "table.hpp"

namespace croft {
namespace {

using namespace std::chrono_literals;
using Depth = Viewer::Depth;

/// How often each depth of update is sent, here and to a remote player.
constexpr std::array<std::array<Clock::duration, 3>, 2> intervals{{{25ms, 100ms, 250ms}, {100ms, 250ms, 1s}}};
constexpr int orders_in_a_turn = 4;
constexpr std::size_t longest_name = 24;
/// A player that has this many updates still to take is made no more.
constexpr std::size_t most_untaken = 2;
constexpr std::size_t most_pending_events = 100;
constexpr std::size_t remembered_guests = 1024;

} // namespace

Table::Table(World& world, std::optional<WorldFile>& file, std::function<void(const std::string&)> log)
    : world_(world), file_(file), log_(std::move(log)), stage_(world) {}

std::string Table::unique_name(const Guest& guest) const {
    std::string wanted = printable(trimmed(guest.name));
    while (wanted.size() > longest_name) {
        while ((wanted.back() & 0xc0) == 0x80 && wanted.size() > 1) {
            wanted.pop_back();
        }
        wanted.pop_back();
    }
    wanted = wanted.empty() ? "Player" : wanted;
    std::string name = wanted;
    for (int number = 2; std::ranges::any_of(
             seats_, [&](const Seat& seat) { return !seat.leaving && folded(seat.name) == folded(name); });
         ++number) {
        name = concat(wanted, " ", number);
    }
    return name;
}

void Table::seat(std::shared_ptr<Mailbox> mailbox) {
    const Guest& guest = mailbox->guest;
    std::int64_t last_order = 0;
    for (Seat& other : seats_) {
        // A player who reconnects may do so before the old connection is known to be dead.
        if (guest.sender != 0 && other.mailbox->guest.sender == guest.sender) {
            other.leaving = true;
            last_order = std::max(last_order, other.last_order);
        }
    }
    for (const auto& [sender, number] : last_orders_) {
        last_order = std::max(last_order, guest.sender != 0 && sender == guest.sender ? number : 0);
    }
    std::string name = unique_name(guest);
    if (guest.remote) {
        announce("player", name + " has joined");
    }
    Seat& added = seats_.emplace_back(stage_, std::move(mailbox), next_number_++);
    added.name = std::move(name);
    added.last_order = last_order;
}

void Table::unseat(Seat& seat) {
    for (const auto& [pawn, controller] : std::map(controllers_)) {
        if (controller == &seat) {
            controllers_.erase(pawn);
            const auto release = catch_bad_input([&] {
                return world_.read_order("release", parse_order(concat("{ who = \"#", pawn.number(), "\" }")), {});
            });
            std::ignore = release.and_then([&](const Command& command) { return carry_out(command); });
        }
    }
    last_orders_.emplace_back(seat.mailbox->guest.sender, seat.last_order);
    last_orders_.erase(last_orders_.begin(),
                       last_orders_.end() - std::min<std::ptrdiff_t>(std::ssize(last_orders_), remembered_guests));
    const std::scoped_lock lock(seat.mailbox->mutex);
    if (!seat.next.farewell.empty() && !seat.mailbox->left) {
        seat.viewer.seal(seat.next);
        seat.mailbox->updates.push_back(std::move(seat.next));
        if (seat.mailbox->guest.wake) {
            seat.mailbox->guest.wake();
        }
    }
}

void Table::clear(const std::string& farewell) {
    // After a fault, the world is in no state to be given orders.
    if (!farewell.empty()) {
        controllers_.clear();
    }
    for (Seat& seat : seats_) {
        seat.next.farewell = farewell;
        unseat(seat);
    }
    seats_.clear();
}

bool Table::listen() {
    bool more = false;
    for (Seat& seat : seats_) {
        Mailbox& box = *seat.mailbox;
        std::unique_lock lock(box.mutex);
        if (box.look) {
            seat.awaited = box.look->exact_at != seat.viewer.look().exact_at ? box.look->exact_at : seat.awaited;
            seat.viewer.look(*std::exchange(box.look, std::nullopt));
            seat.urgent = seat.urgent || !box.guest.remote || seat.viewer.look().area.empty();
            seat.settled = false;
        }
        if (box.flooded) {
            seat.next.farewell = concat("more than ", Host::most_waiting, " of your orders were waiting");
        }
        // Those of one who has left are still carried out, as when a window is closed just after an order.
        seat.leaving = seat.leaving || box.flooded || (box.left && box.orders.empty());
        // Receipts wait with the updates, so one who takes none has no more orders heard.
        for (int i = 0; i < orders_in_a_turn && !box.orders.empty() && !seat.leaving &&
                        (box.left || seat.next.receipts.size() < Host::most_waiting);
             ++i) {
            const auto [number, text] = std::move(box.orders.front());
            box.orders.pop_front();
            lock.unlock();
            seat.next.receipts.push_back(obey(seat, number, text));
            seat.urgent = true;
            more = true;
            lock.lock();
        }
    }
    for (auto seat = seats_.begin(); seat != seats_.end();) {
        if (!seat->leaving) {
            ++seat;
            continue;
        }
        const std::string news =
            seat->mailbox->guest.remote
                ? concat(seat->name, " has left", seat->next.farewell.empty() ? "" : ": ", seat->next.farewell)
                : "";
        unseat(*seat);
        seat = seats_.erase(seat);
        if (!news.empty()) {
            announce("player", news);
        }
    }
    return more;
}

void Table::announce(const std::string& kind, const std::string& text) {
    if (log_) {
        log_(text);
    }
    for (Seat& seat : seats_) {
        if (seat.next.events.size() < most_pending_events) {
            seat.next.events.push_back({kind, text, std::nullopt, world_.tick()});
        }
    }
}

bool Table::is_awaited() const {
    return std::ranges::any_of(seats_, [&](const Seat& seat) { return seat.awaited == world_.tick(); });
}

void Table::tell(Clock::time_point now) {
    const bool any_here = std::ranges::any_of(seats_, [](const Seat& seat) { return !seat.mailbox->guest.remote; });
    if (!seats_.empty() && (now - reviewed_at_ >= intervals[any_here ? 0 : 1][2] || is_awaited())) {
        const Tick ticks = world_.tick() - std::exchange(reviewed_tick_, world_.tick());
        const bool timed = std::ranges::any_of(seats_, [](const Seat& seat) { return seat.viewer.look().timings; });
        stage_.figures["pace"] =
            timed && now > reviewed_at_ ? std::chrono::nanoseconds(1s) * ticks / (now - reviewed_at_) : 0;
        reviewed_at_ = now;
        stage_.review();
        timings_.clear();
        for (const auto& [name, seconds] : world_.take_timings(timed)) {
            timings_.emplace_back(
                name, static_cast<int>(std::min(seconds * 1e9 / static_cast<double>(std::max<Tick>(ticks, 1)), 2e9)));
        }
    }
    stage_.figures["speed"] = paused_ ? 0 : speed_;
    const bool moved_on = std::exchange(told_tick_, world_.tick()) != world_.tick();
    for (Seat& seat : seats_) {
        seat.settled = seat.settled && !moved_on;
        tell(seat, now);
    }
}

void Table::tell(Seat& seat, Clock::time_point now) {
    Mailbox& box = *seat.mailbox;
    const bool exact = (seat.awaited && *seat.awaited <= world_.tick()) || (paused_ && !seat.settled);
    if (const std::scoped_lock lock(box.mutex); box.left || box.updates.size() >= most_untaken ||
                                                (now < seat.due[0] && !seat.urgent && seat.awaited != world_.tick())) {
        return;
    }
    Depth depth = exact ? Depth::exact : Depth::motion;
    for (std::size_t level = 0; level < seat.due.size(); ++level) {
        if (now >= seat.due[level] || (level == 1 && seat.urgent && !box.guest.remote)) {
            seat.due[level] = now + intervals[box.guest.remote ? 1 : 0][level];
            depth = std::max(depth, static_cast<Depth>(level));
        }
    }
    Update& update = seat.next;
    const bool changed = seat.viewer.update(depth, update);
    if (update.welcome) {
        update.welcome->player = seat.number;
        update.welcome->admin = box.guest.admin;
    }
    if (depth >= Depth::panels || update.welcome) {
        std::vector<Player> players;
        for (const Seat& other : seats_) {
            const auto cursor = other.viewer.look().cursor;
            players.push_back(
                {other.number, other.name,
                 &other != &seat && cursor && seat.viewer.look().area.contains(*cursor) ? cursor : std::nullopt});
        }
        if (const auto hash = hash_state([&](Visitor& visit) { visit("players", players); });
            std::exchange(seat.players_sent, hash) != hash) {
            update.players = std::move(players);
        }
    }
    if (depth >= Depth::totals && seat.viewer.look().timings) {
        update.timings = timings_;
    }
    seat.urgent = false;
    seat.settled = seat.settled || update.exact;
    seat.awaited = update.exact && seat.awaited <= world_.tick() ? std::nullopt : seat.awaited;
    if (changed || !box.guest.remote || update.players || !update.receipts.empty()) {
        seat.viewer.seal(update);
        const std::scoped_lock lock(box.mutex);
        box.updates.push_back(std::exchange(update, {}));
        if (box.guest.wake && !box.left) {
            box.guest.wake();
        }
    }
}

} // namespace croft
