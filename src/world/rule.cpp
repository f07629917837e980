#include <croft/core/text.hpp>
#include <croft/world/rule.hpp>

namespace croft {

ContentKeys content_keys(const Rules& rules) {
    ContentKeys all;
    for (const Rule& rule : rules) {
        all.sections.append_range(rule.keys.sections);
        all.thing.append_range(rule.keys.thing);
        all.terrain.append_range(rule.keys.terrain);
    }
    // Several rules may read one key.
    for (Keys* keys : {&all.sections, &all.thing, &all.terrain}) {
        std::ranges::sort(*keys);
        keys->erase(std::ranges::unique(*keys).begin(), keys->end());
    }
    return all;
}

Result<Content> content_for(const Rules& rules, std::span<const Value> layers, const Numbering& first) {
    return catch_bad_input([&] {
        const ContentKeys keys = content_keys(rules);
        std::vector<Value> all;
        for (const Rule& rule : rules) {
            all.push_back(or_throw(Value::parse(rule.content, concat("(the content of ", rule.name, ")"))));
            all.back().allow(Content::section_names(keys));
        }
        all.append_range(layers);
        return or_throw(Content::from(all, keys, first));
    });
}

} // namespace croft
