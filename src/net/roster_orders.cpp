// What a player's order must get past.
#include "roster.hpp"

namespace croft {
namespace {

constexpr std::size_t longest_chat = 400;
/// As many as Croft's own client leaves unanswered.
constexpr std::size_t remembered_refusals = 100;
constexpr std::array<std::string_view, 6> admin_verbs{"speed",         "set_faction",    "set_newcomers",
                                                      "remove_player", "replace_invite", "replace_secrets"};

/// None unless the order is given to one creature.
ThingId lone_pawn_of(const Things& things, const OrderForm& form, const Value& order) {
    const OrderForm::Blank* blank = pawn_blank(form);
    const Value* name = blank != nullptr ? order.find(blank->name) : nullptr;
    return name != nullptr && !name->is_list() ? things.named(name->text()) : ThingId{};
}

} // namespace

std::int64_t Roster::cells_of(const std::string& text) const {
    return catch_bad_input([&] { return cells_of(parse_order(text)); }).value_or(0);
}

std::int64_t Roster::cells_of(const Value& order) const {
    const OrderForm* form = find_form(forms_, order.at("do").name());
    if (form == nullptr) {
        return 0;
    }
    std::int64_t most = 0;
    for (const OrderForm::Blank& blank : form->blanks) {
        if (const Value* area = order.find(blank.name); area != nullptr && blank.type == OrderForm::Blank::Type::area) {
            most = std::max<std::int64_t>(most, area->area().cell_count());
        }
    }
    return most;
}

Receipt Roster::obey(Member& member, std::int64_t number, const std::string& text) {
    const Guest& guest = member.mailbox->guest;
    std::deque<Receipt>& refusals = member.account.refusals;
    if (number <= std::max(member.account.last_order, world_.last_order_of(guest.sender))) {
        const auto refusal = std::ranges::find(refusals, number, &Receipt::number);
        return refusal != refusals.end() ? *refusal : Receipt{number};
    }
    member.account.last_order = number;
    unsaved_ = false;
    const auto outcome = catch_bad_input([&]() -> Result<> {
        const Value order = parse_order(text);
        const std::string verb = order.at("do").name();
        if (auto done = obey_as_host(member, verb, order)) {
            return *done;
        }
        Command command = world_.read_order(order);
        command.sender = guest.sender;
        command.number = guest.sender != 0 ? number : 0;
        return obey_in_world(member, command, order);
    });
    for (Member& each : members_) {
        each.settled = false;
    }
    if (outcome && *outcome) {
        return {number};
    }
    if (refusals.size() == remembered_refusals) {
        refusals.pop_front();
    }
    const Error& error = outcome ? outcome->error() : outcome.error();
    return refusals.emplace_back(Receipt{number, printable(error.cause), !outcome, unsaved_});
}

std::optional<Result<>> Roster::obey_as_host(Member& member, const std::string& verb, const Value& order) {
    if (verb == "pause" || verb == "resume") {
        order.allow({"do", "tick"});
        if (std::exchange(paused_, verb == "pause") != paused_ && members_.size() > 1) {
            announce(HostEvents::player,
                     concat(member.name, paused_ ? " has paused the game" : " has resumed the game"));
        }
        source_.figures[FigureNames::speed] = paused_ ? 0 : speed_;
        std::ranges::for_each(members_, [](Member& each) { each.due = {}; });
        return Result<>{};
    }
    if (verb == "say") {
        const std::string_view words = trimmed(order.allow({"do", "tick", "text"}).at("text").text());
        if (words.empty() || words.size() > longest_chat) {
            return refuse(concat("a line of chat is 1 to ", longest_chat, " bytes"));
        }
        announce(HostEvents::talk, concat(member.name, ": ", words));
        return Result<>{};
    }
    // A rule may have its own verb by one of the names that set factions, and then keeps it.
    if (!std::ranges::contains(admin_verbs, verb) || (verb.starts_with("set_") && find_form(forms_, verb) != nullptr)) {
        return std::nullopt;
    }
    if (!member.mailbox->guest.admin) {
        return refuse(concat(in_quotes(verb), " is for admins"));
    }
    return obey_admin(member, verb, order);
}

Result<> Roster::obey_admin(Member& admin, const std::string& verb, const Value& order) {
    if (verb == "speed") {
        speed_ = order.allow({"do", "tick", "to"}).at("to").number(1, Host::top_speed);
        paused_ = false;
        std::ranges::for_each(members_, [](Member& each) { each.due = {}; });
        return {};
    }
    if (verb == "set_faction") {
        return set_faction(admin, order);
    }
    if (verb == "set_newcomers") {
        return set_newcomers(order);
    }
    if (verb == "remove_player") {
        return remove_player(admin, order.allow({"do", "tick", "who"}).at("who").text());
    }
    order.allow({"do", "tick"});
    return replace_secrets(admin, verb == "replace_invite" ? Gate::Secrets::players : Gate::Secrets::all);
}

Result<> Roster::obey_in_world(Member& member, Command command, const Value& order) {
    const OrderForm& form = *find_form(forms_, command.verb);
    const bool admin = member.mailbox->guest.admin;
    if (form.sandbox && !admin) {
        return refuse(concat(in_quotes(command.verb), " is a sandbox order, for admins"));
    }
    if (!admin && cells_of(order) > Host::largest_area) {
        return refuse(concat("an order covers at most ", Host::largest_area, " cells"));
    }
    // An order that names no faction is the first faction's, but leaves what it spawns to whoever usually has that.
    const FactionId faction = member.viewer->faction();
    if (!admin || (!command.faction && faction != first_faction)) {
        command.faction = faction;
    }

    const Things& things = world_.things();
    const ThingId pawn = lone_pawn_of(things, form, order);
    if (pawn && !admin && (!things.kind(pawn).works || things.owner(pawn) != faction)) {
        // It is not described, as it may be something that this player cannot see.
        return refuse(concat(order.at(pawn_blank(form)->name).shown(), " is not a ",
                             world_.content().presentation().game.person, " of yours"));
    }
    std::erase_if(controllers_, [&](const auto& entry) { return !world_.work().is_controlled(entry.first); });
    if (const auto controller = controllers_.find(pawn);
        controller != controllers_.end() && controller->second != &member) {
        return refuse(concat(things.describe(pawn), " is under the control of ", controller->second->name));
    }
    Result<> result = carry_out(command);
    if (result && world_.work().is_controlled(pawn)) {
        controllers_[pawn] = &member;
    }
    return result;
}

Result<> Roster::carry_out(const Command& command) {
    const auto record = [&] { return file_ ? file_->record(world_, command) : Result<>{}; };
    const auto recorded = (before_order ? before_order(command) : Result<>{}).and_then(record);
    announce_notes();
    if (!recorded) {
        return refuse_unsaved("the order", recorded.error());
    }
    return world_.apply(command);
}

std::unexpected<Error> Roster::refuse_unsaved(const std::string& what, const Error& error) {
    unsaved_ = true;
    log(error.text());
    return refuse(concat(what, " could not be saved: ", error.cause));
}

} // namespace croft
