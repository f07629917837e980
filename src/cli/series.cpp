#include "series.hpp"

#include "commands.hpp"

namespace croft {
namespace {

std::string csv_field(const std::string& text) {
    if (text.find_first_of(",\"") == std::string::npos) {
        return text;
    }
    return std::ranges::fold_left(
               text, std::string("\""),
               [](const std::string& all, char letter) { return all + std::string(letter == '"' ? 2 : 1, letter); }) +
           '"';
}

} // namespace

Series::Series(const World& world, std::string path) : world_(world), path_(std::move(path)) {
    if (path_.empty()) {
        return;
    }
    columns_ = {{"jobs", "done"}, {"jobs", "aborted"}};
    for (const std::string group : {"counts", "stocked"}) {
        for (const Kind& kind : world.content().kinds()) {
            columns_.insert(columns_.end(), group == "counts" || kind.form == Form::item ? 1 : 0, {group, kind.name});
        }
    }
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
