// Reading, checking, queueing and previewing a world's orders.
#include "registry.hpp"

namespace croft {
namespace {

using BlankType = OrderForm::Blank::Type;
static_assert(std::to_underlying(BlankType::flag) == std::to_underlying(FieldType::flag));

std::optional<Objection> objection_to(const SchemaRecord& order, const OrderSchema& schema, const World& world) {
    if (auto objection = order.check(world.content(), world.size())) {
        return objection;
    }
    return schema.check ? schema.check(order, world.content()) : std::nullopt;
}

/// The kinds that a field can take: those to which the order's own check has nothing to say. A field of one kind is
/// left holding the last, as the check may look it up while a later field is tried.
Keys kinds_offered(const SchemaField& field, const OrderSchema& schema, SchemaRecord& trial, const Content& content) {
    Keys offered;
    for (std::size_t index = 0; index < content.kinds().size(); ++index) {
        const KindId id = KindId::at(index);
        const Kind& kind = content[id];
        trial.set(field.name, field.type == FieldType::kind ? FieldValue(id) : FieldValue(std::vector{id}));
        if (kind.form == Form::site || (!field.choices.empty() && !std::ranges::contains(field.choices, kind.name))) {
            continue;
        }
        const auto objection = schema.check ? schema.check(trial, content) : std::nullopt;
        if (!objection || objection->key != field.name) {
            offered.push_back(kind.name);
        }
    }
    if (field.optional || field.type == FieldType::kinds) {
        trial.set(field.name, field.usual);
    }
    return offered;
}

OrderForm form_for(const Registry::Verb& verb, const Content& content) {
    const OrderSchema& schema = verb.schema;
    OrderForm form{schema.verb, schema.hint, schema.key, schema.sandbox, schema.hidden};
    SchemaRecord trial = verb.blank;
    for (const SchemaField& field : verb.blank.schema().fields) {
        OrderForm::Blank blank{.name = field.name,
                               .type = static_cast<BlankType>(field.type),
                               .optional = field.optional,
                               .choices = field.choices,
                               .is_pawn = field.names_pawns()};
        if (const int* number = std::get_if<int>(&field.usual)) {
            blank.usual = *number;
        } else if (const bool* flag = std::get_if<bool>(&field.usual)) {
            blank.usual = static_cast<int>(*flag);
        }
        if (field.type == FieldType::kind || field.type == FieldType::kinds) {
            blank.choices = kinds_offered(field, schema, trial, content);
        } else if (field.type == FieldType::name && field.choices.empty() && schema.suggestions) {
            blank.choices = schema.suggestions(field.name, content);
        }
        form.blanks.push_back(std::move(blank));
    }
    return form;
}

/// The names in an order's pawn fields.
Keys pawn_names(const SchemaRecord& order) {
    Keys names;
    for (const SchemaField& field : order.schema().fields) {
        if (!field.names_pawns() || !order.has(field.name)) {
            continue;
        }
        if (field.type == FieldType::name) {
            names.push_back(order.get<std::string>(field.name));
        } else {
            names.append_range(order.get<Keys>(field.name));
        }
    }
    return names;
}

} // namespace

SchemaRecord arguments_of(const Command& command, SchemaRecord blank) {
    NamedState(command.arguments).read([&](Visitor& visit) { blank.fields(visit); });
    return blank;
}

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
    const OrderSchema& schema = entry->second.schema;
    const bool has_own_faction = std::ranges::contains(schema.fields, "faction", &SchemaField::name);
    Keys allowed = others;
    if (!has_own_faction) {
        allowed.emplace_back("faction");
    }
    SchemaRecord order = entry->second.blank;
    order.read(table, *content_, allowed, origin);
    if (const auto objection = objection_to(order, schema, *this)) {
        const Value* culprit = table.find(objection->key);
        if (culprit == nullptr && objection->key == "area") {
            culprit = table.find("at");
        }
        (culprit != nullptr ? *culprit : table).fail(objection->cause);
    }
    Command command = schema.command(std::move(order));
    if (const Value* faction = table.find("faction"); faction != nullptr && !has_own_faction) {
        command.faction = content_->faction_of(*faction);
    }
    return command;
}

Command World::load_order(const std::string& verb, Visitor& source) const {
    const Registry::Verb& entry = registry_->verbs.at(verb);
    SchemaRecord order = entry.blank;
    order.fields(source);
    return entry.schema.command(std::move(order));
}

Result<> World::check(const Command& command) const try {
    const auto entry = registry_->verbs.find(command.verb);
    if (entry == registry_->verbs.end()) {
        return refuse(unknown_name("order", command.verb, verbs()));
    }
    if (command.faction && command.faction.index >= content_->factions().size()) {
        return refuse("the order is from a faction that this world does not have");
    }
    if (const auto objection = objection_to(arguments_of(command, entry->second.blank), entry->second.schema, *this)) {
        return refuse(objection->cause);
    }
    return {};
} catch (const std::logic_error& fault) {
    return refuse(concat("the order is damaged: ", fault.what()));
}

Result<FactionId> World::faction_for(const Command& command) const {
    for (const std::string& name : pawn_names(arguments_of(command, registry_->verbs.at(command.verb).blank))) {
        const ThingId pawn = things_.named(name);
        if (!pawn || things_.kind(pawn).form != Form::creature) {
            continue;
        }
        const FactionId owner = things_.owner(pawn);
        if (owner && !command.faction) {
            return owner;
        }
        if (!may_use(command.faction, owner)) {
            return refuse(concat(things_.describe(pawn), " belongs to ", in_quotes(content()[owner].name), ", not ",
                                 in_quotes(content()[command.faction].name)));
        }
    }
    return command.faction ? command.faction : first_faction;
}

/// An order that a rule gives in the course of another is the same faction's, unless it names one.
Result<FactionId> World::acting_faction_for(const Command& command) const {
    if (things_.acting() && !command.faction) {
        return things_.acting();
    }
    return faction_for(command);
}

Result<> World::check_locks(const Command& command, FactionId faction) const {
    if (registry_->locks.empty()) {
        return {};
    }
    const auto acting = acting_for(faction);
    const SchemaRecord order = arguments_of(command, registry_->verbs.at(command.verb).blank);
    for (const SchemaField& field : order.schema().fields) {
        std::string reason;
        if (field.type == FieldType::kind && order.has(field.name)) {
            reason = why_locked(command.verb, content()[order.get<KindId>(field.name)].name);
        } else if (field.type == FieldType::name && order.has(field.name) && !field.names_pawns()) {
            reason = why_locked(command.verb, order.get<std::string>(field.name));
        }
        if (!reason.empty()) {
            return refuse(reason);
        }
    }
    return {};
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
        all.push_back(form_for(entry, *content_));
    }
    return all;
}

Preview World::preview(const Command& command) const {
    if (const auto checked = check(command); !checked) {
        return {.objection = checked.error().cause};
    }
    const Result<FactionId> faction = acting_faction_for(command);
    if (!faction) {
        return {.objection = faction.error().cause};
    }
    if (const Result<> unlocked = check_locks(command, *faction); !unlocked) {
        return {.objection = unlocked.error().cause};
    }
    const auto acting = acting_for(*faction);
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
        if (const std::string reason = why_not(cell, cost); !reason.empty()) {
            if (preview.objection.empty()) {
                preview.objection = reason;
            }
            preview.passed.push_back(cell);
            return;
        }
        for (const Amount amount : cost) {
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
