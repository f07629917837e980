// The players at one world, and their orders. Only the host's thread uses a Roster; a Mailbox is shared with a
// player's.
//
// Pacing. A player's orders have a `Pace`, and so has the making of its updates. Both are remembered when it leaves. A
// new token or a second connection would get fresh ones, so all paced work is also charged to a common pace, of half
// the time. While that is overdrawn, large orders wait and each player's share shrinks to an equal one; while it is far
// overdrawn, everything waits. The other half is the clock's. Whoever was served longest ago goes first.
#pragma once

#include "pace.hpp"

#include <croft/net/host.hpp>
#include <croft/view/gesture.hpp>
#include <croft/view/viewer.hpp>

#include <chrono>
#include <condition_variable>
#include <list>
#include <mutex>

namespace croft {

/// Wakes the host's thread.
struct WakeSignal {
    std::mutex mutex;
    std::condition_variable changed;
    bool raised = false;

    void raise() {
        const std::scoped_lock lock(mutex);
        raised = true;
        changed.notify_one();
    }
};

struct Mailbox {
    Guest guest;

    std::mutex mutex;
    std::optional<Look> look;
    std::deque<std::pair<std::int64_t, std::string>> orders;
    std::vector<Update> updates;
    bool flooded = false;
    bool left = false;
};

class Roster {
public:
    Roster(World& world, std::optional<WorldFile>& file, std::function<void(const std::string&)> log);

    void admit(std::shared_ptr<Mailbox> mailbox);
    /// Takes in what the players have sent, and carries out orders for a moment. Says whether more are ready.
    bool listen();
    /// Carries out every order that is waiting from this process. A remote player will send its own again.
    void hear_the_last_orders();
    /// Sends what is due to each player who is ready for it.
    void tell(Clock::time_point now);
    /// Tells everyone, and the log.
    void announce(const std::string& kind, const std::string& text);
    /// Announces what the file has had to say since the last call.
    void announce_notes();
    /// With no farewell, remote players will try to come back.
    void clear(const std::string& farewell);

    bool empty() const { return members_.empty(); }
    /// 0 while the world should stand still.
    int speed() const { return paused_ || members_.empty() ? 0 : speed_; }
    /// Whether someone wants an exact update of this tick.
    bool is_awaited() const;

    /// After a step. Says whether one of its events has paused the game.
    bool pause_for_events();
    /// One of the host's, which goes to every player.
    void set_figure(const std::string& name, std::int64_t value) { source_.figures[name] = value; }
    /// Optional. It is called before each order is written down. If it fails, the order is refused.
    std::function<Result<>(const Command&)> before_order;

    /// Null while the world is not being served.
    void set_gate(std::shared_ptr<Gate> gate);

private:
    /// What is kept of a guest from one connection to the next.
    struct Account {
        /// Well short of the silence after which a client gives up.
        static constexpr std::chrono::seconds longest_rest{10};

        std::int64_t last_order = 0;  ///< the orders of the roster itself are in no journal
        std::deque<Receipt> refusals; ///< the latest, so that an order that is sent again gets the same answer
        Pace orders{longest_rest};
        Pace updates{longest_rest};
    };

    struct Member {
        std::shared_ptr<Mailbox> mailbox;
        int number = 0;
        std::unique_ptr<Viewer> viewer;
        std::string name;
        Update next; ///< what the roster has to add
        std::optional<Tick> awaited;
        Account account;
        Clock::time_point heard_at = Clock::now();
        Clock::time_point told_at = heard_at;
        bool has_large_order = false; ///< whether its next order has been read, and put back to wait
        std::uint64_t players_sent = 0;
        std::array<Clock::time_point, 3> due{}; ///< by depth
        bool urgent = true;
        bool settled = false; ///< whether it has had an exact update since the world last changed
        bool leaving = false;
    };

    // In roster.cpp.
    void start_viewing(Member& member, FactionId faction);
    void dismiss(Member& member);
    void let_go_of_pawns(const Member& member);
    /// Null if nobody who is here has that name.
    Member* member_named(const std::string& name);
    std::string unique_name(const Guest& guest) const;
    void read_mailbox(Member& member);
    void see_off_leavers();
    void log(const std::string& line) const;
    void review(Clock::time_point now);
    void tell(Member& member, Clock::time_point now);
    bool update_view(Member& member, Viewer::Depth depth);
    void add_players(Member& member);

    // In roster_pacing.cpp.
    bool are_orders_paced(const Member& member) const;
    bool may_order(const Member& member, Clock::time_point now) const;
    bool may_be_told(const Member& member, Clock::time_point now) const;
    Member* next_to_hear();
    void hear_one_order(Member& member);
    void charge(Pace& pace, Clock::time_point start);

    // In roster_orders.cpp.
    /// The most cells in any of its areas; 0 if it cannot be read.
    std::int64_t cells_of(const std::string& text) const;
    std::int64_t cells_of(const Value& order) const;
    Receipt obey(Member& member, std::int64_t number, const std::string& text);
    std::optional<Result<>> obey_as_host(Member& member, const std::string& verb, const Value& order);
    Result<> obey_in_world(Member& member, Command command, const Value& order);
    Result<> obey_admin(Member& admin, const std::string& verb, const Value& order);
    Result<> carry_out(const Command& command);
    std::unexpected<Error> refuse_unsaved(const std::string& what, const Error& error);

    // In roster_factions.cpp.
    FactionId newcomers_faction() const;
    /// The faction of a guest who has just come.
    FactionId place(const Guest& guest);
    Result<> keep(Placements changed);
    Result<> set_faction(Member& admin, const Value& order);
    Result<> set_newcomers(const Value& order);

    // In roster_secrets.cpp.
    Result<> remove_player(Member& admin, const std::string& name);
    Result<> replace_secrets(Member& admin, Gate::Secrets secrets);
    void send_invites(Member& member) const;

    World& world_;
    std::optional<WorldFile>& file_;
    std::function<void(const std::string&)> log_;
    ViewSource source_;
    std::shared_ptr<Gate> gate_;
    Placements placements_;
    std::vector<OrderForm> forms_ = world_.forms();
    std::list<Member> members_;
    std::map<ThingId, Member*> controllers_;
    /// Of those who have left, for a while, by sender.
    std::deque<std::pair<std::uint64_t, Account>> accounts_;
    Pace common_pace_{std::chrono::seconds(2)};
    bool unsaved_ = false; ///< whether the order in hand has failed to be written down
    std::size_t notes_announced_ = file_ ? file_->notes().size() : 0;
    std::int64_t events_seen_ = world_.event_count();
    int next_number_ = 0;
    int speed_ = 1;
    bool paused_ = false;
    Tick told_tick_ = -1;
    Clock::time_point reviewed_at_;
    double totals_seconds_ = 0; ///< of the slowest update with totals since then
    Tick reviewed_tick_ = 0;
    std::vector<std::pair<std::string, int>> timings_;
};

} // namespace croft
