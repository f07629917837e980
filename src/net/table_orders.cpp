// What a player's order must get past.
#include "table.hpp"

namespace croft {
namespace {

constexpr std::size_t longest_chat = 400;

} // namespace

Receipt Table::obey(Seat& seat, std::int64_t number, const std::string& text) {
    const Guest& guest = seat.mailbox->guest;
    if (number <= std::max(seat.last_order, world_.last_order_of(guest.sender))) {
        return {number};
    }
    seat.last_order = number;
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
    if (!outcome) {
        return {number, outcome.error().cause, true};
    }
    return {number, *outcome ? "" : outcome->error().cause};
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
        announce("chat", concat(seat.name, ": ", printable(words)));
        return Result<>{};
    }
    if (verb != "speed" && verb != "remove_player" && verb != "replace_invite") {
        return std::nullopt;
    }
    if (!seat.mailbox->guest.admin) {
        return refuse(concat(in_quotes(verb), " is for admins"));
    }
    if (verb == "speed") {
        speed_ = order.allow({"do", "tick", "to"}).at("to").number(1, Host::top_speed);
        paused_ = false;
        std::ranges::for_each(seats_, [](Seat& each) { each.due = {}; });
    } else if (verb == "remove_player") {
        const std::string name = order.allow({"do", "tick", "who"}).at("who").name();
        const auto other = std::ranges::find(seats_, name, [](const Seat& each) { return folded(each.name); });
        if (other == seats_.end() || !other->mailbox->guest.remote) {
            return refuse(concat("no player who has joined is named ", in_quotes(name)));
        }
        other->next.farewell = "removed by an admin";
        other->leaving = true;
    } else if (order.allow({"do", "tick"}); !replace_invite) {
        return refuse("this world is not being served");
    } else {
        return catch_bad_input([&] { seat.next.texts["invite"] = replace_invite(); });
    }
    return Result<>{};
}

Result<> Table::obey_in_world(Seat& seat, const Command& command, const Value& order) {
    const OrderForm& form = *std::ranges::find(forms_, command.verb, &OrderForm::verb);
    const bool admin = seat.mailbox->guest.admin;
    if (form.sandbox && !admin) {
        return refuse(concat(in_quotes(command.verb), " is a sandbox order, for admins"));
    }
    for (const OrderForm::Blank& blank : form.blanks) {
        const Value* area = blank.type == OrderForm::Blank::Type::area ? order.find(blank.name) : nullptr;
        if (area != nullptr && !admin && area->area().cell_count() > Host::largest_area) {
            return refuse(concat("an order covers at most ", Host::largest_area, " cells"));
        }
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
    if (const auto recorded = file_ ? file_->record(world_, command) : Result<>{}; !recorded) {
        if (log_) {
            log_(recorded.error().text());
        }
        return refuse("the order could not be saved: " + recorded.error().cause);
    }
    return world_.apply(command);
}

} // namespace croft
