// A world that runs in real time on a thread of its own, for any number of players, in this process or through a
// Server.
//
// It alone touches the world. An order is on disk before it is carried out or acknowledged, and one that is sent twice
// is carried out once. The world stands still while nobody is there.
//
// Players are paced by the time that their orders and views take, so that none can hold up the clock or the others.
//
// Beside the world's orders it takes `pause`, `resume`, `say` (with `text`), and from admins `speed` (`to`),
// `set_faction` (`player`, `to`), `set_newcomers` (`to`), `remove_player` (`who`), `replace_invite` and
// `replace_secrets`.
//
// Each player is in a faction, sees as that faction, and gives orders as it. Only an admin's order can name another.
#pragma once

#include <croft/net/past.hpp>
#include <croft/store/world_file.hpp>
#include <croft/view/messages.hpp>

namespace croft {

struct Guest {
    std::string name{};
    /// Random, and the same each time that one front end connects. Its orders' numbers are remembered under it.
    std::uint64_t sender = 0;
    bool admin = false;
    bool remote = false;
    /// Optional. It is called on the host's thread when there is an update to take.
    std::function<void()> wake{};
    /// What a `Gate` knows it by: the secret that it gave, and a hash of that with its token.
    std::string secret{};
    std::string pass{};
    /// What its faction is remembered under. Nobody else can give the same one. If it is empty, nothing is remembered.
    std::string identity{};
};

/// Which factions players go to, by their names.
struct Placements {
    static constexpr std::size_t most_players = 4096;

    std::string newcomers{};                      ///< empty for the first faction
    std::map<std::string, std::string> players{}; ///< by `Guest::identity`
};

/// Decides who may come in from the network. A Server gives its Host one, which the host's thread calls.
class Gate {
public:
    /// Each replaces all that the one before it does.
    enum class Secrets : std::uint8_t { players, admins, all };
    struct Invites {
        std::string players{};
        std::string admins{};
    };

    virtual ~Gate() = default;
    virtual bool admits(const Guest& guest) const = 0;
    virtual Invites invites() const = 0;
    /// Whether the secrets' file has been deleted or replaced, in which case none of them may be written back.
    virtual bool has_lost_its_file() const = 0;
    /// After this, only `staying` can come back with an old invite. If it fails, nothing has changed.
    virtual Result<> replace(Secrets secrets, std::span<const Guest* const> staying) = 0;
    virtual Placements placements() const = 0;
    /// Stores them for the next start. If it fails, nothing has changed.
    virtual Result<> keep(const Placements& placements) = 0;
};

class Host {
public:
    /// In multiples of 20 ticks a second. The world runs as fast as it can if that is less.
    static constexpr int top_speed = 1000;
    /// A player who has more orders than this waiting is sent away.
    static constexpr std::size_t most_waiting = 500;
    /// Of an order's area, from one who is not an admin.
    static constexpr std::int64_t largest_area = 1 << 18;

    /// `log` is told of comings, goings and failures, in text that is safe to print.
    Host(std::unique_ptr<World> world, std::optional<WorldFile> file, std::function<void(const std::string&)> log = {});
    Host(const Host&) = delete;
    Host& operator=(const Host&) = delete;
    ~Host();

    // Any thread may call these.

    /// The guest leaves when the link is destroyed, and whatever pawn it controls goes back to work.
    std::unique_ptr<Link> join(Guest guest);
    /// Null when the world is not being served.
    void set_gate(std::shared_ptr<Gate> gate);

    // These wait for the tick in hand, and fail once the host has stopped.

    /// For a world with no file: it gets one, at the path that this gives, before its first order is carried out.
    Result<> save_from_first_order(std::function<std::string()> choose_path);
    /// Gives it that file now, if it has yet to have it. The result is where the world is saved.
    Result<std::string> give_file();
    /// Writes the world as it is to a file of its own. The host goes on with the one that it had.
    Result<> save_copy(const std::string& path);
    /// From now on it keeps a `RecentPast`.
    Result<> keep_past();
    /// As `RecentPast::moment_for`.
    Result<PastMoment> moment_for(Tick tick, Tick end);
    /// It is refused unless the world suits a `RecentPast`.
    Result<PastMoment> present();

    /// False once it has stopped, or a fault has stopped it.
    bool is_running() const;
    /// Stops, and saves. Remote players' orders that are waiting are left unanswered. If saving fails, it can be called
    /// again.
    Result<> stop();
    /// After `stop`.
    const World& world() const;
    /// After `stop`: where the world is saved, or empty if it has no file.
    std::string path() const;

private:
    class Running;
    std::unique_ptr<Running> running_;
};

} // namespace croft
