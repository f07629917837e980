// Installing rules in a world, and noting what they register.
#include "registry.hpp"
#include "rule_content.hpp"

namespace croft {
namespace {

/// Takes out the parts of a built-in order if a user's order has its verb. A rule that handles the built-in struct
/// itself is adding to that order, and so shares its fate.
void let_built_in_give_way(std::vector<Registry::VerbPart>& parts) {
    std::vector<const void*> types;
    for (const Registry::VerbPart& part : parts) {
        if (part.gives_way && part.type != nullptr) {
            types.push_back(part.type);
        }
    }
    const auto is_built_in = [&](const Registry::VerbPart& part) {
        return part.gives_way || std::ranges::contains(types, part.type);
    };
    if (!std::ranges::all_of(parts, is_built_in)) {
        std::erase_if(parts, is_built_in);
    }
}

void join_verbs(Registry& registry) {
    for (auto& [name, parts] : std::exchange(registry.verb_parts, {})) {
        let_built_in_give_way(parts);
        Registry::Verb verb;
        for (Registry::VerbPart& part : parts) {
            if (part.handler) {
                verb.schema = std::move(part.schema);
                verb.handlers.push_back(std::move(part.handler));
            } else {
                verb.preview = std::move(part.preview);
            }
        }
        // A preview may be of an order whose rule is left out.
        if (!verb.handlers.empty()) {
            verb.blank = verb.schema.blank();
            registry.verbs[name] = std::move(verb);
        }
    }
}

const Rule& rule_being_installed(const Registry& registry) {
    require(registry.installing != nullptr, "states and orders are registered while a rule is being installed");
    return *registry.installing;
}

void add_verb_part(Registry& registry, const std::string& verb, Registry::VerbPart part) {
    const Rule& rule = rule_being_installed(registry);
    part.gives_way = !rule.option.empty() || std::ranges::contains(rule.gives_way.verbs, verb);
    registry.verb_parts[verb].push_back(std::move(part));
}

/// Whether a rule's option is on, the rules that it needs are installed, and no user's rule has taken its keys.
bool can_join(const Rule& rule, const Content& content, const Keys& installed) {
    return std::ranges::contains(content.keys().options, rule.option) &&
           std::ranges::all_of(rule.needs,
                               [&](const std::string& name) { return std::ranges::contains(installed, name); }) &&
           std::ranges::none_of(names_that_give_way(rule),
                                [&](const std::string& name) { return content.has_given_way(name); });
}

} // namespace

void World::install(const Rules& rules) {
    const Rules sorted = or_throw(sorted_rules(rules));
    Setup setup(*this);
    for (const Rule& rule : sorted) {
        if (!rule.option.empty() && !can_join(rule, *content_, registry_->rules)) {
            continue;
        }
        for (const std::string& need : rule.needs) {
            if (!std::ranges::contains(registry_->rules, need)) {
                throw BadInput({concat("the rule ", in_quotes(rule.name), " needs the rule ", in_quotes(need),
                                       ", which is left out")});
            }
        }
        registry_->rules.push_back(rule.name);
        registry_->versions[rule.name] = rule.version;
        registry_->installing = &rule;
        const std::size_t boards_before = work_upkeep_.board_count();
        if (rule.install) {
            rule.install(setup);
        }
        if (rule.built_in_place > 0) {
            work_upkeep_.mark_built_in_boards(boards_before);
        }
    }
    registry_->installing = nullptr;
    join_verbs(*registry_);
}

void Setup::add_state(const std::string& name, std::shared_ptr<void> object, const void* type,
                      std::function<void(Visitor&, std::string_view)> visit) {
    const Rule& rule = rule_being_installed(registry_);
    const bool gives_way = !rule.option.empty() || std::ranges::contains(rule.gives_way.states, name);
    const std::string saved_as = gives_way ? "croft:" + name : name;
    require(!std::ranges::contains(registry_.states, saved_as, &Registry::State::name), "two states have one name");
    registry_.state_by_type.try_emplace(type, object.get());
    registry_.states.push_back({saved_as, std::move(object), type,
                                [visit = std::move(visit), saved_as](Visitor& visitor) { visit(visitor, saved_as); },
                                registry_.rules.back()});
}

void Setup::add_part(std::shared_ptr<void> object, const void* type) {
    registry_.state_by_type.try_emplace(type, object.get());
    registry_.states.push_back({.object = std::move(object), .type = type, .rule = registry_.rules.back()});
}

void* Setup::find_earlier(const void* type) const {
    const auto found = std::ranges::find(registry_.states, type, &Registry::State::type);
    if (found == registry_.states.end()) {
        return nullptr;
    }
    // The built-in rules may be listed in any order, so each must say what it looks for. Users' rules need not.
    const Rule* rule = registry_.installing;
    if (rule != nullptr && rule->built_in_place != 0 && found->rule != rule->name &&
        !std::ranges::contains(rule->needs, found->rule) && !std::ranges::contains(rule->after, found->rule)) {
        const std::string fault =
            concat("the rule ", in_quotes(rule->name), " uses a state of ", in_quotes(found->rule),
                   ", which it must name in its \"needs\" or its \"after\"");
        registry_.audits.emplace_back([fault](Violations& violations) { violations.push_back(fault); });
    }
    return found->object.get();
}

void Setup::add_component(const std::string& name, Watcher& values,
                          std::function<void(ThingId, Visitor&)> visit_value) {
    world_.things().watch_endings(values, {.name = name, .scope = Scope::local});
    registry_.components.emplace_back(name, std::move(visit_value));
}

SchemaPool& Setup::component(const std::string& name, const Schema& schema) {
    auto& records = state<SchemaPool>(name, schema);
    add_component(name, records, [&records](ThingId thing, Visitor& visit) {
        if (SchemaRecord* record = records.find(thing)) {
            visit("value", *record);
        }
    });
    return records;
}

Random& Setup::random(const std::string& name) {
    const auto stream = hash_state([copy = name](Visitor& visit) mutable { visit("name", copy); });
    return state<Random>(name, world_.seed(), stream);
}

void Setup::add_order(const OrderSchema& schema, const void* type, std::function<Result<>(const Command&)> handler) {
    if (schema.verb.empty()) {
        throw BadInput({"an order needs a verb"});
    }
    for (const SchemaField& field : schema.fields) {
        if (field.type == FieldType::tick || field.type == FieldType::thing) {
            throw BadInput({concat("the field ", in_quotes(field.name), " of the order ", in_quotes(schema.verb),
                                   " is a tick or a thing; an order takes a number or a name instead")});
        }
    }
    add_verb_part(registry_, schema.verb, {.type = type, .schema = schema, .handler = std::move(handler)});
}

void Setup::add_preview(std::string_view verb, const void* type, std::function<Preview(const Command&)> foresee) {
    add_verb_part(registry_, std::string(verb), {.type = type, .preview = std::move(foresee)});
}

void Setup::order(const OrderSchema& schema, std::function<Result<>(const SchemaRecord&)> handler) {
    add_order(schema, nullptr, [blank = schema.blank(), handler = std::move(handler)](const Command& command) {
        return handler(arguments_of(command, blank));
    });
}

void Setup::preview(const OrderSchema& schema,
                    std::function<Text(const SchemaRecord&, Cell, std::vector<Amount>&)> why_not) {
    preview_whole(schema, [why_not = std::move(why_not)](const SchemaRecord& order) {
        return preview_of(order.get<Area>("area"),
                          [&](Cell cell, std::vector<Amount>& cost) { return why_not(order, cell, cost); });
    });
}

void Setup::preview_whole(const OrderSchema& schema, std::function<Preview(const SchemaRecord&)> foresee) {
    add_preview(schema.verb, nullptr, [blank = schema.blank(), foresee = std::move(foresee)](const Command& command) {
        return foresee(arguments_of(command, blank));
    });
}

void Setup::migration(Migration migrate) {
    registry_.migrations.emplace_back(registry_.rules.back(), std::move(migrate));
}

void Setup::drop_saved(const std::string& path) {
    registry_.dropped.push_back(path);
}

void Setup::system(Phase phase, std::function<void()> run) {
    registry_.systems.at(std::to_underlying(phase)).emplace_back(registry_.rules.back(), std::move(run));
}

void Setup::on_change(std::function<void(const Change&)> react) {
    on_change({}, std::move(react));
}

void Setup::on_change(const ChangeInterest& interest, std::function<void(const Change&)> react) {
    registry_.on_change.add(world_.content(), interest, std::move(react));
}

void Setup::on_edit(std::function<void(Map::Edit)> react) {
    registry_.on_edit.push_back(std::move(react));
}

void Setup::on_touch(std::function<void(Cell)> react) {
    world_.work_upkeep_.on_touch(std::nullopt, {}, world_.guarded(std::move(react)));
}

void Setup::on_touch(const Interest& interest, std::function<bool(Cell)> when, std::function<void(Cell)> react) {
    world_.work_upkeep_.on_touch(interest, std::move(when), world_.guarded(std::move(react)));
}

void Setup::explain_thing(std::function<std::string(ThingId)> say) {
    registry_.explain_thing.push_back(std::move(say));
}

void Setup::explain_cell(std::function<std::string(Cell)> say) {
    registry_.explain_cell.push_back(std::move(say));
}

void Setup::details(std::function<void(ThingId, std::vector<Detail>&)> add) {
    registry_.details.push_back(std::move(add));
}

void Setup::locks(std::function<std::string(std::string_view, std::string_view)> why_locked) {
    registry_.locks.push_back(std::move(why_locked));
}

void Setup::page(const std::string& name, std::function<std::vector<PageRow>()> write) {
    registry_.pages[name].push_back(std::move(write));
}

void Setup::questions(std::function<void(std::vector<PageRow>&)> add) {
    registry_.questions.push_back(std::move(add));
}

void Setup::audit(std::function<void(Violations&)> check) {
    registry_.audits.push_back(std::move(check));
}

void Setup::sense(std::function<void(Lookout&)> check) {
    registry_.sense_checks.push_back(std::move(check));
}

void Setup::condition(const std::string& name, std::function<std::string()> say) {
    registry_.conditions[name] = std::move(say);
}

void Setup::level(const std::string& name, std::function<int()> say) {
    registry_.levels[name] = std::move(say);
}

void Setup::mark(std::string name, std::function<bool(Cell)> has) {
    require(registry_.marks.size() < 32, "there can be 32 marks");
    registry_.marks.emplace_back(std::move(name), std::move(has));
}

void Setup::overlay(const std::string& name, std::function<void(Cell, Sketch&)> draw) {
    registry_.overlays[name] = std::move(draw);
}

void Setup::sketch_thing(std::function<void(ThingId, Sketch&)> draw) {
    registry_.sketches.push_back(std::move(draw));
}

void Setup::tally(const std::string& name, std::function<std::vector<std::int64_t>()> count) {
    registry_.tallies[name] = std::move(count);
}

} // namespace croft
