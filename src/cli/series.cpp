#include "series.hpp"

#include "commands.hpp"
#include "outputs.hpp"

namespace croft {
namespace {

/// Spreadsheets split at a comma or at a semicolon, by their locale. One that splits at semicolons does not see the
/// quotes round a field in the middle of a line, so an apostrophe keeps what follows a semicolon from being a formula.
/// A field cannot start as one: each starts with the name of its group.
std::string csv_field(const std::string& text) {
    if (text.find_first_of(",;\"") == std::string::npos) {
        return text;
    }
    std::string quoted = "\"";
    bool could_start_cell = false;
    for (const char letter : text) {
        if (could_start_cell && std::string_view("=+-@").contains(letter)) {
            quoted += '\'';
        }
        if (letter == '"') {
            quoted += '"';
        }
        quoted += letter;
        could_start_cell = letter == ';' || (could_start_cell && (letter == ' ' || letter == '"'));
    }
    return quoted + '"';
}

} // namespace

Series::Series(const World& world, std::string path) : world_(world), path_(std::move(path)) {
    if (path_.empty()) {
        return;
    }
    columns_ = {{"jobs", "done"}, {"jobs", "aborted"}};
    Keys groups{"counts"};
    if (const std::string& stored = world.content().presentation().game.stored; !stored.empty()) {
        groups.push_back(stored);
    }
    for (const std::string& group : groups) {
        for (const Kind& kind : world.content().kinds()) {
            if (group == "counts" || kind.form == Form::item) {
                columns_.emplace_back(group, kind.name);
            }
        }
    }
    protect_saves({&path_, 1});
    file_.open(path_, std::ios::binary);
    file_ << "tick";
    for (const auto& [group, name] : columns_) {
        file_ << ',' << csv_field(concat(group, ".", name));
    }
    end_line();
}

void Series::add_row() {
    if (path_.empty()) {
        return;
    }
    Figures figures(world_);
    file_ << world_.tick();
    for (const auto& [group, name] : columns_) {
        file_ << ',' << figures.groups[group][name];
    }
    end_line();
}

void Series::end_line() {
    if (!(file_ << '\n' << std::flush)) {
        throw WriteFailure(path_, std::generic_category().message(errno));
    }
}

} // namespace croft
