#include "commands.hpp"

#include <croft/scenario/moving_ai.hpp>
#include <croft/scenario/spelling.hpp>
#include <croft/store/world_file.hpp>

namespace croft {
namespace {

std::string check_world(const std::string& path, const Rules& rules) {
    WorldFile file = or_throw(WorldFile::open(path, WorldFile::Access::read));
    const auto world = or_throw(file.load(rules, 0));
    if (const auto verified = file.verify(); !verified) {
        throw BadInput(
            {concat(verified.error().cause, "; but the world still opens whole, at tick ", world->tick()), path});
    }
    if (const Violations violations = world->audit(); !violations.empty()) {
        throw BadInput({"it is damaged: " + violations.front(), path});
    }
    return std::ranges::fold_left(
        file.notes(), concat("a world at tick ", world->tick()),
        [](const std::string& text, const std::string& note) { return concat(text, "; ", note); });
}

/// Gives what the file turned out to be, and adds to `hints` what is probably a slip in it.
std::string check_file(const std::string& path, const Rules& rules, std::vector<Error>& hints) {
    const std::string name = folded(path);
    if (WorldFile::looks_like_one(path)) {
        return check_world(path, rules);
    }
    if (name.ends_with(".map")) {
        or_throw(read_moving_ai_map(path));
        return "a Moving AI map";
    }
    if (name.ends_with(".scen")) {
        or_throw(read_moving_ai_queries(path, std::nullopt));
        return "Moving AI queries";
    }
    if (!is_built_in(name)) {
        const Value file = or_throw(Value::read(path));
        const Keys sections = top_level_keys(with_options(rules, {&file, 1}));
        const auto is_content = [&](const Value& member) { return std::ranges::contains(sections, member.key()); };
        if (!file.members().empty() && std::ranges::all_of(file.members(), is_content)) {
            or_throw(check_content(file, rules));
            hints = likely_misspellings(or_throw(content_for(rules, {&file, 1})), rules, {&file, 1});
            return "content";
        }
        hints.append_range(or_throw(Scenario::from(file, rules)).hints());
    } else {
        or_throw(Scenario::open(path, rules));
    }
    return "a scenario";
}

} // namespace

int check_command(std::span<const std::string> files, const Rules& rules, Console console) {
    int status = 0;
    for (const std::string& path : files) {
        std::vector<Error> hints;
        if (const auto what = catch_bad_input([&] { return check_file(path, rules, hints); })) {
            for (const Error& hint : hints) {
                console.err << hint.text() << '\n';
            }
            console.out << printable(path) << ": fine, as " << printable(*what);
            if (!hints.empty()) {
                console.out << ", but with " << counted(std::ssize(hints), "likely misspelling");
            }
            console.out << '\n';
        } else {
            console.err << what.error().text() << '\n';
            status = exit_bad_input;
        }
    }
    return status;
}

} // namespace croft
