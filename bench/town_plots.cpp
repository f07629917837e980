#include "town_plots.hpp"

#include <croft/core/text.hpp>

#include <cmath>
#include <format>

namespace croft::bench {
namespace {

constexpr int plot_width = 400;
constexpr int plot_height = 160;
constexpr int panel_width = plot_width + plot_height + 40;
constexpr int panel_height = plot_height + 20;

struct TownSeries {
    const char* label;
    const char* colour;
    double (*share)(const TownDay&); ///< of the plot's height
};

constexpr std::array<TownSeries, 3> town_series{
    {{"people, 1 to 10,000 by powers of ten", "#000000",
      [](const TownDay& day) { return std::log10(static_cast<double>(std::max<std::int64_t>(day.people, 1))) / 4; }},
     {"food, 0 to 40 days", "#e69f00", [](const TownDay& day) { return static_cast<double>(day.food_days) / 40; }},
     {"mood, 0 to 100", "#0072b2", [](const TownDay& day) { return day.mood / 100.0; }}}};

std::string plot_of(const TownRecord& town) {
    const double day_width =
        static_cast<double>(plot_width) / static_cast<double>(std::max<std::size_t>(town.days.size(), 120));
    std::string svg = std::format("<rect width='{}' height='{}' fill='none' stroke='#999'/>", plot_width, plot_height);
    for (int tenfold = 1; tenfold < 4; ++tenfold) {
        svg += std::format("<path d='M0 {}h{}' stroke='#ddd'/>", plot_height * tenfold / 4, plot_width);
    }
    for (double x = 0; const TownDay& day : town.days) {
        if (!day.threats.empty() || day.deaths > 0) {
            const double lost = static_cast<double>(day.deaths) / static_cast<double>(day.people + day.deaths);
            svg += std::format("<path d='M{:.1f} {}v{:.1f}' stroke='#d55e00' stroke-width='2'/>", x, plot_height,
                               (day.threats.empty() ? 0 : -4) - std::min(lost * 4, 0.9) * plot_height);
        }
        x += day_width;
    }
    for (const TownSeries& series : town_series) {
        svg += std::format("<polyline fill='none' stroke='{}' points='", series.colour);
        for (double x = 0; const TownDay& day : town.days) {
            svg += std::format("{:.1f},{:.1f} ", x, plot_height * (1 - std::min(series.share(day), 1.0)));
            x += day_width;
        }
        svg += "'/>";
    }
    return svg + std::format("<text x='6' y='16'>{}</text>", town.title);
}

std::string map_of(const TownRecord& town) {
    Area bounds{{INT32_MAX, INT32_MAX}, {0, 0}};
    std::map<std::uint32_t, std::string> squares;
    std::map<Cell, std::uint32_t> colours;
    for (const auto& [dot, colour] : town.map) {
        bounds = {Area::between(bounds.min, {dot.x, dot.y}).min, Area::between(bounds.max, {dot.x, dot.y}).max};
        colours[{dot.x, dot.y}] = colour;
    }
    for (const auto& [cell, colour] : colours) {
        squares[colour] += std::format("M{} {}h1v1h-1z", cell.x - bounds.min.x, cell.y - bounds.min.y);
    }
    const double scale = static_cast<double>(plot_height) / std::max({bounds.width(), bounds.height(), 1});
    std::string svg = std::format("<g transform='translate({0} 0)'><rect width='{1}' height='{1}' fill='#26301f'/>",
                                  plot_width + 10, plot_height);
    for (const auto& [colour, path] : squares) {
        svg += std::format("<path transform='scale({:.3f})' fill='#{:06x}' d='{}'/>", scale, colour, path);
    }
    return svg + "</g>";
}

} // namespace

std::string plot_of_towns(std::span<const TownRecord> towns) {
    const std::size_t height = 50 + (towns.size() + 1) / 2 * panel_height;
    std::string svg =
        std::format("<svg xmlns='http://www.w3.org/2000/svg' width='{0}' height='{1}' font-family='sans-serif' "
                    "font-size='13'><rect width='{0}' height='{1}' fill='white'/>\n",
                    2 * panel_width + 10, height);
    for (int x = 20; const TownSeries& series : town_series) {
        svg += std::format("<text x='{}' y='26' fill='{}'>{}</text>", x, series.colour, series.label);
        x += 270;
    }
    svg += "<text x='760' y='26' fill='#d55e00'>threats, and deaths, 0 to 25%. Across: 120 days or more</text>";
    for (std::size_t place = 0; place < towns.size(); ++place) {
        svg += std::format("<g transform='translate({} {})'>{}{}</g>\n", 20 + place % 2 * panel_width,
                           45 + place / 2 * panel_height, plot_of(towns[place]), map_of(towns[place]));
    }
    return svg + "</svg>\n";
}

} // namespace croft::bench
