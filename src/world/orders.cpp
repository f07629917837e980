// Reading, checking, queueing and previewing a world's orders.
#include <croft/world/setup.hpp>

namespace croft {

Keys World::verbs() const {
    Keys all;
    for (const auto& [verb, entry] : registry_->verbs) {
        all.push_back(verb);
    }
    return all;
}

Command World::read_order(const std::string& verb, const Value& table, const Keys& others, Cell origin) const {
    const auto entry = registry_->verbs.find(verb);
    if (entry == registry_->verbs.end()) {
        table.fail(unknown_name("order", verb, verbs()));
    }
    Command command = entry->second.read({table, *content_, origin}, others);
    if (const auto objection = entry->second.check({*content_, size()}, command)) {
        const Value* culprit = table.find(objection->key);
        culprit = culprit == nullptr && objection->key == "area" ? table.find("at") : culprit;
        (culprit != nullptr ? *culprit : table).fail(objection->cause);
    }
    return command;
}

Command World::load_order(const std::string& verb, Visitor& source) const {
    return registry_->verbs.at(verb).load(source);
}

Result<> World::check(const Command& command) const try {
    const auto entry = registry_->verbs.find(command.verb);
    if (entry == registry_->verbs.end()) {
        return refuse(unknown_name("order", command.verb, verbs()));
    }
    if (const auto objection = entry->second.check({*content_, size()}, command)) {
        return refuse(objection->cause);
    }
    return {};
} catch (const std::logic_error& fault) {
    return refuse(concat("the order is damaged: ", fault.what()));
}

Result<Ticket> World::order(const Command& command, Tick tick) {
    return check(command).transform([&] {
        pending_[{std::max(tick, tick_), next_ticket_}] = command;
        return next_ticket_++;
    });
}

std::int64_t World::last_order_of(std::uint64_t sender) const {
    return senders_.contains(sender) ? senders_.at(sender).second : 0;
}

std::vector<OrderForm> World::forms() const {
    std::vector<OrderForm> all;
    for (const auto& [verb, entry] : registry_->verbs) {
        all.push_back(entry.form(*content_));
    }
    return all;
}

Preview World::preview(const Command& command) const {
    if (const auto checked = check(command); !checked) {
        return {.objection = checked.error().cause};
    }
    const auto& preview = registry_->verbs.at(command.verb).preview;
    return preview ? preview(command) : Preview{.cells = -1};
}

Preview Setup::preview_of(Area area, const std::function<Text(Cell, std::vector<Amount>&)>& why_not) {
    constexpr std::int64_t largest = 1 << 16;
    if (area.cell_count() > largest) {
        return {.cells = -1};
    }
    Preview preview;
    std::vector<Amount> cost;
    std::map<KindId, std::int64_t> total;
    area.each([&](Cell cell) {
        cost.clear();
        const std::string reason = why_not(cell, cost);
        preview.objection = preview.objection.empty() ? reason : preview.objection;
        preview.passed.insert(preview.passed.end(), reason.empty() ? 0 : 1, cell);
        for (const Amount amount : reason.empty() ? std::span(cost) : std::span<Amount>{}) {
            total[amount.kind] += amount.count;
        }
    });
    preview.cells = static_cast<int>(area.cell_count() - std::ssize(preview.passed));
    for (const auto& [kind, units] : total) {
        preview.cost.push_back({kind, static_cast<int>(std::min<std::int64_t>(units, max_ticks))});
    }
    return preview;
}

} // namespace croft
