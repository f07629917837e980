// Gathering the content of a list of rules.
#include "rule_content.hpp"

#include <croft/content/layers.hpp>
#include <croft/core/text.hpp>

namespace croft {
namespace {

/// As "need", "thing.fuel" and "terrain.depth" are written.
Keys dotted_names(const Keys& sections, const Keys& thing_keys, const Keys& terrain_keys) {
    Keys names = sections;
    for (const std::string& key : thing_keys) {
        names.push_back("thing." + key);
    }
    for (const std::string& key : terrain_keys) {
        names.push_back("terrain." + key);
    }
    return names;
}

bool counts_as_built_in(const Rule& rule) {
    return rule.built_in_place != 0 || !rule.option.empty() || !rule.gives_way.entries.empty() ||
           !names_that_give_way(rule).empty();
}

/// The built-in sections and keys that users' rules have declared for themselves.
Keys taken_names(const Rules& rules) {
    Keys offered;
    Keys declared;
    for (const Rule& rule : rules) {
        if (counts_as_built_in(rule)) {
            offered.append_range(names_that_give_way(rule));
        } else {
            declared.append_range(dotted_names(rule.keys.sections, rule.keys.thing, rule.keys.terrain));
        }
    }
    std::erase_if(offered, [&](const std::string& name) { return !std::ranges::contains(declared, name); });
    return offered;
}

/// Takes sections, and keys of every thing or terrain, out of a layer.
void strip_names(Value& layer, const Keys& names) {
    for (const std::string& name : names) {
        const std::size_t dot = name.find('.');
        const std::string section = name.substr(0, dot);
        if (dot == std::string::npos) {
            layer.take(section);
        } else if (layer.find(section) != nullptr) {
            for (const Value& entry : layer.at(section).members()) {
                if (entry.is_table()) {
                    layer.edit(section).edit(entry.key()).take(name.substr(dot + 1));
                }
            }
        }
    }
}

bool is_under_any(const Mention& mention, const Keys& names) {
    return std::ranges::any_of(names, [&](std::string name) {
        if (const std::size_t dot = name.find('.'); dot != std::string::npos) {
            name.insert(dot, ".*");
        }
        return concat(mention.path, ".").starts_with(name + ".");
    });
}

/// Adds a rule's table, and then each of its `with.RULE` whose rule is in the list.
void add_with_parts(Layer layer, const Rules& rules, const Keys& sections, std::vector<Layer>& all) {
    const Value parts = std::ranges::contains(sections, "with") && layer.source != Layer::Source::built_in
                            ? Value{}
                            : layer.table.take("with");
    const Layer::Source source = layer.source;
    layer.table.allow(sections);
    all.push_back(std::move(layer));
    for (const Value& part : parts.members()) {
        if (std::ranges::contains(rules, part.key(), &Rule::name)) {
            add_with_parts({part, source}, rules, sections, all);
        }
    }
}

struct RuleLayers {
    std::vector<Layer> layers;
    Keys giving_way; ///< entries, such as "thing.stairs"
};

/// The tables that the layers from `first` on bring, and that no built-in layer before them has. Those in the sections
/// of options are left out, as nobody can have meant anything else by them.
Keys new_entries(std::span<const Layer> layers, std::size_t first, const Rules& rules) {
    const auto is_an_options = [&](const std::string& section) {
        return std::ranges::any_of(rules, [&](const Rule& rule) {
            return !rule.option.empty() && std::ranges::contains(rule.keys.sections, section);
        });
    };
    Keys entries;
    for (const Layer& layer : layers.subspan(first)) {
        for (const Value& section : layer.table.members()) {
            for (const Value& entry : section.members()) {
                const auto has_it = [&](const Layer& earlier) {
                    const Value* its = earlier.table.find(section.key());
                    return earlier.source == Layer::Source::built_in && its != nullptr &&
                           its->find(entry.key()) != nullptr;
                };
                if (entry.is_table() && !is_an_options(section.key()) &&
                    std::ranges::none_of(layers.first(first), has_it)) {
                    entries.push_back(concat(section.key(), ".", entry.key()));
                }
            }
        }
    }
    return entries;
}

/// Each rule's `presentation` goes to `keys`, but for a rule that has a section of its own by that name.
RuleLayers layers_of(const Rules& listed, ContentKeys& keys) {
    const Rules rules = rules_in_play(or_throw(sorted_rules(listed)));
    const Keys sections = Content::section_names(keys);
    std::vector<Layer> all;
    Keys giving_way;
    for (const Rule& rule : rules) {
        const std::size_t first = all.size();
        add_with_parts({or_throw(Value::parse(rule.content, concat("(the content of ", rule.name, ")"))),
                        counts_as_built_in(rule) ? Layer::Source::built_in : Layer::Source::rule},
                       rules, sections, all);
        if (!std::ranges::contains(rule.keys.sections, Presentation::section)) {
            for (Layer& layer : std::span(all).subspan(first)) {
                keys.presentation.push_back(layer.table.take(Presentation::section));
            }
        }
        giving_way.append_range(rule.option.empty() ? rule.gives_way.entries : new_entries(all, first, rules));
    }
    Keys stripped = keys.given_way;
    if (std::ranges::contains(stripped, "faction")) {
        // The factions that it would name are gone.
        stripped.emplace_back("thing.faction");
    }
    for (Layer& layer : all) {
        if (layer.source == Layer::Source::built_in) {
            strip_names(layer.table, stripped);
        }
    }
    return {std::move(all), std::move(giving_way)};
}

Value merge_over(RuleLayers all, std::span<const Value> layers, const ContentKeys& keys) {
    for (const Value& layer : layers) {
        all.layers.push_back({layer});
    }
    return merge_layers(std::move(all.layers), keys, all.giving_way);
}

} // namespace

Keys names_that_give_way(const Rule& rule) {
    if (!rule.option.empty()) {
        return dotted_names(rule.keys.sections, rule.keys.thing, rule.keys.terrain);
    }
    return dotted_names(rule.gives_way.sections, rule.gives_way.thing_keys, rule.gives_way.terrain_keys);
}

ContentKeys content_keys(const Rules& listed) {
    const Rules rules = rules_in_play(listed);
    ContentKeys all{.given_way = taken_names(rules)};
    for (const Rule& rule : rules) {
        if (!rule.option.empty() && !std::ranges::contains(all.options, rule.option)) {
            all.options.push_back(rule.option);
        }
        const auto is_its_own = [&](const std::string& key) {
            return !counts_as_built_in(rule) || !std::ranges::contains(all.given_way, "thing." + key);
        };
        all.sections.append_range(rule.keys.sections);
        all.thing.append_range(rule.keys.thing);
        all.terrain.append_range(rule.keys.terrain);
        std::ranges::copy_if(rule.keys.wild, std::back_inserter(all.wild), is_its_own);
        for (const Mention& mention : rule.keys.mentions) {
            if (!counts_as_built_in(rule) || !is_under_any(mention, all.given_way)) {
                all.mentions.push_back(mention);
            }
        }
    }
    // Several rules may read one key.
    for (Keys* keys : {&all.sections, &all.thing, &all.terrain, &all.wild}) {
        std::ranges::sort(*keys);
        keys->erase(std::ranges::unique(*keys).begin(), keys->end());
    }
    return all;
}

Result<Presentation> presentation_for(const Rules& rules) {
    return catch_bad_input([&] {
        ContentKeys keys = content_keys(rules);
        layers_of(rules, keys);
        return Presentation::read(keys.presentation);
    });
}

Result<Value> merged_content(const Rules& rules, std::span<const Value> layers) {
    return catch_bad_input([&] {
        const Rules chosen = with_options(rules, layers);
        ContentKeys keys = content_keys(chosen);
        return merge_over(layers_of(chosen, keys), layers, keys);
    });
}

Result<Content> content_for(const Rules& rules, std::span<const Value> layers, const Numbering& first) {
    return catch_bad_input([&] {
        const Rules chosen = with_options(rules, layers);
        ContentKeys keys = content_keys(chosen);
        const Value merged = merge_over(layers_of(chosen, keys), layers, keys);
        return or_throw(Content::from({&merged, 1}, keys, first));
    });
}

Result<std::shared_ptr<const Content>> content_from(const Rules& rules, std::string_view toml) {
    return catch_bad_input([&] {
        const Value layer = or_throw(Value::parse(toml, "content"));
        Keys sections = top_level_keys(with_options(rules, {&layer, 1}));
        if (layer.find(removed_entries) != nullptr) {
            sections.emplace_back(removed_entries);
        }
        layer.allow(sections);
        return std::make_shared<const Content>(or_throw(content_for(rules, {&layer, 1})));
    });
}

Value without_newly_taken_names(Value saved, const Rules& rules, const Keys& had) {
    Rules earlier = rules_in_play(rules);
    std::erase_if(
        earlier, [&](const Rule& rule) { return !counts_as_built_in(rule) && !std::ranges::contains(had, rule.name); });
    const Keys taken_then = taken_names(earlier);
    Keys newly_taken = taken_names(rules_in_play(rules));
    std::erase_if(newly_taken, [&](const std::string& name) { return std::ranges::contains(taken_then, name); });
    strip_names(saved, newly_taken);
    return saved;
}

} // namespace croft
