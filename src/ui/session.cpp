#include "session.hpp"

#include "settings.hpp"

#include <croft/ui/window.hpp>

#include <filesystem>

namespace croft {

Session::Session(std::unique_ptr<World> world, WorldFile file, const std::string& player)
    : messages(file.notes()), title_(std::filesystem::path(file.path()).stem().string()), path_(file.path()),
      host_(std::make_unique<Host>(std::move(world), std::move(file))),
      link_(host_->join({.name = player, .admin = true})) {
    begin_locally();
}

Session::Session(std::unique_ptr<World> world, const std::string& title, const std::string& player)
    : title_(title), host_(std::make_unique<Host>(std::move(world), std::nullopt)) {
    or_throw(host_->save_from_first_order([title] { return new_world_path(title); }));
    link_ = host_->join({.name = player, .admin = true});
    begin_locally();
}

void Session::begin_locally() {
    look.overview_side = 1024;
    // A world that has stopped says so in its next update.
    std::ignore = host_->keep_past();
}

Result<std::string> Session::keep() {
    return host_->give_file().transform([this](const std::string& path) {
        if (path_.empty()) {
            path_ = path;
        }
        return path;
    });
}

Result<std::string> Session::save_as(const std::string& name) {
    std::string path = new_world_path(name);
    return host_->save_copy(path).transform([&] { return path; });
}

Result<PastMoment> Session::moment_before(Tick tick) {
    return host_->moment_for(tick - RecentPast::lead_in, tick + 1);
}

Session::Session(const Invite& invite, const std::string& player) : title_(invite.host) {
    const auto key = own_player_key();
    if (!key) {
        messages.push_back("Servers will not remember your faction: " + key.error().text());
    }
    link_ = Client::join(invite, player, key.value_or(""));
    look.overview_side = 1024;
}

Result<> Session::exchange() {
    if (sent_ != look) {
        sent_ = look;
        link_->send({look});
    }
    for (Update& update : link_->receive()) {
        if (auto applied = scene.apply(std::move(update)); !applied) {
            return applied;
        }
        if (!scene.farewell.empty()) {
            return refuse(scene.farewell);
        }
    }
    if (host_ && scene.is_ready()) {
        forecaster_.follow(*host_, scene, orders_);
    }
    for (const Receipt& receipt : std::exchange(scene.receipts, {})) {
        if (!receipt.refusal.empty()) {
            messages.push_back(receipt.refusal);
        }
    }
    return {};
}

void Session::order(const std::string& keys) {
    link_->send({.orders = {{++orders_, concat("{ ", keys, " }")}}});
}

Result<> Session::serve(ServerOptions options) {
    if (const auto kept = keep(); !kept) {
        return std::unexpected(kept.error());
    }
    options.keys_file = path_ + ".keys";
    // A world that `croft serve` has hosted has this file, which must not go out of date.
    if (std::error_code ignored; std::filesystem::exists(path_ + ".admin-invite", ignored)) {
        options.admin_invite_file = path_ + ".admin-invite";
    }
    return Server::start(*host_, std::move(options)).transform([&](auto started) { server_ = std::move(started); });
}

std::string Session::moved_to() const {
    return host_ && !path_.empty() && host_->path() != path_ ? host_->path() : "";
}

Result<> Session::close() {
    forecaster_.stop();
    server_.reset();
    link_.reset();
    return host_ ? host_->stop() : Result<>{};
}

} // namespace croft
