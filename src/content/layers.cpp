// The layers are merged first, and the mentions of what they removed are taken out afterwards. That way a key that a
// user has replaced is judged as it finally stands: a recipe stays if its missing ingredient has been swapped for
// another. Taking out a mention can take a key or an entry with it, which others may mention in turn, so the mentions
// are gone through until a pass takes nothing more.
#include <croft/content/layers.hpp>
#include <croft/core/text.hpp>

#include <algorithm>
#include <ranges>
#include <set>

namespace croft {
namespace {

/// The names from the top of a layer down to a value: the section, the entry, its key, and so on.
using Path = Keys;

constexpr std::size_t entry_depth = 2;
constexpr std::size_t key_depth = 3;

Path split_path(std::string_view dotted) {
    Path path;
    for (const auto part : std::views::split(dotted, '.')) {
        path.emplace_back(part.begin(), part.end());
    }
    return path;
}

/// Null if the path leads nowhere.
const Value* value_at(const Value& top, std::span<const std::string> path) {
    const Value* value = &top;
    for (const std::string& name : path) {
        if (value == nullptr || !value->is_table()) {
            return nullptr;
        }
        value = value->find(name);
    }
    return value;
}

bool is_engines(const std::string& section, const ContentKeys& keys) {
    return section == "thing" || section == "terrain" ||
           ((section == "faction" || section == "way") && !std::ranges::contains(keys.sections, section));
}

std::vector<Mention> all_mentions(const ContentKeys& keys) {
    std::vector<Mention> all{{"thing.*.drops"}, {"terrain.*.drops"}, {"terrain.*.leaves", "terrain"}};
    if (is_engines("faction", keys)) {
        all.insert(
            all.end(),
            {{"thing.*.faction", "faction"}, {"faction.*.hostile", "faction"}, {"faction.*.friends", "faction"}});
    }
    if (is_engines("way", keys)) {
        all.insert(all.end(), {{"thing.*.moves_as", "way"}, {"way.*.crosses", "terrain"}, {"way.*.avoids", "terrain"}});
    }
    all.append_range(keys.mentions);
    return all;
}

class LayerMerger {
public:
    LayerMerger(std::vector<Layer> layers, const ContentKeys& keys) : layers_(std::move(layers)), keys_(keys) {}

    Value merge(const Keys& giving_way) {
        for (const std::string& entry : giving_way) {
            give_way(split_path(entry));
        }
        for (const std::string& section : Content::section_names(keys_)) {
            merged_.put(section, merge_section(section));
        }
        const std::vector<Mention> mentions = all_mentions(keys_);
        for (std::size_t known = 0; known != gone_.size();) {
            known = gone_.size();
            for (const Mention& mention : mentions) {
                Path path;
                prune(merged_, path, split_path(mention.path), mention);
            }
        }
        for (const std::string& entry : giving_way) {
            give_up_letter(split_path(entry));
        }
        merged_.put(removed_entries, std::move(removed_));
        return std::move(merged_);
    }

private:
    /// Whose mentions of something go with it: those of the rules' layers before this one, or of the built-in ones.
    struct Reach {
        std::size_t before = 0;
        bool built_in_only = false;
    };
    /// That the value at this depth of the path goes.
    struct Loss {
        std::size_t depth = 0;
        Reach reach;
    };

    void give_way(const Path& entry) {
        require(entry.size() == entry_depth, "an entry that gives way is written SECTION.NAME");
        const auto replaces = [&](const Layer& layer) {
            const Value* own = value_at(layer.table, entry);
            const bool amends =
                !keys_.options.empty() && layer.table.find(amend_key) != nullptr && layer.table.at(amend_key).is_true();
            return layer.source != Layer::Source::built_in && own != nullptr && !own->is_false() && !amends;
        };
        if (std::ranges::none_of(layers_, replaces)) {
            return;
        }
        for (Layer& layer : layers_) {
            if (layer.source == Layer::Source::built_in && layer.table.find(entry[0]) != nullptr) {
                layer.table.edit(entry[0]).take(entry[1]);
            }
        }
        gone_[entry] = {layers_.size(), true};
        // Saved content amends, and so must say which entries are no longer the built-in ones.
        if (!keys_.options.empty()) {
            const std::string removal = concat(toml_text(entry[0]), ".", toml_text(entry[1]), " = false");
            removed_.overlay(or_throw(Value::parse(removal, "")), 2);
        }
    }

    void give_up_letter(const Path& entry) {
        const Value* letter = value_at(merged_, Path{entry[0], entry[1], "letter"});
        if (letter == nullptr || gone_.contains(entry)) {
            return;
        }
        const auto has_it_too = [&](const Value& other) {
            const Value* others = other.is_table() ? other.find("letter") : nullptr;
            return others != nullptr && others != letter && others->name() == letter->name();
        };
        if (std::ranges::any_of(merged_.at("thing").members(), has_it_too) ||
            std::ranges::any_of(merged_.at("terrain").members(), has_it_too)) {
            merged_.edit(entry[0]).edit(entry[1]).take("letter");
        }
    }

