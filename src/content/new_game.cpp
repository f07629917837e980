#include "declaration.hpp"

namespace croft {
namespace {

constexpr int largest_answer = 1'000'000;
/// Two of these can be multiplied in 64 bits.
constexpr std::int64_t largest_sum = 2'000'000'000;

bool has_needs_met(const Declaration& keys, const Keys* rules) {
    const Keys needs = keys.names("needs");
    return rules == nullptr ||
           std::ranges::all_of(needs, [&](const std::string& rule) { return std::ranges::contains(*rules, rule); });
}

NewGame::Number read_number(const Value& table) {
    const Declaration keys(table, {"name", "unit", "usual", "least", "most"});
    const int least = table.at("least").number(0, largest_answer);
    const int most = table.at("most").number(least, largest_answer);
    return {printable(table.at("name").name()), keys.words("unit"), table.at("usual").number(least, most), least, most};
}

std::vector<NewGame::Choice> read_choices(std::span<const Value> tables, const Keys* rules, Keys& names) {
    std::vector<NewGame::Choice> choices;
    for (const Value& table : tables) {
        const Declaration keys(table, {"name", "hint", "usual", "needs"});
        names.push_back(printable(table.at("name").name()));
        if (has_needs_met(keys, rules)) {
            choices.push_back({names.back(), keys.words("hint"), keys.flag("usual")});
        }
    }
    return choices;
}

std::int64_t value_of_word(std::string_view word, const NewGame::Answers& answers, const Value& where) {
    const std::string name = folded(word);
    if (const auto number = whole_number(name); number && std::cmp_less_equal(*number, largest_sum)) {
        return static_cast<std::int64_t>(*number);
    }
    Keys known;
    for (const auto& [each, value] : answers.numbers) {
        if (each == name) {
            return value;
        }
        known.push_back(each);
    }
    where.fail(unknown_name("number", name, known));
}

/// Splitting at the last of the weakest operators gives the usual precedence, from left to right.
std::int64_t value_of_sum(std::string_view sum, const NewGame::Answers& answers, const Value& where) {
    std::size_t split = sum.find_last_of("+-");
    if (split == std::string_view::npos) {
        split = sum.find_last_of("*/");
    }
    if (split == std::string_view::npos) {
        return value_of_word(sum, answers, where);
    }
    const std::int64_t left = value_of_sum(sum.substr(0, split), answers, where);
    const std::int64_t right = value_of_sum(sum.substr(split + 1), answers, where);
    if (std::max(std::abs(left), std::abs(right)) > largest_sum || (sum[split] == '/' && right == 0)) {
        where.fail(concat(in_quotes(sum), " is too large, or divides by zero"));
    }
    switch (sum[split]) {
    case '+':
        return left + right;
    case '-':
        return left - right;
    case '*':
        return left * right;
    default:
        return left / right;
    }
}

/// Puts its value in place of each `${sum}`.
std::string filled_in(const Value& toml, const NewGame::Answers& answers) {
    constexpr std::size_t longest_sum = 200;
    std::string filled;
    std::string_view rest = toml.text();
    for (std::size_t start = rest.find("${"); start != std::string_view::npos; start = rest.find("${")) {
        const std::size_t end = rest.find('}', start);
        if (end == std::string_view::npos || end - start > longest_sum) {
            toml.fail(concat("a \"${\" has no \"}\" within ", longest_sum, " letters"));
        }
        filled += concat(rest.substr(0, start), value_of_sum(rest.substr(start + 2, end - start - 2), answers, toml));
        rest.remove_prefix(end + 1);
    }
    return filled.append(rest);
}

Value parsed_part(const NewGame::Part& part, const NewGame::Answers& answers) {
    // Blank lines in front make a message name the line of the file that the part is in.
    const std::string lines(std::max(part.toml.text_line() - 1, 0), '\n');
    return or_throw(Value::parse(lines + filled_in(part.toml, answers), part.toml.error("").file));
}

} // namespace

NewGame NewGame::read(const Value& table, const Keys* rules) {
    const Declaration keys(table, {"numbers", "difficulties", "options", "parts"});
    NewGame game;
    for (const Value& number : keys.each("numbers")) {
        game.numbers.push_back(read_number(number));
    }
    Keys names;
    game.difficulties = read_choices(keys.each("difficulties"), rules, names);
    game.options = read_choices(keys.each("options"), rules, names);
    for (const Value& each : keys.each("parts")) {
        const Declaration part(each, {"toml", "when", "unless", "needs"});
        for (const char* key : {"when", "unless"}) {
            for (const Value& name : part.each(key)) {
                name.choice("difficulty or option", names);
            }
        }
        each.at("toml").text();
        if (has_needs_met(part, rules)) {
            game.parts.push_back({each.at("toml"), part.names("when"), part.names("unless")});
        }
    }
    return game;
}

NewGame::Answers NewGame::usual_answers() const {
    Answers answers;
    for (const Number& number : numbers) {
        answers.numbers[number.name] = number.usual;
    }
    for (const Choice& difficulty : difficulties) {
        if (answers.difficulty.empty() || difficulty.usual) {
            answers.difficulty = difficulty.name;
        }
    }
    for (const Choice& option : options) {
        answers.options[option.name] = option.usual;
    }
    return answers;
}

Value NewGame::scenario(const Answers& answers) const {
    constexpr int depth_of_keys = 3;
    const auto is_chosen = [&](const std::string& name) {
        return answers.difficulty == name || (answers.options.contains(name) && answers.options.at(name));
    };
    Value whole = or_throw(Value::parse(concat("seed = ", answers.seed), "the new game"));
    for (const Part& part : parts) {
        if (std::ranges::all_of(part.when, is_chosen) && std::ranges::none_of(part.unless, is_chosen)) {
            whole.overlay(parsed_part(part, answers), depth_of_keys);
        }
    }
    return whole;
}

} // namespace croft
