#include "keyring.hpp"

#include <croft/core/system.hpp>

#include <filesystem>

namespace croft {
namespace {

Result<> write_invite(const std::string& path, const std::string& invite) {
    if (path.empty()) {
        return {};
    }
    if (std::error_code ignored; std::filesystem::exists(path, ignored) && WorldFile::looks_like_one(path)) {
        return std::unexpected(Error{"it is a saved world, and will not be written over", path});
    }
    return catch_bad_input([&] { write_private_file(path, invite + "\n"); });
}

} // namespace

void Keyring::open(Invite address, int bound_port) {
    address_ = std::move(address);
    keys_.port = bound_port;
    keys_.write(options.keys_file);
    or_throw(write_invites());
}

ServerKeys Keyring::keys() const {
    const std::scoped_lock lock(mutex_);
    return keys_;
}

Keyring::Rank Keyring::rank_of(const Guest& guest) const {
    const std::scoped_lock lock(mutex_);
    const auto is_its_pass = [&](const std::string& pass) { return is_same_secret(guest.pass, pass); };
    if (is_same_secret(guest.secret, keys_.admin_secret) || std::ranges::any_of(keys_.admin_passes, is_its_pass)) {
        return Rank::admin;
    }
    if (is_same_secret(guest.secret, keys_.player_secret) || std::ranges::any_of(keys_.player_passes, is_its_pass)) {
        return Rank::player;
    }
    return Rank::stranger;
}

void Keyring::log(const std::string& line) const {
    if (options.log) {
        options.log(printable(line));
    }
}

Gate::Invites Keyring::invites() const {
    const ServerKeys now = keys();
    Invite players = address_;
    players.fingerprint = now.fingerprint();
    players.secret = now.player_secret;
    Invite admins = players;
    admins.secret = now.admin_secret;
    return {players.text(), admins.text()};
}

bool Keyring::has_lost_its_file() const {
    const auto stored = catch_bad_input([&] { return ServerKeys::read(options.keys_file); });
    return !stored || stored->admin_secret != keys().admin_secret;
}

Result<> Keyring::replace(Secrets secrets, std::span<const Guest* const> staying) {
    ServerKeys changed = keys();
    changed.player_secret = new_secret();
    if (secrets >= Secrets::admins) {
        changed.admin_secret = new_secret();
    }
    if (secrets == Secrets::all) {
        const ServerKeys fresh = ServerKeys::make();
        changed.key = fresh.key;
        changed.certificate = fresh.certificate;
    }
    changed.player_passes.clear();
    changed.admin_passes.clear();
    for (const Guest* guest : staying) {
        (guest->admin ? changed.admin_passes : changed.player_passes).push_back(guest->pass);
    }
    if (auto stored = store(std::move(changed)); !stored) {
        return stored;
    }
    if (const auto written = write_invites(); !written) {
        log("An invite file is out of date: " + written.error().text());
    }
    if (options.on_new_invite) {
        options.on_new_invite(invites().players);
    }
    return {};
}

Result<> Keyring::keep(const Placements& placements) {
    if (has_lost_its_file()) {
        return refuse("the keys' file has been deleted or replaced; replace every secret first");
    }
    ServerKeys changed = keys();
    changed.placements = placements;
    return store(std::move(changed));
}

Result<> Keyring::store(ServerKeys changed) {
    return catch_bad_input([&] {
        changed.write(options.keys_file);
        const std::scoped_lock lock(mutex_);
        keys_ = std::move(changed);
    });
}

Result<> Keyring::write_invites() const {
    const Invites now = invites();
    const Result<> admins = write_invite(options.admin_invite_file, now.admins);
    const Result<> players = write_invite(options.invite_file, now.players);
    return admins ? players : admins;
}

} // namespace croft