    Value merge_section(const std::string& section) {
        Value merged;
        for (std::size_t layer = 0; layer < layers_.size(); ++layer) {
            const Value& table = layers_[layer].table;
            if (const Value* listed = value_at(table, Path{std::string(removed_entries), section})) {
                remove(*listed, section, layer, merged);
            }
            if (const Value* top = table.find(section)) {
                Value entries = *top;
                const Value removals =
                    entries.take_if([&](const Value& entry) { return is_removal(entry, section, merged); });
                remove(removals, section, layer, merged);
                merged.overlay(entries, 2);
            }
        }
        return merged;
    }

    /// In a rule's own section, `false` may be no more than the value of a setting.
    bool is_removal(const Value& entry, const std::string& section, const Value& under) const {
        if (!entry.is_false()) {
            return false;
        }
        if (const Value* old = under.find(entry.key())) {
            return old->is_table();
        }
        if (gone_.contains({section, entry.key()})) {
            return true;
        }
        if (is_engines(section, keys_)) {
            const Keys known(std::from_range, under.members() | std::views::transform(&Value::key));
            entry.fail(concat("there is nothing to remove: ", unknown_name(section, entry.key(), known)));
        }
        return false;
    }

    void remove(const Value& removals, const std::string& section, std::size_t layer, Value& from) {
        if (removals.members().empty()) {
            return;
        }
        from.take_if([&](const Value& entry) { return removals.find(entry.key()) != nullptr; });
        for (const Value& entry : removals.members()) {
            gone_[{section, entry.key()}] = {layer};
        }
        Value listed = removed_.take(section);
        listed.overlay(removals, 1);
        removed_.put(section, std::move(listed));
    }

    /// Follows `pattern` down from the value at `path`. It gives what must go at or above that value, if anything.
    std::optional<Loss> prune(Value& value, Path& path, const Path& pattern, const Mention& mention) {
        if (path.size() == pattern.size()) {
            return prune_names(value, path, mention);
        }
        if (!value.is_table()) {
            return std::nullopt;
        }
        std::set<std::string> lost;
        for (const Value& member : value.members()) {
            if (pattern[path.size()] != "*" && pattern[path.size()] != member.key()) {
                continue;
            }
            path.push_back(member.key());
            const auto loss = prune(value.edit(member.key()), path, pattern, mention);
            const bool member_goes = loss && loss->depth == path.size();
            if (member_goes) {
                lost.insert(member.key());
                gone_[path] = loss->reach;
            }
            path.pop_back();
            if (loss && !member_goes) {
                return loss;
            }
        }
        if (!lost.empty()) {
            value.take_if([&](const Value& member) { return lost.contains(member.key()); });
        }
        return std::nullopt;
    }

    /// `names` is one name, a list of them, or a table whose keys they are.
    std::optional<Loss> prune_names(Value& names, const Path& path, const Mention& mention) const {
        std::optional<Reach> reach;
        const auto goes = [&](const Value& part) {
            if (!names.is_table() && !part.is_text()) {
                return false;
            }
            const auto found = why_gone(names.is_table() ? part.key() : part.name(), path, mention);
            if (found) {
                reach = found;
            }
            return found.has_value();
        };
        const bool is_single = !names.is_table() && !names.is_list();
        if (is_single) {
            goes(names);
        } else {
            names.take_if(goes);
        }
        if (!reach) {
            return std::nullopt;
        }
        const bool none_left = is_single || (names.is_table() ? names.members() : names.list()).empty();
        if (!mention.needs_all.empty()) {
            return Loss{split_path(mention.needs_all).size(), *reach};
        }
        if (none_left) {
            return Loss{mention.needs_one.empty() ? path.size() : split_path(mention.needs_one).size(), *reach};
        }
        return std::nullopt;
    }

    /// None if the name is not gone, or if the layer that mentions it at `path` is out of its reach.
    std::optional<Reach> why_gone(const std::string& name, const Path& path, const Mention& mention) const {
        auto found = gone_.find({mention.section, name});
        if (found == gone_.end() && !mention.with_key.empty()) {
            found = gone_.find({mention.section, name, mention.with_key});
        }
        if (found == gone_.end()) {
            return std::nullopt;
        }
        const Reach reach = found->second;
        const auto key = std::span(path).first(std::min(path.size(), key_depth));
        std::size_t author = layers_.size() - 1;
        while (author > 0 && value_at(layers_[author].table, key) == nullptr) {
            --author;
        }
        const Layer::Source source = layers_[author].source;
        const bool is_within =
            source == Layer::Source::built_in || (source == Layer::Source::rule && !reach.built_in_only);
        return is_within && author < reach.before ? std::optional(reach) : std::nullopt;
    }

    std::vector<Layer> layers_;
    const ContentKeys& keys_;
    Value merged_;
    Value removed_; ///< by section, the `false` that removed each entry
    std::map<Path, Reach> gone_;
};

} // namespace

Value merge_layers(std::vector<Layer> layers, const ContentKeys& keys, const Keys& giving_way) {
    return LayerMerger(std::move(layers), keys).merge(giving_way);
}

} // namespace croft
