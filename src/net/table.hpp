// The players at one world, and their orders. Only the host's thread uses a Table; a Mailbox is shared with a player's.
#pragma once

#include <croft/net/host.hpp>
#include <croft/view/viewer.hpp>

#include <chrono>
#include <condition_variable>
#include <list>
#include <mutex>

namespace croft {

using Clock = std::chrono::steady_clock;

/// Wakes the host's thread.
struct Bell {
    std::mutex mutex;
    std::condition_variable rung;
    bool ringing = false;

    void ring() {
        const std::scoped_lock lock(mutex);
        ringing = true;
        rung.notify_one();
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

class Table {
public:
    Table(World& world, std::optional<WorldFile>& file, std::function<void(const std::string&)> log);

    void seat(std::shared_ptr<Mailbox> mailbox);
    /// Takes in what the players have sent, and a few orders from each. Says whether more are waiting.
    bool listen();
    /// Sends what is due to each player who is ready for it.
    void tell(Clock::time_point now);
    /// Tells everyone, and the log.
    void announce(const std::string& kind, const std::string& text);
    /// With no farewell, remote players will try to come back.
    void clear(const std::string& farewell);

    bool empty() const { return seats_.empty(); }
    /// 0 while the world should stand still.
    int speed() const { return paused_ || seats_.empty() ? 0 : speed_; }
    /// Whether someone wants an exact update of this tick.
    bool is_awaited() const;

    std::function<std::string()> replace_invite;

private:
    struct Seat {
        Seat(Stage& stage, std::shared_ptr<Mailbox> box, int given)
            : mailbox(std::move(box)), viewer(stage, mailbox->guest.remote), number(given) {}

        std::shared_ptr<Mailbox> mailbox;
        Viewer viewer;
        int number;
        std::string name;
        Update next; ///< what the table has to add
        std::optional<Tick> awaited;
        std::int64_t last_order = 0;
        std::uint64_t players_sent = 0;
        std::array<Clock::time_point, 3> due{}; ///< by depth
        bool urgent = true;
        bool settled = false; ///< whether it has had an exact update since the world last changed
        bool leaving = false;
    };

    // In table.cpp.
    void tell(Seat& seat, Clock::time_point now);
    void unseat(Seat& seat);
    std::string unique_name(const Guest& guest) const;

    // In table_orders.cpp.
    Receipt obey(Seat& seat, std::int64_t number, const std::string& text);
    std::optional<Result<>> obey_at_table(Seat& seat, const std::string& verb, const Value& order);
    Result<> obey_in_world(Seat& seat, const Command& command, const Value& order);
    Result<> carry_out(const Command& command);

    World& world_;
    std::optional<WorldFile>& file_;
    std::function<void(const std::string&)> log_;
    Stage stage_;
    std::vector<OrderForm> forms_ = world_.forms();
    std::list<Seat> seats_;
    std::map<ThingId, Seat*> controllers_;
    /// Of those who have left, for a while: the orders of the table itself are in no journal.
    std::deque<std::pair<std::uint64_t, std::int64_t>> last_orders_;
    int next_number_ = 0;
    int speed_ = 1;
    bool paused_ = false;
    Tick told_tick_ = -1;
    Clock::time_point reviewed_at_;
    Tick reviewed_tick_ = 0;
    std::vector<std::pair<std::string, int>> timings_;
};

} // namespace croft
