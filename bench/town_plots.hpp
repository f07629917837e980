// What is noted of a town each day, and the picture that is drawn of that.
#pragma once

#include <croft/world/advice.hpp>

namespace croft::bench {

struct TownDay {
    std::int64_t people = 0;
    std::int64_t food_days = 0;
    int mood = 0;
    std::int64_t deaths = 0;
    Keys threats{};
};

struct TownRecord {
    std::string title{};
    std::vector<TownDay> days{};
    /// Each with its colour, as 0xRRGGBB.
    std::vector<std::pair<PageRow::Dot, std::uint32_t>> map{};
};

/// As SVG: a plot and a map of each.
std::string plot_of_towns(std::span<const TownRecord> towns);

} // namespace croft::bench
