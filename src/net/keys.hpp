// A server's identity. It is kept in a file of its own, never in the world's, since worlds get shared.
#pragma once

#include <croft/net/host.hpp>

#include <cstdint>
#include <string>
#include <vector>

struct x509_st;

namespace croft {

struct ServerKeys {
    std::string key;         ///< PEM
    std::string certificate; ///< PEM
    std::string player_secret;
    std::string admin_secret;
    int port = 0; ///< that it last listened on
    /// Of the guests who were connected when a secret was last replaced, and may come back with the old one.
    std::vector<std::string> player_passes;
    std::vector<std::string> admin_passes;
    Placements placements;

    static ServerKeys make();
    std::string fingerprint() const;

    /// New ones, if there is no such file. These throw BadInput.
    static ServerKeys read(const std::string& path);
    void write(const std::string& path) const;
};

std::string new_secret();
std::uint64_t random_token();
/// SHA-256, in hexadecimal.
std::string digest_of(const std::string& text);
/// A hash of the two. Nobody can make another's pass, since a token is told only to the server.
std::string pass_of(const std::string& secret, std::uint64_t token);
/// In a time that does not depend on where they differ.
bool is_same_secret(const std::string& a, const std::string& b);
std::string fingerprint_of(const x509_st* certificate);

} // namespace croft
