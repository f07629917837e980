#include <croft/core/text.hpp>
#include <croft/world/rule.hpp>

namespace croft {

ContentKeys content_keys(const Rules& rules) {
    ContentKeys all;
    for (const Rule& rule : rules) {
        all.sections.append_range(rule.keys.sections);
        all.thing.append_range(rule.keys.thing);
        all.terrain.append_range(rule.keys.terrain);
        all.wild.append_range(rule.keys.wild);
    }
    // Several rules may read one key.
    for (Keys* keys : {&all.sections, &all.thing, &all.terrain, &all.wild}) {
        std::ranges::sort(*keys);
        keys->erase(std::ranges::unique(*keys).begin(), keys->end());
    }
    return all;
}

Result<Content> content_for(const Rules& rules, std::span<const Value> layers, const Numbering& first) {
    return catch_bad_input([&] {
        const ContentKeys keys = content_keys(rules);
        std::vector<Value> all;
        for (const Rule& rule : or_throw(sorted_rules(rules))) {
            all.push_back(or_throw(Value::parse(rule.content, concat("(the content of ", rule.name, ")"))));
            all.back().allow(Content::section_names(keys));
        }
        all.append_range(layers);
        return or_throw(Content::from(all, keys, first));
    });
}

Result<std::shared_ptr<const Content>> content_from(const Rules& rules, std::string_view toml) {
    return catch_bad_input([&] {
        const Value layer = or_throw(Value::parse(toml, "content")).allow(Content::section_names(content_keys(rules)));
        return std::make_shared<const Content>(or_throw(content_for(rules, {&layer, 1})));
    });
}

} // namespace croft
