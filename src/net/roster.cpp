#include "roster.hpp"

#include "names.hpp"

#include <croft/core/system.hpp>

#include <ranges>

namespace croft {
namespace {

using namespace std::chrono_literals;
using Depth = Viewer::Depth;

/// How often each depth of update is sent, here and to a remote player.
constexpr std::array<std::array<Clock::duration, 3>, 2> intervals{{{25ms, 100ms, 250ms}, {100ms, 250ms, 1s}}};
/// A rule's tally may go through the whole world. Totals then come less often, to take one part in this many of the
/// time.
constexpr int rest_per_totals = 20;
/// The most that orders are heard at a stretch, but for the one in hand.
constexpr Clock::duration longest_hearing = 8ms;
/// A player that has this many updates still to take is made no more.
constexpr std::size_t most_untaken = 2;
constexpr std::size_t most_pending_events = 100;
constexpr std::size_t remembered_guests = 1024;

} // namespace

Roster::Roster(World& world, std::optional<WorldFile>& file, std::function<void(const std::string&)> log)
    : world_(world), file_(file), log_(std::move(log)), source_(world) {}

std::string Roster::unique_name(const Guest& guest) const {
    std::string wanted = player_name(guest.name);
    if (wanted.empty()) {
        wanted = "Player";
    }
    std::string name = wanted;
    for (int number = 2; std::ranges::any_of(
             members_, [&](const Member& member) { return !member.leaving && folded(member.name) == folded(name); });
         ++number) {
        name = concat(wanted, " ", number);
    }
    return name;
}

void Roster::admit(std::shared_ptr<Mailbox> mailbox) {
    const Guest& guest = mailbox->guest;
    // A secret may have been replaced since the server let it in.
    if (guest.remote && gate_ && !gate_->admits(guest)) {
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
    for (Member& other : members_) {
        // A player who reconnects may do so before the old connection is known to be dead.
        if (guest.sender != 0 && other.mailbox->guest.sender == guest.sender) {
            other.leaving = true;
            account = other.account;
        }
    }
    std::string name = unique_name(guest);
    if (guest.remote) {
        announce(HostEvents::player, name + " has joined");
    }
    const FactionId faction = place(guest);
    Member& added = members_.emplace_back(std::move(mailbox), next_number_++);
    added.name = std::move(name);
    added.account = std::move(account);
    start_viewing(added, faction);
}

void Roster::start_viewing(Member& member, FactionId faction) {
    const Guest& guest = member.mailbox->guest;
    member.viewer =
        std::make_unique<Viewer>(source_, guest.remote ? Viewer::Line::remote : Viewer::Line::local, faction);
    member.players_sent = 0;
    member.urgent = true;
    if (gate_ && guest.admin) {
        send_invites(member);
    }
}

Roster::Member* Roster::member_named(const std::string& name) {
    const auto found = std::ranges::find_if(
        members_, [&](const Member& each) { return !each.leaving && folded(each.name) == folded(printable(name)); });
    return found != members_.end() ? &*found : nullptr;
}

void Roster::let_go_of_pawns(const Member& member) {
    const OrderForm* form = find_form(forms_, world_.content().presentation().controls.let_go);
    for (const auto& [pawn, controller] : std::map(controllers_)) {
        if (controller != &member) {
            continue;
        }
        controllers_.erase(pawn);
        if (form == nullptr || !world_.things().alive(pawn)) {
            continue;
        }
        const std::string order = concat("{ ", Gesture{.pawns = {pawn}}.as_order(*form), " }");
        if (auto command = catch_bad_input([&] { return world_.read_order(parse_order(order)); })) {
            command->faction = world_.things().owner(pawn);
            std::ignore = carry_out(*command);
        }
    }
}

void Roster::dismiss(Member& member) {
    let_go_of_pawns(member);
    if (const std::uint64_t sender = member.mailbox->guest.sender; sender != 0) {
        std::erase_if(accounts_, [&](const auto& entry) { return entry.first == sender; });
        accounts_.emplace_back(sender, std::move(member.account));
    }
    if (accounts_.size() > remembered_guests) {
        accounts_.pop_front();
    }
    const std::scoped_lock lock(member.mailbox->mutex);
    if (!member.next.farewell.empty() && !member.mailbox->left) {
        // An invite that it has yet to be sent is not for one who is sent away.
        member.next.texts.clear();
        member.viewer->seal(member.next);
        member.mailbox->updates.push_back(std::move(member.next));
        if (member.mailbox->guest.wake) {
            member.mailbox->guest.wake();
        }
    }
}

void Roster::clear(const std::string& farewell) {
    // After a fault, the world is in no state to be given orders.
    if (!farewell.empty()) {
        controllers_.clear();
    }
    for (Member& member : members_) {
        member.next.farewell = farewell;
        dismiss(member);
    }
    members_.clear();
}

void Roster::read_mailbox(Member& member) {
    Mailbox& box = *member.mailbox;
    const std::scoped_lock lock(box.mutex);
    if (box.look) {
        if (box.look->exact_at != member.viewer->look().exact_at) {
            member.awaited = box.look->exact_at;
        }
        member.viewer->look(*std::exchange(box.look, std::nullopt));
        member.urgent = member.urgent || !box.guest.remote || member.viewer->look().area.empty();
        member.settled = false;
    }
    if (box.flooded) {
        member.next.farewell = concat("more than ", Host::most_waiting, " of your orders were waiting");
    }
    // The orders of one who has left are still carried out, as when a window is closed just after one. But a remote
    // player's are not waited for.
    const bool finished = box.orders.empty() || (box.guest.remote && !may_order(member, Clock::now()));
    member.leaving = member.leaving || box.flooded || (box.left && finished);
}

bool Roster::listen() {
    for (Member& member : members_) {
        read_mailbox(member);
    }
    const Clock::time_point start = Clock::now();
    for (Member* member = next_to_hear(); member != nullptr && Clock::now() - start < longest_hearing;
         member = next_to_hear()) {
        hear_one_order(*member);
    }
    see_off_leavers();
    return next_to_hear() != nullptr;
}

void Roster::hear_the_last_orders() {
    for (Member& member : members_) {
        member.leaving = member.leaving || member.mailbox->guest.remote;
    }
    while (Member* member = next_to_hear()) {
        hear_one_order(*member);
    }
}

void Roster::see_off_leavers() {
    for (auto member = members_.begin(); member != members_.end();) {
        if (!member->leaving) {
            ++member;
            continue;
        }
        std::string news;
        if (member->mailbox->guest.remote) {
            news = concat(member->name, " has left", member->next.farewell.empty() ? "" : ": ", member->next.farewell);
        }
        dismiss(*member);
        member = members_.erase(member);
        if (!news.empty()) {
            announce(HostEvents::player, news);
        }
    }
}

void Roster::log(const std::string& line) const {
    if (log_) {
        log_(printable(line));
    }
}

void Roster::announce_notes() {
    while (file_ && notes_announced_ < file_->notes().size()) {
        announce(HostEvents::warning, file_->notes()[notes_announced_++]);
    }
}

void Roster::announce(const std::string& kind, const std::string& text) {
    log(text);
    for (Member& member : members_) {
        if (member.next.events.size() < most_pending_events) {
            member.next.events.push_back({kind, printable(text), std::nullopt, world_.tick()});
        }
    }
}

bool Roster::is_awaited() const {
    return std::ranges::any_of(members_, [&](const Member& member) { return member.awaited == world_.tick(); });
}

bool Roster::pause_for_events() {
    const std::int64_t unseen = world_.event_count() - std::exchange(events_seen_, world_.event_count());
    if (unseen == 0 || members_.size() != 1) {
        return false;
    }
    Member& alone = members_.front();
    const auto pauses = [&](const Event& event) {
        return may_use(alone.viewer->faction(), event.faction) &&
               declared_for(world_.content().presentation().alerts, event.kind).pauses;
    };
    if (alone.mailbox->guest.remote || !alone.viewer->look().pauses ||
        std::ranges::none_of(world_.events() | std::views::reverse | std::views::take(unseen), pauses)) {
        return false;
    }
    paused_ = true;
    speed_ = 1;
    alone.due = {};
    return true;
}

void Roster::review(Clock::time_point now) {
    const Tick ticks = world_.tick() - std::exchange(reviewed_tick_, world_.tick());
    const bool timed =
        std::ranges::any_of(members_, [](const Member& member) { return member.viewer->look().timings; });
    source_.figures[FigureNames::pace] =
        timed && now > reviewed_at_ ? std::chrono::nanoseconds(1s) * ticks / (now - reviewed_at_) : 0;
    reviewed_at_ = now;
    totals_seconds_ = 0;
    source_.review();
    timings_.clear();
    for (const auto& [name, seconds] : world_.take_timings(timed)) {
        timings_.emplace_back(
            name, static_cast<int>(std::min(seconds * 1e9 / static_cast<double>(std::max<Tick>(ticks, 1)), 2e9)));
    }
}

void Roster::tell(Clock::time_point now) {
    const bool any_here =
        std::ranges::any_of(members_, [](const Member& member) { return !member.mailbox->guest.remote; });
    const std::chrono::duration<double> rest(rest_per_totals * totals_seconds_);
    if (!members_.empty() && now - reviewed_at_ >= intervals[any_here ? 0 : 1][2] && now - reviewed_at_ >= rest) {
        review(now);
    }
    source_.figures[FigureNames::speed] = paused_ ? 0 : speed_;
    source_.figures[FigureNames::newcomers] = newcomers_faction().index;
    const bool moved_on = std::exchange(told_tick_, world_.tick()) != world_.tick();
    std::vector<Member*> queue;
    for (Member& member : members_) {
        member.settled = member.settled && !moved_on;
        queue.push_back(&member);
    }
    std::ranges::sort(queue, {}, &Member::told_at);
    for (Member* member : queue) {
        tell(*member, now);
    }
}

void Roster::add_players(Member& member) {
    const Viewer& own = *member.viewer;
    const auto cursor_of = [&](const Member& other) -> std::optional<Cell> {
        const auto cursor = other.viewer->look().cursor;
        const bool shown = cursor && &other != &member && other.viewer->faction() == own.faction() &&
                           own.look().area.contains(*cursor);
        return shown ? cursor : std::nullopt;
    };
    // The list seldom changes, so it is not made just to be compared. A player's number stands for its name.
    std::uint64_t hash = 1;
    for (const Member& other : members_) {
        hash = scramble(hash + (static_cast<std::uint64_t>(other.number) << 8 | other.viewer->faction().index));
        if (const auto cursor = cursor_of(other)) {
            hash = scramble(~hash + pack(*cursor));
        }
    }
    if (std::exchange(member.players_sent, hash) == hash) {
        return;
    }
    std::vector<Player>& players = member.next.players.emplace();
    for (const Member& other : members_) {
        players.emplace_back(other.number, other.name, cursor_of(other), other.viewer->faction());
    }
}

bool Roster::update_view(Member& member, Depth depth) {
    if (depth < Depth::totals) {
        return member.viewer->update(depth, member.next);
    }
    const double start = thread_seconds();
    const bool changed = member.viewer->update(depth, member.next);
    totals_seconds_ = std::max(totals_seconds_, thread_seconds() - start);
    return changed;
}

void Roster::tell(Member& member, Clock::time_point now) {
    Mailbox& box = *member.mailbox;
    const bool exact = (member.awaited && *member.awaited <= world_.tick()) || (paused_ && !member.settled);
    if (const std::scoped_lock lock(box.mutex);
        box.left || box.updates.size() >= most_untaken ||
        (now < member.due[0] && !member.urgent && member.awaited != world_.tick())) {
        return;
    }
    const Clock::time_point start = Clock::now();
    if (!may_be_told(member, start)) {
        return;
    }
    member.told_at = start;
    if (member.awaited == world_.tick() && reviewed_at_ != now) {
        review(now);
    }
    Depth depth = exact ? Depth::exact : Depth::motion;
    for (std::size_t level = 0; level < member.due.size(); ++level) {
        if (now >= member.due[level] || (level == 1 && member.urgent && !box.guest.remote)) {
            member.due[level] = now + intervals[box.guest.remote ? 1 : 0][level];
            depth = std::max(depth, static_cast<Depth>(level));
        }
    }
    Update& update = member.next;
    const bool changed = update_view(member, depth);
    if (update.welcome) {
        update.welcome->player = member.number;
        update.welcome->admin = box.guest.admin;
    }
    if (depth >= Depth::panels || update.welcome) {
        add_players(member);
    }
    if (depth >= Depth::totals && member.viewer->look().timings) {
        update.timings = timings_;
    }
    member.urgent = false;
    member.settled = member.settled || update.exact;
    if (update.exact && member.awaited <= world_.tick()) {
        member.awaited.reset();
    }
    if (changed || !box.guest.remote || update.players || !update.receipts.empty()) {
        member.viewer->seal(update);
        const std::scoped_lock lock(box.mutex);
        box.updates.push_back(std::exchange(update, {}));
        if (box.guest.wake && !box.left) {
            box.guest.wake();
        }
    }
    if (box.guest.remote) {
        charge(member.account.updates, start);
    }
}

} // namespace croft
