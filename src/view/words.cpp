#include <croft/view/words.hpp>

#include <ranges>

namespace croft {
namespace {

/// What stands for a blank is reworded too, to this depth.
constexpr int deepest_rewording = 3;
/// A wording may use a blank many times over, so what comes of one is cut short.
constexpr std::size_t longest_wording = 2000;

/// The length of a cell or an area that a text starts with, or 0.
std::size_t length_of_cell(std::string_view text) {
    if (!text.starts_with('[')) {
        return 0;
    }
    const std::size_t end = text.find_first_not_of("0123456789-, ", 1);
    return end != std::string_view::npos && text[end] == ']' && text.substr(0, end).contains(',') ? end + 1 : 0;
}

/// "the hatch at [3, 4]" as "the hatch", and "has no way to [3, 4]" as "has no way there".
std::string without_cells(std::string_view text) {
    std::string plain;
    while (!text.empty()) {
        const std::size_t length = length_of_cell(text);
        if (length == 0) {
            plain += text.front();
        } else if (plain.ends_with(" at ")) {
            plain.resize(plain.size() - 4);
        } else if (plain.ends_with(" to ")) {
            plain.replace(plain.size() - 3, 3, "there");
        } else {
            plain += "that place";
        }
        text.remove_prefix(std::max<std::size_t>(length, 1));
    }
    return plain;
}

/// Where the next of "{1}" to "{9}" is.
std::size_t next_blank(std::string_view pattern) {
    for (std::size_t at = 0; at + 2 < pattern.size(); ++at) {
        if (pattern[at] == '{' && pattern[at + 1] >= '1' && pattern[at + 1] <= '9' && pattern[at + 2] == '}') {
            return at;
        }
    }
    return std::string_view::npos;
}

std::ptrdiff_t fixed_letters(std::string_view pattern) {
    return std::ssize(pattern) - 3 * std::ranges::count(pattern, '{');
}

/// Each blank takes as little as it can, but for the last. None if it does not match.
std::optional<Blanks> match_words(std::string_view pattern, std::string_view text) {
    const std::string_view opening = pattern.substr(0, next_blank(pattern));
    if (!text.starts_with(opening)) {
        return std::nullopt;
    }
    pattern.remove_prefix(opening.size());
    text.remove_prefix(opening.size());
    Blanks blanks;
    while (!pattern.empty()) {
        const std::string name{pattern[1]};
        pattern.remove_prefix(3);
        const std::string_view after = pattern.substr(0, next_blank(pattern));
        pattern.remove_prefix(after.size());
        const std::size_t end = pattern.empty() ? text.rfind(after) : text.find(after, 1);
        if (end == std::string_view::npos || end == 0) {
            return std::nullopt;
        }
        blanks.emplace_back(name, text.substr(0, end));
        text.remove_prefix(end + after.size());
    }
    return text.empty() ? std::optional(blanks) : std::nullopt;
}

/// That of the longest ending that a first name has.
const Presentation::Pronoun& pronoun_for(const Presentation& presentation, std::string_view name) {
    static const Presentation::Pronoun of_a_thing{"it", "its"};
    const std::string first = folded(first_name(name));
    const Presentation::Pronoun* found = &of_a_thing;
    std::size_t longest = 0;
    for (const Presentation::Pronoun& pronoun : presentation.pronouns | std::views::values) {
        if (!name.empty() && pronoun.endings.empty() && longest == 0) {
            found = &pronoun;
        }
        for (const std::string& ending : pronoun.endings) {
            if (first.ends_with(ending) && ending.size() > longest) {
                found = &pronoun;
                longest = ending.size();
            }
        }
    }
    return *found;
}

class Reworder {
public:
    Reworder(const Presentation& presentation, std::string_view subject) : presentation_(presentation) {
        const Presentation::Pronoun& pronoun = pronoun_for(presentation, subject);
        about_ = {{"name", subject.empty() ? "it" : std::string(first_name(subject))},
                  {"them", pronoun.object},
                  {"their", pronoun.possessive}};
    }

