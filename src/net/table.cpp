#include "table.hpp"

#include "names.hpp"

namespace croft {
namespace {

using namespace std::chrono_literals;
using Depth = Viewer::Depth;

/// How often each depth of update is sent, here and to a remote player.
constexpr std::array<std::array<Clock::duration, 3>, 2> intervals{{{25ms, 100ms, 250ms}, {100ms, 250ms, 1s}}};
/// The most that orders are heard at a stretch, but for the one in hand.
constexpr Clock::duration longest_hearing = 8ms;
/// A player that has this many updates still to take is made no more.
constexpr std::size_t most_untaken = 2;
constexpr std::size_t most_pending_events = 100;
constexpr std::size_t remembered_guests = 1024;

} // namespace

Table::Table(World& world, std::optional<WorldFile>& file, std::function<void(const std::string&)> log)
    : world_(world), file_(file), log_(std::move(log)), stage_(world) {}

std::string Table::unique_name(const Guest& guest) const {
    std::string wanted = player_name(guest.name);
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
    // A secret may have been replaced since the server let it in.
    if (guest.remote && gate && !gate->admits(guest)) {
        const std::scoped_lock lock(mailbox->mutex);
        mailbox->updates.push_back({.farewell = "the invite has been replaced"});
        if (guest.wake) {
            guest.wake();
        }
        return;
    }
    Account account;
    for (const auto& [sender, kept] : accounts_) {
        if (sender == guest.sender) {
            account = kept;
        }
    }
    for (Seat& other : seats_) {
        // A player who reconnects may do so before the old connection is known to be dead.
        if (guest.sender != 0 && other.mailbox->guest.sender == guest.sender) {
            other.leaving = true;
            account = other.account;
        }
    }
    std::string name = unique_name(guest);
    if (guest.remote) {
        announce("player", name + " has joined");
    }
    Seat& added = seats_.emplace_back(stage_, std::move(mailbox), next_number_++);
    added.name = std::move(name);
    added.account = std::move(account);
    if (gate && guest.admin) {
        send_invites(added);
    }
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
    if (const std::uint64_t sender = seat.mailbox->guest.sender; sender != 0) {
        std::erase_if(accounts_, [&](const auto& entry) { return entry.first == sender; });
        accounts_.emplace_back(sender, std::move(seat.account));
    }
    if (accounts_.size() > remembered_guests) {
        accounts_.pop_front();
    }
    const std::scoped_lock lock(seat.mailbox->mutex);
    if (!seat.next.farewell.empty() && !seat.mailbox->left) {
        // An invite that it has yet to be sent is not for one who is sent away.
        seat.next.texts.clear();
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

void Table::read_mailbox(Seat& seat) {
    Mailbox& box = *seat.mailbox;
    const std::scoped_lock lock(box.mutex);
    if (box.look) {
        seat.awaited = box.look->exact_at != seat.viewer.look().exact_at ? box.look->exact_at : seat.awaited;
        seat.viewer.look(*std::exchange(box.look, std::nullopt));
        seat.urgent = seat.urgent || !box.guest.remote || seat.viewer.look().area.empty();
        seat.settled = false;
    }
    if (box.flooded) {
        seat.next.farewell = concat("more than ", Host::most_waiting, " of your orders were waiting");
    }
    // The orders of one who has left are still carried out, as when a window is closed just after one. But a remote
    // player's are not waited for.
    const bool finished = box.orders.empty() || (box.guest.remote && !may_order(seat, Clock::now()));
    seat.leaving = seat.leaving || box.flooded || (box.left && finished);
}

bool Table::listen() {
    for (Seat& seat : seats_) {
        read_mailbox(seat);
    }
    const Clock::time_point start = Clock::now();
    for (Seat* seat = next_to_hear(); seat != nullptr && Clock::now() - start < longest_hearing;
         seat = next_to_hear()) {
        hear_one_order(*seat);
    }
    see_off_leavers();
    return next_to_hear() != nullptr;
}

void Table::hear_the_last_orders() {
    for (Seat& seat : seats_) {
        seat.leaving = seat.leaving || seat.mailbox->guest.remote;
    }
    while (Seat* seat = next_to_hear()) {
        hear_one_order(*seat);
    }
}

void Table::see_off_leavers() {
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
}

void Table::log(const std::string& line) const {
    if (log_) {
        log_(printable(line));
    }
}

void Table::announce_notes() {
    while (file_ && notes_announced_ < file_->notes().size()) {
        announce("warning", file_->notes()[notes_announced_++]);
    }
}

void Table::announce(const std::string& kind, const std::string& text) {
    log(text);
    for (Seat& seat : seats_) {
        if (seat.next.events.size() < most_pending_events) {
            seat.next.events.push_back({kind, printable(text), std::nullopt, world_.tick()});
        }
    }
}

bool Table::is_awaited() const {
    return std::ranges::any_of(seats_, [&](const Seat& seat) { return seat.awaited == world_.tick(); });
}

void Table::review(Clock::time_point now) {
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

void Table::tell(Clock::time_point now) {
    const bool any_here = std::ranges::any_of(seats_, [](const Seat& seat) { return !seat.mailbox->guest.remote; });
    if (!seats_.empty() && now - reviewed_at_ >= intervals[any_here ? 0 : 1][2]) {
        review(now);
    }
    stage_.figures["speed"] = paused_ ? 0 : speed_;
    const bool moved_on = std::exchange(told_tick_, world_.tick()) != world_.tick();
    std::vector<Seat*> queue;
    for (Seat& seat : seats_) {
        seat.settled = seat.settled && !moved_on;
        queue.push_back(&seat);
    }
    std::ranges::sort(queue, {}, &Seat::told_at);
    for (Seat* seat : queue) {
        tell(*seat, now);
    }
}

void Table::tell(Seat& seat, Clock::time_point now) {
    Mailbox& box = *seat.mailbox;
    const bool exact = (seat.awaited && *seat.awaited <= world_.tick()) || (paused_ && !seat.settled);
    if (const std::scoped_lock lock(box.mutex); box.left || box.updates.size() >= most_untaken ||
                                                (now < seat.due[0] && !seat.urgent && seat.awaited != world_.tick())) {
        return;
    }
    const Clock::time_point start = Clock::now();
    if (!may_be_told(seat, start)) {
        return;
    }
    seat.told_at = start;
    if (seat.awaited == world_.tick() && reviewed_at_ != now) {
        review(now);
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
    if (box.guest.remote) {
        charge(seat.account.updates, start);
    }
}

} // namespace croft
