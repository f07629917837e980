// The orders that change who can join.
#include "table.hpp"

namespace croft {

Result<> Table::remove_player(Seat& admin, const std::string& name) {
    const auto removed = std::ranges::find_if(seats_, [&](const Seat& each) {
        return each.mailbox->guest.remote && !each.leaving && folded(each.name) == folded(printable(name));
    });
    if (removed == seats_.end()) {
        return refuse(concat("no player who has joined is named ", in_quotes(name)));
    }
    removed->next.farewell = "removed by an admin";
    removed->leaving = true;
    if (!gate) {
        return {};
    }
    Result<> replaced =
        replace_secrets(admin, removed->mailbox->guest.admin ? Gate::Secrets::admins : Gate::Secrets::players);
    if (!replaced) {
        return refuse(concat(removed->name, " was sent away but can come back, since ", replaced.error().cause));
    }
    for (Seat& seat : seats_) {
        if (!seat.mailbox->guest.admin) {
            send_invites(seat);
        }
    }
    return {};
}

Result<> Table::replace_secrets(Seat& admin, Gate::Secrets secrets) {
    if (!gate) {
        return refuse("this world is not being served");
    }
    if (gate->has_lost_its_file()) {
        secrets = Gate::Secrets::all;
    }
    // When every secret is in doubt, so is everyone who came in by one.
    const auto stays = [&](const Seat& seat) { return secrets != Gate::Secrets::all || &seat == &admin; };
    std::vector<const Guest*> staying;
    for (const Seat& seat : seats_) {
        if (seat.mailbox->guest.remote && !seat.leaving && stays(seat)) {
            staying.push_back(&seat.mailbox->guest);
        }
    }
    if (const auto replaced = gate->replace(secrets, staying); !replaced) {
        return refuse_unsaved("the new secrets", replaced.error());
    }
    for (Seat& seat : seats_) {
        if (seat.mailbox->guest.remote && !seat.leaving && !stays(seat)) {
            seat.next.farewell = "an admin has replaced every secret; ask for the new invite";
            seat.leaving = true;
        } else if (seat.mailbox->guest.admin) {
            send_invites(seat);
        }
    }
    if (!admin.leaving) {
        admin.next.texts[InviteTexts::made] = gate->invites().players;
        if (secrets != Gate::Secrets::players) {
            admin.next.texts[InviteTexts::made_for_admins] = gate->invites().admins;
        }
    }
    constexpr std::array replaced_what{"the players' invite", "both invites", "every secret"};
    announce("player", concat(admin.name, " has replaced ", replaced_what.at(std::to_underlying(secrets))));
    return {};
}

void Table::send_invites(Seat& seat) const {
    if (seat.leaving) {
        return;
    }
    const Gate::Invites invites = gate->invites();
    seat.next.texts[InviteTexts::players] = invites.players;
    if (seat.mailbox->guest.admin) {
        seat.next.texts[InviteTexts::admins] = invites.admins;
    }
    seat.urgent = true;
}

} // namespace croft