    /// By the matching pattern that has the most letters of its own.
    std::string reword(std::string_view clause, int depth = 0) const {
        const Presentation::Rewording* best = nullptr;
        Blanks blanks;
        for (const auto& rewording : presentation_.words | std::views::values | std::views::join) {
            if (best != nullptr && fixed_letters(rewording.pattern) <= fixed_letters(best->pattern)) {
                continue;
            }
            if (auto found = match_words(rewording.pattern, clause)) {
                best = &rewording;
                blanks = std::move(*found);
            }
        }
        if (best == nullptr) {
            return std::string(clause);
        }
        for (auto& [name, value] : blanks) {
            if (depth < deepest_rewording) {
                value = reword(value, depth + 1);
            }
        }
        blanks.append_range(about_);
        return filled_in(best->wording, blanks);
    }

private:
    const Presentation& presentation_;
    Blanks about_;
};

} // namespace

std::string in_words(std::string_view name) {
    std::string words(name);
    std::ranges::replace(words, '_', ' ');
    return words;
}

std::string as_title(std::string_view name) {
    std::string words = in_words(name);
    if (!words.empty() && words[0] >= 'a' && words[0] <= 'z') {
        words[0] = static_cast<char>(words[0] - 'a' + 'A');
    }
    return words;
}

std::string_view first_name(std::string_view name) {
    return name.substr(0, name.find(' '));
}

std::string filled_in(std::string_view wording, const Blanks& blanks) {
    std::string text;
    while (!wording.empty() && text.size() < longest_wording) {
        const auto blank = std::ranges::find_if(blanks, [&](const auto& each) {
            return wording.front() == '{' && wording.starts_with(concat("{", each.first, "}"));
        });
        if (blank == blanks.end()) {
            text += wording.front();
            wording.remove_prefix(1);
        } else {
            text += blank->second;
            wording.remove_prefix(blank->first.size() + 2);
        }
    }
    return text;
}

std::string phrase_for_players(const Presentation& presentation, std::string_view text, std::string_view subject) {
    return Reworder(presentation, subject).reword(in_words(without_cells(text.substr(0, longest_wording))));
}

Keys sentences_for_players(const Presentation& presentation, std::string_view text, std::string_view subject) {
    Keys sentences;
    for (const auto clause : text.substr(0, longest_wording) | std::views::split(std::string_view("; "))) {
        std::string sentence = as_title(phrase_for_players(presentation, std::string_view(clause), subject));
        if (!sentence.empty() && !std::ranges::contains(sentences, sentence)) {
            sentences.push_back(std::move(sentence));
        }
    }
    return sentences;
}

std::string sentence_for_players(const Presentation& presentation, std::string_view text, std::string_view subject) {
    const Keys sentences = sentences_for_players(presentation, text, subject);
    return sentences.empty() ? "" : sentences.front();
}

std::string words_for(const Content& content, const SeenAlert& alert) {
    const Presentation& presentation = content.presentation();
    const Presentation::Warning& declared = declared_for(presentation.warnings, alert.kind);
    const std::string& wording = alert.count == 1 ? declared.one : declared.many;
    if (wording.empty()) {
        return concat(as_title(alert.kind), ": ",
                      alert.count == 1 && !alert.name.empty() ? alert.name : to_text(alert.count));
    }
    const std::string kind = alert.lacks ? phrase_for_players(presentation, content[alert.lacks].name) : "";
    return as_title(filled_in(wording, {{"name", alert.name},
                                        {"count", to_text(alert.count)},
                                        {"place", phrase_for_players(presentation, alert.place)},
                                        {"kind", kind}}));
}

std::string words_for(const Presentation& presentation, const SeenChronicle::Line& line) {
    std::string first = sentence_for_players(presentation, line.first.text);
    if (line.count == 1) {
        return first;
    }
    const std::string& many = declared_for(presentation.alerts, line.first.kind).many;
    return as_title(filled_in(
        many.empty() ? "{first} ({count} times)" : many,
        {{"first", first}, {"count", to_text(line.count)}, {"place", phrase_for_players(presentation, line.place)}}));
}

std::string words_for(const Presentation& presentation, const SeenChoice& choice) {
    return as_title(filled_in(declared_for(presentation.choices, choice.verb).label,
                              {{"name", std::string(first_name(choice.name))},
                               {"does", phrase_for_players(presentation, choice.does, choice.name)}}));
}

std::string words_for_job(const Presentation& presentation, std::string_view job) {
    const std::string clause = "doing " + in_words(job);
    const std::string reworded = phrase_for_players(presentation, clause);
    return reworded != clause ? reworded : in_words(job);
}

std::string label_of_tool(const Presentation& presentation, std::string_view verb) {
    const std::string& label = declared_for(presentation.tools, verb).label;
    return label.empty() ? as_title(verb) : label;
}

Tick day_of(const Presentation& presentation, Tick tick) {
    return 1 + (tick + Tick{1000} * presentation.game.first_hour) / 24'000;
}

} // namespace croft
