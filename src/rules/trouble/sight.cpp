#include <croft/rules/story/sight.hpp>

namespace croft {
namespace {

constexpr int cover_counts_within = 2;

/// Rounded to the nearest, with halves away from zero.
int share_of(int length, int part, int whole) {
    return (2 * length * part + (length < 0 ? -whole : whole)) / (2 * whole);
}

/// Those that a straight line crosses, but for its ends. It is drawn from the earlier end, so as to be the same both
/// ways.
void each_between(Cell a, Cell b, auto&& use) {
    const Cell first = std::min(a, b);
    const Cell across = std::max(a, b) - first;
    const int steps = steps_between(a, b);
    for (int step = 1; step < steps; ++step) {
        use(first + Cell{share_of(across.x, step, steps), share_of(across.y, step, steps)});
    }
}

} // namespace

Sight::Sight(const World& world)
    : world_(world), cover_(world.content().read_each<int>(
                         "cover", Form::fixture, [](const Value& percent) { return percent.number(1, 100); })) {}

int Sight::cover_on(Cell cell) const {
    const ThingId fixture = world_.things().at(cell, Form::fixture);
    return fixture ? cover_[world_.things().kind_id(fixture).index].value_or(0) : 0;
}

bool Sight::is_clear(Cell from, Cell to) const {
    const Map& map = world_.map();
    bool is_clear = true;
    each_between(from, to, [&](Cell cell) {
        const bool is_open =
            map.cover(cell).barrier == Barrier::none && world_.content()[map.terrain(cell)].terrain.ways != 0;
        const bool is_beside_an_end = steps_between(cell, from) == 1 || steps_between(cell, to) == 1;
        is_clear = is_clear && (is_open || (is_beside_an_end && cover_on(cell) > 0));
    });
    return is_clear;
}

int Sight::cover(Cell from, Cell to) const {
    int best = 0;
    each_between(from, to, [&](Cell cell) {
        if (steps_between(cell, to) <= cover_counts_within && steps_between(cell, from) > 1) {
            best = std::max(best, cover_on(cell));
        }
    });
    return best;
}

} // namespace croft
