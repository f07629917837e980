// One player's stay in one world: the line to it, and what has come down the line.
#pragma once

#include "forecaster.hpp"

#include <croft/net/client.hpp>
#include <croft/net/server.hpp>
#include <croft/view/scene.hpp>

namespace croft {

class Session {
public:
    Session(std::unique_ptr<World> world, WorldFile file, const std::string& player);
    /// One that has no file until its first order, and then gets one in the worlds folder.
    Session(std::unique_ptr<World> world, const std::string& title, const std::string& player);
    Session(const Invite& invite, const std::string& player);

    /// Sends `look` if it has changed, and takes in what has come. It fails when the stay is over.
    Result<> exchange();
    /// The inside of a TOML table, such as `do = "speed", to = 3`.
    void order(const std::string& keys);
    std::string trouble() const { return link_->trouble(); }

    /// Of the file, or else of the server.
    const std::string& title() const { return title_; }
    bool is_local() const { return host_ != nullptr; }
    /// Lets others join a local world.
    Result<> serve(ServerOptions options);
    const Server* server() const { return server_.get(); }
    void stop_serving() { server_.reset(); }

    // These are for a local world.

    /// Gives it a file if it has none. The result is its path.
    Result<std::string> keep();
    /// Writes it as it is to a new file in the worlds folder. The result is that file's path.
    Result<std::string> save_as(const std::string& name);
    /// From which to watch the minute before a tick.
    Result<PastMoment> moment_before(Tick tick);
    /// Of the latest run ahead; none until there has been one.
    const std::optional<Forecast>& forecast() const { return forecaster_.latest(); }

    /// Leaves, and saves a local world. It can be tried again.
    Result<> close();
    /// After `close`: where the world is saved, or empty if it is not.
    std::string saved_at() const { return host_ ? host_->path() : ""; }
    /// After `close`: where the world is, if that is not where it was opened.
    std::string moved_to() const;

    /// The world is a rerun of another's past.
    struct Rerun {
        Tick until = 0;
        std::optional<Cell> cell;
        std::string of_what;
        std::string present; ///< the path of the other
        bool has_paused = false;
    };

    std::optional<Rerun> rerun;
    Scene scene;
    Look look;
    /// For the player, as they come: refusals, and notes on the file.
    Keys messages;

private:
    void begin_locally();

    std::string title_;
    std::string path_;
    std::unique_ptr<Host> host_;
    std::unique_ptr<Server> server_;
    std::unique_ptr<Link> link_;
    std::optional<Look> sent_;
    std::int64_t orders_ = 0;
    Forecaster forecaster_; ///< it stops before the host does
};

} // namespace croft
