// A Link to a Server. After a break it connects again by itself, and sends again what was not acknowledged.
#pragma once

#include <croft/view/messages.hpp>

namespace croft {

struct Invite {
    std::string host{};
    int port = 0;
    std::string fingerprint{}; ///< of the server's certificate: SHA-256, in hexadecimal
    std::string secret{};
    Keys other_hosts{}; ///< more addresses of the same server, with the same port

    static constexpr std::size_t most_hosts = 8;

    /// It may be as it was printed, after "invite:", and have a byte order mark. An error never quotes it.
    static Result<Invite> parse(std::string_view text);
    /// One word.
    std::string text() const;
    /// `host`, and then the others.
    Keys hosts() const;
    /// Whether a text looks as if it holds an invite or an invite's secret, even a damaged one.
    static bool may_be_in(std::string_view text);
};

class Client : public Link {
public:
    /// It connects in the background. If it cannot, or is refused, the first update is a farewell.
    ///
    /// A server remembers a player's faction by `player_key` and the name together, and is told only a hash of them.
    /// With no key, it knows the player for as long as this client lasts.
    static std::unique_ptr<Client> join(Invite invite, const std::string& name, const std::string& player_key = "");
    /// The secret in that file, which is made if it is not there.
    static Result<std::string> player_key_in(const std::string& path);

    /// From the network, with what TLS adds.
    virtual std::int64_t bytes_received() const = 0;
};

} // namespace croft
