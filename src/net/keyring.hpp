// A running server's keys, and the files that hold them and their invites. Any thread may use it, and the host's may
// still hold it when the server has gone.
//
// Everyone of one rank shares an invite, so keeping one player out takes a new secret. The others are given passes,
// which are saved with the keys: a pass lets the same front end back in with the secret that it first gave.
#pragma once

#include "keys.hpp"

#include <croft/net/client.hpp>
#include <croft/net/server.hpp>

#include <mutex>

namespace croft {

class Keyring final : public Gate {
public:
    enum class Rank : std::uint8_t { stranger, player, admin };

    /// These two throw BadInput.
    explicit Keyring(ServerOptions given) : options(std::move(given)), keys_(ServerKeys::read(options.keys_file)) {}
    /// Writes the files, once the server has its port. Of `address`, only the hosts and the port are used.
    void open(Invite address, int bound_port);

    ServerKeys keys() const;
    Rank rank_of(const Guest& guest) const;
    void log(const std::string& line) const;

    bool admits(const Guest& guest) const override { return rank_of(guest) != Rank::stranger; }
    Invites invites() const override;
    bool has_lost_its_file() const override;
    Result<> replace(Secrets secrets, std::span<const Guest* const> staying) override;
    Placements placements() const override { return keys().placements; }
    Result<> keep(const Placements& placements) override;

    const ServerOptions options;

private:
    /// If it cannot be written, nothing changes.
    Result<> store(ServerKeys changed);
    /// Tries both files, and gives the first failure.
    Result<> write_invites() const;

    mutable std::mutex mutex_;
    ServerKeys keys_;
    Invite address_;
};

} // namespace croft
