// Lets players reach a Host over TLS. docs/multiplayer.md has the protocol and the limits.
#pragma once

#include <croft/net/host.hpp>

namespace croft {

struct ServerOptions {
    static constexpr int usual_port = 27618;

    /// Where the key, the certificate and the secrets are kept, and are made if they are not there.
    std::string keys_file{};
    std::string listen = "127.0.0.1";
    /// 0 is the one that these keys last had, if that is free, and otherwise any.
    int port = usual_port;
    /// HOST:PORT for the invites, if not where it listens. Several hosts may be given, with commas between them.
    std::string advertise{};
    /// Optional. These are called on the server's thread or the host's.
    std::function<void(const std::string& line)> log{};
    std::function<void(const std::string& invite)> on_new_invite{};
    /// Optional. The invites are written to these at the start, and again whenever they change.
    std::string invite_file{};
    std::string admin_invite_file{};
};

class Server {
public:
    /// It is listening once this returns. The host must outlive it.
    static Result<std::unique_ptr<Server>> start(Host& host, ServerOptions options);
    virtual ~Server() = default;

    virtual std::string invite() const = 0;
    virtual std::string admin_invite() const = 0;
};

} // namespace croft
