// Which faction each player is in.
#include "roster.hpp"

#include <croft/things/kind_set.hpp>

namespace croft {
namespace {

/// So that a world whose first faction has nobody does not open on nothing.
FactionId first_with_workers(const World& world) {
    const KindSet workers = KindSet::workers(world.things());
    for (FactionId faction = first_faction; faction.index < world.content().factions().size(); ++faction.index) {
        if (workers.units(faction) > 0) {
            return faction;
        }
    }
    return first_faction;
}

} // namespace

void Roster::set_gate(std::shared_ptr<Gate> gate) {
    if (gate == gate_) {
        return;
    }
    gate_ = std::move(gate);
    if (gate_) {
        placements_ = gate_->placements();
    }
}

FactionId Roster::newcomers_faction() const {
    const FactionId faction = world_.content().find_faction(placements_.newcomers);
    return faction ? faction : first_faction;
}

FactionId Roster::place(const Guest& guest) {
    if (const auto placed = placements_.players.find(guest.identity); placed != placements_.players.end()) {
        if (const FactionId faction = world_.content().find_faction(placed->second)) {
            return faction;
        }
    }
    if (!guest.remote) {
        return first_with_workers(world_);
    }
    // It is remembered, so that a later choice of where newcomers go does not move it.
    if (!placements_.newcomers.empty() && !guest.identity.empty()) {
        Placements changed = placements_;
        changed.players[guest.identity] = placements_.newcomers;
        if (const auto kept = keep(std::move(changed)); !kept) {
            log(kept.error().text());
        }
    }
    return newcomers_faction();
}

Result<> Roster::keep(Placements changed) {
    if (changed.players.size() > Placements::most_players) {
        return refuse(concat("a server remembers the factions of at most ", Placements::most_players, " players"));
    }
    if (gate_) {
        if (const auto kept = gate_->keep(changed); !kept) {
            return refuse_unsaved("the players' factions", kept.error());
        }
    }
    placements_ = std::move(changed);
    return {};
}

Result<> Roster::set_faction(Member& admin, const Value& order) {
    const FactionId faction = world_.content().faction_of(order.allow({"do", "tick", "player", "to"}).at("to"));
    Member* member = &admin;
    if (const Value* name = order.find("player")) {
        member = member_named(name->text());
        if (member == nullptr) {
            return refuse(concat("no player is named ", in_quotes(name->text())));
        }
    }
    const std::string& faction_name = world_.content()[faction].name;
    if (const std::string& identity = member->mailbox->guest.identity; !identity.empty()) {
        Placements changed = placements_;
        changed.players[identity] = faction_name;
        if (auto kept = keep(std::move(changed)); !kept) {
            return kept;
        }
    }
    if (member->viewer->faction() == faction) {
        return {};
    }
    let_go_of_pawns(*member);
    // A new viewer starts with a welcome, at which the front end forgets all that it had seen.
    const Look look = member->viewer->look();
    start_viewing(*member, faction);
    member->viewer->look(look);
    if (members_.size() > 1) {
        announce(HostEvents::player, concat(member->name, " now plays for ", faction_name));
    }
    return {};
}

Result<> Roster::set_newcomers(const Value& order) {
    const Content& content = world_.content();
    Placements changed = placements_;
    changed.newcomers = content[content.faction_of(order.allow({"do", "tick", "to"}).at("to"))].name;
    for (const Member& member : members_) {
        if (const std::string& identity = member.mailbox->guest.identity; !identity.empty()) {
            changed.players[identity] = content[member.viewer->faction()].name;
        }
    }
    return keep(std::move(changed));
}

} // namespace croft
