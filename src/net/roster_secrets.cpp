// The orders that change who can join.
#include "roster.hpp"

namespace croft {

Result<> Roster::remove_player(Member& admin, const std::string& name) {
    Member* removed = member_named(name);
    if (removed == nullptr || !removed->mailbox->guest.remote) {
        return refuse(concat("no player who has joined is named ", in_quotes(name)));
    }
    removed->next.farewell = "removed by an admin";
    removed->leaving = true;
    if (!gate_) {
        return {};
    }
    Result<> replaced =
        replace_secrets(admin, removed->mailbox->guest.admin ? Gate::Secrets::admins : Gate::Secrets::players);
    if (!replaced) {
        return refuse(concat(removed->name, " was sent away but can come back, since ", replaced.error().cause));
    }
    for (Member& member : members_) {
        if (!member.mailbox->guest.admin) {
            send_invites(member);
        }
    }
    return {};
}

Result<> Roster::replace_secrets(Member& admin, Gate::Secrets secrets) {
    if (!gate_) {
        return refuse("this world is not being served");
    }
    if (gate_->has_lost_its_file()) {
        secrets = Gate::Secrets::all;
    }
    // When every secret is in doubt, so is everyone who came in by one.
    const auto stays = [&](const Member& member) { return secrets != Gate::Secrets::all || &member == &admin; };
    std::vector<const Guest*> staying;
    for (const Member& member : members_) {
        if (member.mailbox->guest.remote && !member.leaving && stays(member)) {
            staying.push_back(&member.mailbox->guest);
        }
    }
    if (const auto replaced = gate_->replace(secrets, staying); !replaced) {
        return refuse_unsaved("the new secrets", replaced.error());
    }
    for (Member& member : members_) {
        if (member.mailbox->guest.remote && !member.leaving && !stays(member)) {
            member.next.farewell = "an admin has replaced every secret; ask for the new invite";
            member.leaving = true;
        } else if (member.mailbox->guest.admin) {
            send_invites(member);
        }
    }
    if (!admin.leaving) {
        admin.next.texts[InviteTexts::made] = gate_->invites().players;
        if (secrets != Gate::Secrets::players) {
            admin.next.texts[InviteTexts::made_for_admins] = gate_->invites().admins;
        }
    }
    constexpr std::array replaced_what{"the players' invite", "both invites", "every secret"};
    announce(HostEvents::player, concat(admin.name, " has replaced ", replaced_what.at(std::to_underlying(secrets))));
    return {};
}

void Roster::send_invites(Member& member) const {
    if (member.leaving) {
        return;
    }
    const Gate::Invites invites = gate_->invites();
    member.next.texts[InviteTexts::players] = invites.players;
    if (member.mailbox->guest.admin) {
        member.next.texts[InviteTexts::admins] = invites.admins;
    }
    member.urgent = true;
}

} // namespace croft
