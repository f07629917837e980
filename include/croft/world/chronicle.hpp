// What has happened in a world, for players to read back: its events, and how many there were of each kind.
//
// It is saved, and its size is bounded. The oldest lines go, and the samples grow farther apart.
#pragma once

#include <croft/things/things.hpp>

#include <deque>
#include <map>

namespace croft {

/// Something that a player should hear of.
struct Event {
    std::string kind{}; ///< one word, such as "raid" or "death"
    std::string text{};
    std::optional<Cell> cell{};
    Tick tick = 0;
    FactionId faction{}; ///< the only one that hears of it; none if all do

    void fields(auto& visit) {
        visit("kind", kind);
        visit("text", text);
        visit("cell", cell);
        visit("tick", tick);
        visit("faction", faction);
    }
};

class Chronicle {
public:
    static constexpr std::size_t most_lines = 1000;
    static constexpr std::size_t most_samples = 256;
    /// Events of one kind make one line if they are within this many ticks and cells of the first.
    static constexpr Tick merged_ticks = 600;
    static constexpr int merged_cells = 24;

    struct Line {
        Event first{};
        int count = 1;

        void fields(auto& visit) {
            visit("first", first);
            visit("count", count);
        }
    };
    /// By owner and kind, a number for each of `sample_ticks`. Only items and creatures have any.
    using Counts = std::map<std::pair<FactionId, KindId>, std::vector<std::int64_t>>;

    /// The oldest first.
    const std::deque<Line>& lines() const { return lines_; }
    std::span<const Tick> sample_ticks() const { return sample_ticks_; }
    const Counts& counts() const { return counts_; }

    /// Its cell must be on the map.
    void note(Event event);
    bool is_sample_due(Tick now) const { return now >= next_sample_; }
    void sample(const Things& things, Tick now);

    void fields(Visitor& visit);

private:
    void drop_every_other_sample();

    std::deque<Line> lines_;
    std::vector<Tick> sample_ticks_;
    Counts counts_;
    Tick next_sample_ = 0;
    Tick sample_every_ = 500;
};

} // namespace croft
