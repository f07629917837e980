// Rules that are in a world only where an option, such as `story = true`, asks for them.
#include "rule_content.hpp"

#include <croft/content/layers.hpp>
#include <croft/core/text.hpp>

namespace croft {
namespace {

bool has_section(const Rules& rules, std::string_view name) {
    return std::ranges::any_of(rules,
                               [&](const Rule& rule) { return std::ranges::contains(rule.keys.sections, name); });
}

/// Takes out of a table what `usual` has just the same, down to the keys of entries. Entries stay, if only empty.
void drop_the_usual(Value& table, const Value& usual, int depth) {
    table.take_if([&](const Value& member) {
        const Value* same = usual.find(member.key());
        return same != nullptr && (depth == 0 || !member.is_table()) && same->as_toml() == member.as_toml();
    });
    for (const Value& member : table.members()) {
        if (const Value* same = usual.find(member.key());
            depth > 0 && member.is_table() && same != nullptr && same->is_table()) {
            drop_the_usual(table.edit(member.key()), *same, depth - 1);
        }
    }
}

} // namespace

Keys options_of(const Rules& rules) {
    Keys options;
    for (const Rule& rule : rules) {
        if (!rule.option.empty() && !std::ranges::contains(options, rule.option) && !has_section(rules, rule.option)) {
            options.push_back(rule.option);
        }
    }
    return options;
}

Rules with_options(Rules rules, std::span<const Value> layers) {
    for (const std::string& option : options_of(rules)) {
        const bool is_on = std::ranges::any_of(layers, [&](const Value& layer) { return layer.flag(option); });
        for (Rule& rule : rules) {
            rule.is_chosen = rule.is_chosen || (is_on && rule.option == option);
        }
    }
    return rules;
}

Keys top_level_keys(const Rules& rules) {
    const ContentKeys content = content_keys(rules);
    Keys keys = Content::section_names(content);
    keys.append_range(options_of(rules));
    if (!content.options.empty()) {
        keys.emplace_back(amend_key);
    }
    return keys;
}

Rules rules_in_play(const Rules& rules) {
    Rules in_play = rules;
    const auto is_out = [&](const Rule& rule) {
        const auto is_listed = [&](const std::string& name) {
            return std::ranges::contains(in_play, name, &Rule::name);
        };
        return !rule.option.empty() && !(rule.is_chosen && std::ranges::all_of(rule.needs, is_listed));
    };
    for (auto out = std::ranges::find_if(in_play, is_out); out != in_play.end();
         out = std::ranges::find_if(in_play, is_out)) {
        in_play.erase(out);
    }
    return in_play;
}

Value open_to_new_options(Value saved, const Rules& rules) {
    const auto is_new = [&](const std::string& option) { return !saved.flag(option); };
    if (std::ranges::none_of(content_keys(rules).options, is_new)) {
        return saved;
    }
    Rules before = rules;
    std::erase_if(before, [&](const Rule& rule) { return !rule.option.empty() && is_new(rule.option); });
    std::erase_if(before, [](const Rule& rule) { return rule.built_in_place == 0 && rule.option.empty(); });
    Value usual = or_throw(merged_content(before));
    usual.take(removed_entries);
    constexpr int sections_and_entries = 2;
    drop_the_usual(saved, usual, sections_and_entries);
    return saved;
}

} // namespace croft
