// One player's stay in one world: the line to it, and what has come down the line.
#pragma once

#include <croft/net/client.hpp>
#include <croft/net/server.hpp>
#include <croft/view/scene.hpp>

namespace croft {

class Session {
public:
    Session(std::unique_ptr<World> world, WorldFile file, const std::string& player);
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
    /// Leaves, and saves a local world. It can be tried again.
    Result<> close();
    /// After `close`: where the world is, if that is not where it was opened.
    std::string moved_to() const;

    Scene scene;
    Look look;
    /// For the player, as they come: refusals, and notes on the file.
    Keys messages;

private:
    std::string title_;
    std::string path_;
    std::unique_ptr<Host> host_;
    std::unique_ptr<Server> server_;
    std::unique_ptr<Link> link_;
    std::optional<Look> sent_;
    std::int64_t orders_ = 0;
};

} // namespace croft
