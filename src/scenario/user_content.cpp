// The built-in content is sound by itself. So when a check fails on one of its values, the cause is a key of the
// user's: `thing.raider.stack = 1` makes the raider's `ticks_per_cell` wrong. The check cannot know which key, as that
// may be in another kind or section. The key is found by trial: the content is read again without each one in turn.
// That serves every rule's checks, an embedder's too, and costs nothing while the content is right.
#include "user_content.hpp"

#include <croft/content/layers.hpp>
#include <croft/world/world.hpp>

namespace croft {
namespace {

/// The section, the entry and its key: the depth to which layers are merged.
constexpr int key_depth = 3;
/// Each trial reads all the content.
constexpr std::size_t most_trials = 200;
/// How `content_for` names a rule's content in messages.
constexpr std::string_view built_in_prefix = "(the content of ";

/// Of the section and the entry that a setting names, the keys that it names, each whole as `merged` has it.
Value keys_touched(const Value& setting, const Value& merged, int depth) {
    if (depth == 0 || !setting.is_table() || !merged.is_table()) {
        return merged;
    }
    Value touched = setting;
    for (const Value& member : setting.members()) {
        touched.put(member.key(), keys_touched(member, merged.at(member.key()), depth - 1));
    }
    return touched;
}

struct UserKey {
    std::string toml; ///< a line that sets it
    Error where;
    bool changes_built_in = false;
};

/// Those that change a built-in entry come first, as the likeliest culprits.
std::vector<UserKey> user_keys(const Rules& rules, std::span<const Value> layers) {
    const Value built_in = or_throw(merged_content(rules));
    Value merged;
    for (const Value& layer : layers) {
        merged.overlay(layer, key_depth);
    }
    std::vector<UserKey> keys;
    for (const std::string& name : Content::section_names(content_keys(rules))) {
        const Value* section = merged.find(name);
        if (section == nullptr) {
            continue;
        }
        for (const Value& entry : section->members()) {
            const bool known = built_in.find(name) != nullptr && built_in.at(name).find(entry.key()) != nullptr;
            const std::string path = concat(toml_text(name), ".", toml_text(entry.key()));
            if (!entry.is_table() || entry.members().empty()) {
                keys.push_back({concat(path, "=", entry.as_toml(), "\n"), entry.error(""), known});
                continue;
            }
            for (const Value& key : entry.members()) {
                keys.push_back(
                    {concat(path, ".", toml_text(key.key()), "=", key.as_toml(), "\n"), key.error(""), known});
            }
        }
    }
    std::ranges::stable_partition(keys, &UserKey::changes_built_in);
    return keys;
}

/// The cause of the first fault in the content without the key `left_out`, which may be null. Empty if there is none.
std::string cause_without(const UserKey* left_out, std::span<const UserKey> keys, const Rules& rules,
                          const Rules& enabled) {
    std::string toml;
    for (const UserKey& key : keys) {
        if (&key != left_out) {
            toml += key.toml;
        }
    }
    const auto world = content_from(rules, toml).and_then([&](const std::shared_ptr<const Content>& content) {
        return World::create({.rules = enabled, .content = content, .layout = {{1, 1}}});
    });
    return world ? "" : world.error().cause;
}

} // namespace

void check_printable(const std::string& name, const Value& where) {
    if (printable(name) != name) {
        where.fail(concat("the name ", in_quotes(name), " has a control character in it"));
    }
}

void check_entry_names(const Value& layer, const Rules& rules) {
    for (const std::string& name : Content::section_names(content_keys(rules))) {
        if (const Value* section = layer.find(name)) {
            for (const Value& entry : section->members()) {
                check_printable(entry.key(), entry);
            }
        }
    }
}

std::vector<Value> with_settings(const Rules& rules, std::vector<Value> layers, std::span<const Value> settings) {
    for (const Value& setting : settings) {
        Value merged = or_throw(merged_content(rules, layers));
        // A slip of the pen must not make a new kind, and leave the sweep as it was.
        const Value& section = setting.members()[0];
        Keys known;
        std::ranges::transform(merged.at(section.key()).members(), std::back_inserter(known), &Value::key);
        section.allow(known);
        // A layer replaces each key whole, and a setting may be of a part of one.
        merged.set(setting);
        layers.push_back(keys_touched(setting, merged, key_depth));
        if (!content_keys(rules).options.empty()) {
            layers.back().overlay(or_throw(Value::parse(concat(amend_key, " = true"), "")), 1);
        }
    }
    return layers;
}

Error blamed_on(const Error& fault, Error culprit) {
    culprit.cause = fault.cause;
    if (fault.file.starts_with(built_in_prefix)) {
        culprit.cause += " (this clashes with the built-in content)";
    } else if (!fault.file.empty()) {
        culprit.cause += concat(" (this clashes with line ", fault.line, " of ", printable(fault.file), ")");
    }
    return culprit;
}

Error traced_to_user(const Error& fault, const Rules& rules, const Rules& enabled, std::span<const Value> layers) {
    if (!fault.file.starts_with(built_in_prefix)) {
        return fault;
    }
    const std::vector<UserKey> keys = user_keys(rules, layers);
    if (keys.empty() || cause_without(nullptr, keys, rules, enabled) != fault.cause) {
        return fault;
    }
    // Where the content has several faults, no one key mends it, and the first that ends this fault is taken.
    const UserKey* culprit = nullptr;
    for (const UserKey& key : std::span(keys).first(std::min(keys.size(), most_trials))) {
        const std::string cause = cause_without(&key, keys, rules, enabled);
        if (cause.empty()) {
            return blamed_on(fault, key.where);
        }
        if (culprit == nullptr && cause != fault.cause) {
            culprit = &key;
        }
    }
    return blamed_on(fault, culprit != nullptr ? culprit->where : Error{.file = keys.front().where.file});
}

} // namespace croft
