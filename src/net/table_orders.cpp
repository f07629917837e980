// What a player's order must get past.
#include "table.hpp"

namespace croft {
namespace {

constexpr std::size_t longest_chat = 400;
/// As many as Croft's own client leaves unanswered.
constexpr std::size_t remembered_refusals = 100;

} // namespace

std::int64_t Table::cells_of(const std::string& text) const {
    return catch_bad_input([&] { return cells_of(parse_order(text)); }).value_or(0);
}

std::int64_t Table::cells_of(const Value& order) const {
    const auto form = std::ranges::find(forms_, order.at("do").name(), &OrderForm::verb);
    if (form == forms_.end()) {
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

Receipt Table::obey(Seat& seat, std::int64_t number, const std::string& text) {
    const Guest& guest = seat.mailbox->guest;
    std::deque<Receipt>& refusals = seat.account.refusals;
    if (number <= std::max(seat.account.last_order, world_.last_order_of(guest.sender))) {
        const auto refusal = std::ranges::find(refusals, number, &Receipt::number);
        return refusal != refusals.end() ? *refusal : Receipt{number};
    }
    seat.account.last_order = number;
    unsaved_ = false;
    const auto outcome = catch_bad_input([&]() -> Result<> {
        const Value order = parse_order(text);
        const std::string verb = order.at("do").name();
        if (auto done = obey_at_table(seat, verb, order)) {
            return *done;
        }
        Command command = world_.read_order(order);
        command.sender = guest.sender;
        command.number = guest.sender != 0 ? number : 0;
        return obey_in_world(seat, command, order);
    });
    for (Seat& each : seats_) {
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

std::optional<Result<>> Table::obey_at_table(Seat& seat, const std::string& verb, const Value& order) {
    if (verb == "pause" || verb == "resume") {
        order.allow({"do", "tick"});
        if (std::exchange(paused_, verb == "pause") != paused_ && seats_.size() > 1) {
            announce("player", concat(seat.name, paused_ ? " has paused the game" : " has resumed the game"));
        }
        stage_.figures["speed"] = paused_ ? 0 : speed_;
        std::ranges::for_each(seats_, [](Seat& each) { each.due = {}; });
        return Result<>{};
    }
    if (verb == "say") {
        const std::string_view words = trimmed(order.allow({"do", "tick", "text"}).at("text").text());
        if (words.empty() || words.size() > longest_chat) {
            return refuse(concat("a line of chat is 1 to ", longest_chat, " bytes"));
        }
        announce("chat", concat(seat.name, ": ", words));
        return Result<>{};
    }
    if (verb != "speed" && verb != "remove_player" && verb != "replace_invite" && verb != "replace_secrets") {
        return std::nullopt;
    }
    if (!seat.mailbox->guest.admin) {
        return refuse(concat(in_quotes(verb), " is for admins"));
    }
    if (verb == "speed") {
        speed_ = order.allow({"do", "tick", "to"}).at("to").number(1, Host::top_speed);
        paused_ = false;
        std::ranges::for_each(seats_, [](Seat& each) { each.due = {}; });
        return Result<>{};
    }
    if (verb == "remove_player") {
        return remove_player(seat, order.allow({"do", "tick", "who"}).at("who").text());
    }
    order.allow({"do", "tick"});
    return replace_secrets(seat, verb == "replace_invite" ? Gate::Secrets::players : Gate::Secrets::all);
}

Result<> Table::obey_in_world(Seat& seat, const Command& command, const Value& order) {
    const OrderForm& form = *std::ranges::find(forms_, command.verb, &OrderForm::verb);
    const bool admin = seat.mailbox->guest.admin;
    if (form.sandbox && !admin) {
        return refuse(concat(in_quotes(command.verb), " is a sandbox order, for admins"));
    }
    if (!admin && cells_of(order) > Host::largest_area) {
        return refuse(concat("an order covers at most ", Host::largest_area, " cells"));
    }
    const Value* who = order.find("who");
    const ThingId pawn = who != nullptr && !who->is_list() ? world_.things().named(who->text()) : ThingId{};
    std::erase_if(controllers_, [&](const auto& entry) { return !world_.work().is_controlled(entry.first); });
    if (const auto controller = controllers_.find(pawn);
        controller != controllers_.end() && controller->second != &seat) {
        return refuse(concat(world_.things().describe(pawn), " is under the control of ", controller->second->name));
    }
    if (pawn && !admin && !world_.things().kind(pawn).works) {
        return refuse(concat(world_.things().describe(pawn), " is not a colonist"));
    }
    Result<> result = carry_out(command);
    if (result && world_.work().is_controlled(pawn)) {
        controllers_[pawn] = &seat;
    }
    return result;
}

Result<> Table::carry_out(const Command& command) {
    const auto recorded = file_ ? file_->record(world_, command) : Result<>{};
    announce_notes();
    if (!recorded) {
        return refuse_unsaved("the order", recorded.error());
    }
    return world_.apply(command);
}

std::unexpected<Error> Table::refuse_unsaved(const std::string& what, const Error& error) {
    unsaved_ = true;
    log(error.text());
    return refuse(concat(what, " could not be saved: ", error.cause));
}

} // namespace croft
