// A server's identity. It is kept in a file of its own, never in the world's, since worlds get shared.
#pragma once

#include <cstdint>
#include <string>

struct x509_st;

namespace croft {

struct ServerKeys {
    std::string key;         ///< PEM
    std::string certificate; ///< PEM
    std::string player_secret;
    std::string admin_secret;
    int port = 0; ///< that it last listened on

    /// New ones, if there is no such file. These throw BadInput.
    static ServerKeys read(const std::string& path);
    void write(const std::string& path) const;
};

std::string new_secret();
std::uint64_t random_token();
/// In a time that does not depend on where they differ.
bool is_same_secret(const std::string& a, const std::string& b);
std::string fingerprint_of(const x509_st* certificate);

} // namespace croft
