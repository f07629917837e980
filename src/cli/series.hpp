// A run's figures over time, as CSV. The columns follow the content alone, so the files of a sweep can be joined.
#pragma once

#include <croft/scenario/figures.hpp>

#include <fstream>

namespace croft {

class Series {
public:
    /// With no path, it writes nothing. These throw WriteFailure.
    Series(const World& world, std::string path);
    void add_row();

private:
    void end_line();

    const World& world_;
    std::string path_;
    std::ofstream file_;
    std::vector<std::pair<std::string, std::string>> columns_;
};

} // namespace croft
