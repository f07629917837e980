#include <croft/core/text.hpp>
#include <croft/scenario/spelling.hpp>

#include <set>

namespace croft {
namespace {

constexpr std::size_t most_pointed_out = 20;
constexpr std::size_t shortest_compared = 3;

/// Adds every key and text inside the value.
void gather_words(const Value& value, std::set<std::string>& words) {
    if (value.is_table()) {
        for (const Value& member : value.members()) {
            words.insert(member.key());
            gather_words(member, words);
        }
    } else if (value.is_list()) {
        for (const Value& part : value.list()) {
            gather_words(part, words);
        }
    } else if (value.shown().starts_with('"')) {
        words.insert(value.name());
    }
}

/// All that the layers say, except the names under which they define entries.
std::set<std::string> words_in(std::span<const Value> layers, const Keys& sections) {
    std::set<std::string> words;
    for (const Value& layer : layers) {
        for (const Value& member : layer.members()) {
            if (std::ranges::contains(sections, member.key())) {
                for (const Value& entry : member.members()) {
                    gather_words(entry, words);
                }
            } else if (member.key() != "map") {
                gather_words(member, words);
            }
        }
    }
    return words;
}

/// Two names are near if they match once each has lost at most one letter: that covers a letter added, dropped, changed
/// or swapped with the next. Filing names under those shorter forms saves comparing every pair.
class NearNames {
public:
    void add(const std::string& name) {
        for (const std::string& form : forms_of(name)) {
            names_[form].push_back(name);
        }
    }

    /// Empty if there is none. Numbered names, such as "ore1" and "ore2", are meant to be alike.
    std::string near(const std::string& name) const {
        for (const std::string& form : forms_of(name)) {
            for (const std::string& other : names_.at(form)) {
                if (without_digits(other) != without_digits(name)) {
                    return other;
                }
            }
        }
        return "";
    }

private:
    static Keys forms_of(const std::string& name) {
        Keys forms{name};
        for (std::size_t i = 0; name.size() >= shortest_compared && i < name.size(); ++i) {
            forms.emplace_back(name).erase(i, 1);
        }
        return forms;
    }

    static std::string without_digits(std::string name) {
        std::erase_if(name, [](char letter) { return letter >= '0' && letter <= '9'; });
        return name;
    }

    std::map<std::string, Keys> names_;
};

bool is_on_map(const Value& entry, std::string_view map_letters) {
    const Value* letter = entry.find("letter");
    return letter != nullptr && folded(map_letters).contains(letter->name());
}

} // namespace

std::vector<Error> likely_misspellings(const Content& content, const Rules& rules, std::span<const Value> layers,
                                       std::string_view map_letters) {
    const Result<Content> built_in = content_for(with_options(rules, layers));
    const Keys sections = Content::section_names(content.keys());
    const std::set<std::string> words = words_in(layers, sections);
    std::vector<Error> hints;
    for (const std::string& section : sections) {
        NearNames names;
        std::vector<const Value*> unused;
        for (const Value& entry : content.section(section).members()) {
            const bool is_new = !built_in || built_in->section(section).find(entry.key()) == nullptr;
            if (is_new && entry.is_table() && !words.contains(entry.key())) {
                unused.push_back(&entry);
            } else {
                names.add(entry.key());
            }
        }
        // Last, so that a name in use is the one suggested.
        for (const Value* entry : unused) {
            names.add(entry->key());
        }
        for (const Value* entry : unused) {
            const std::string meant = names.near(entry->key());
            if (!meant.empty() && hints.size() < most_pointed_out && !is_on_map(*entry, map_letters)) {
                hints.push_back(entry->error(concat("this makes a new ", section, ", ", in_quotes(entry->key()),
                                                    ", which nothing uses; did you mean ", in_quotes(meant), "?")));
            }
        }
    }
    return hints;
}

} // namespace croft
