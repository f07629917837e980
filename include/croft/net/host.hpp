// A world that runs in real time on a thread of its own, for any number of players, in this process or through a
// Server.
//
// It alone touches the world. An order is on disk before it is carried out or acknowledged, and one that is sent twice
// is carried out once. The world stands still while nobody is there.
//
// Beside the world's orders it takes `pause`, `resume`, `say` (with `text`), and from admins `speed` (`to`),
// `remove_player` (`who`) and `replace_invite`.
#pragma once

#include <croft/store/world_file.hpp>
#include <croft/view/messages.hpp>

namespace croft {

struct Guest {
    std::string name;
    /// Random, and the same each time that one front end connects. Its orders' numbers are remembered under it.
    std::uint64_t sender = 0;
    bool admin = false;
    bool remote = false;
    /// Optional. It is called on the host's thread when there is an update to take.
    std::function<void()> wake;
};

class Host {
public:
    /// In multiples of 20 ticks a second. The world runs as fast as it can if that is less.
    static constexpr int top_speed = 1000;
    /// A seat that has more orders than this waiting is sent away.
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
    /// What `replace_invite` does. It gives the new invite, or throws BadInput.
    void on_replace_invite(std::function<std::string()> replace);
    /// False once it has stopped, or a fault has stopped it.
    bool is_running() const;
    /// Stops, and saves. If saving fails, it can be called again.
    Result<> stop();
    /// After `stop`.
    const World& world() const;

private:
    class Running;
    std::unique_ptr<Running> running_;
};

} // namespace croft
