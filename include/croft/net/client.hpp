// A Link to a Server. After a break it connects again by itself, and sends again what was not acknowledged.
#pragma once

#include <croft/view/messages.hpp>

namespace croft {

struct Invite {
    std::string host;
    int port = 0;
    std::string fingerprint; ///< of the server's certificate: SHA-256, in hexadecimal
    std::string secret;

    /// It may be as it was printed, after "invite:". An error never quotes it.
    static Result<Invite> parse(std::string_view text);
    /// One word.
    std::string text() const;
};

class Client : public Link {
public:
    /// It connects in the background. If it cannot, or is refused, the first update is a farewell.
    static std::unique_ptr<Client> join(Invite invite, std::string name);

    /// From the network, with what TLS adds.
    virtual std::int64_t bytes_received() const = 0;
};

} // namespace croft
