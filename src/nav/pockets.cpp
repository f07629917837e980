#include <croft/nav/pockets.hpp>

#include <deque>
#include <unordered_map>

namespace croft {
namespace {

/// Whether the open sides of a cell are all joined round its corners.
bool joined_closely(const Map& map, Cell cell, Way way) {
    int open = 0;
    int joins = 0;
    for (Direction d = 0; d < 8; d += 2) {
        const auto is_open = [&](int turn) { return map.open(cell + offsets[turned(d, turn)], way); };
        open += is_open(0) ? 1 : 0;
        joins += is_open(0) && is_open(1) && is_open(2) ? 1 : 0;
    }
    return open - joins <= 1;
}

/// Grows a part from each open side of the cell in turn, a region at a time, until the outside is known.
class PocketSearch {
public:
    PocketSearch(const Navigator& navigator, Cell closed, Way way, const CellGrid<bool>& planned)
        : planned_(planned), zones_(navigator.zones()), size_(navigator.map().size()), closed_(closed), way_(way) {
        (zones_.region(closed, way)->cells - ChunkMask::of(in_chunk(closed))).each_part([&](const ChunkMask& part) {
            home_.push_back(part);
        });
        for (const Cell side : sides) {
            if (const Cell start = closed + side; navigator.map().open(start, way)) {
                parts_.push_back({.start = start, .joined_to = parts_.size()});
                reach(chunk_corner(start), ChunkMask::of(in_chunk(start)), parts_.size() - 1);
            }
        }
    }

    Cut run() {
        for (std::size_t turn = 0; !decided(); turn = (turn + 1) % parts_.size()) {
            if (!parts_[turn].frontier.empty()) {
                expand(turn);
            }
        }
        Cut cut{.way_out = parts_[outside()].start};
        for (std::size_t i = 0, out = outside(); i < parts_.size(); ++i) {
            if (root(i) == i && i != out) {
                std::ranges::sort(parts_[i].found.patches, {},
                                  [](const Patch& patch) { return std::pair(patch.corner, patch.cells.first()); });
                cut.pockets.push_back(std::move(parts_[i].found));
            }
        }
        return cut;
    }

private:
    using Patch = Pocket::Patch;
    struct Part {
        Cell start;
        std::size_t joined_to = 0;
        Pocket found;
        std::deque<Patch> frontier;
    };

    std::size_t root(std::size_t part) const {
        return parts_[part].joined_to == part ? part : root(parts_[part].joined_to);
    }

    /// The best so far. Of equals, the first.
    std::size_t outside() const {
        const auto rank = [&](std::size_t i) { return std::pair(parts_[i].found.at_edge, parts_[i].found.cell_count); };
        std::size_t best = 0;
        for (std::size_t i = 1; i < parts_.size(); ++i) {
            best = rank(i) > rank(best) ? i : best;
        }
        return best;
    }

    /// A part can only rise in rank, so the best may be left unfinished.
    bool decided() const {
        const Part& best = parts_[outside()];
        return std::ranges::all_of(parts_, [&](const Part& part) { return &part == &best || part.frontier.empty(); });
    }

    void expand(std::size_t part) {
        const Patch from = parts_[part].frontier.front();
        parts_[part].frontier.pop_front();
        for (int side = 0; side < 4; ++side) {
            if (const Cell corner = from.corner + Cell{sides[side].x * chunk_side, sides[side].y * chunk_side};
                size_.contains(corner)) {
                reach(corner, from.cells.across(side), part);
            }
        }
    }

    void reach(Cell corner, const ChunkMask& touched, std::size_t part) {
        const auto consider = [&](const ChunkMask& cells) {
            if ((cells & touched).any()) {
                take({corner, cells}, root(part));
            }
        };
        for (const Region& region : zones_.regions(size_.chunk_of(corner), way_)) {
            if (corner == chunk_corner(closed_) && region.cells.has(in_chunk(closed_))) {
                std::ranges::for_each(home_, consider);
            } else {
                consider(region.cells);
            }
        }
    }

    void take(const Patch& patch, std::size_t part) {
        const auto [entry, fresh] = owners_.try_emplace(pack(patch.corner + chunk_offset(patch.cells.first())), part);
        if (!fresh) {
            join(std::min(part, root(entry->second)), std::max(part, root(entry->second)));
            return;
        }
        Pocket& found = parts_[part].found;
        parts_[part].frontier.push_back(patch);
        found.patches.push_back(patch);
        const Area inner = size_.area().grown(-1);
        if (!planned_.used_near(patch.corner) &&
            (found.at_edge || chunk_area(patch.corner).clipped(inner) == chunk_area(patch.corner))) {
            found.cell_count += patch.cells.count();
            return;
        }
        patch.cells.each([&](int place) {
            if (const Cell cell = patch.corner + chunk_offset(place); !planned_[cell]) {
                ++found.cell_count;
                found.at_edge = found.at_edge || !inner.contains(cell);
            }
        });
    }

    void join(std::size_t into, std::size_t from) {
        if (into != from) {
            const Part gone = std::exchange(parts_[from], {.joined_to = into});
            Part& kept = parts_[into];
            kept.frontier.append_range(gone.frontier);
            kept.found.patches.append_range(gone.found.patches);
            kept.found.cell_count += gone.found.cell_count;
            kept.found.at_edge = kept.found.at_edge || gone.found.at_edge;
        }
    }

    const CellGrid<bool>& planned_;
    const Zones& zones_;
    Size size_;
    Cell closed_;
    Way way_;
    std::vector<ChunkMask> home_; ///< what is left of the cell's own region
    std::vector<Part> parts_;
    std::unordered_map<std::uint64_t, std::size_t> owners_;
};

} // namespace

Cut cut_by_closing(const Navigator& navigator, Cell cell, Way way, const CellGrid<bool>& planned) {
    const Map& map = navigator.map();
    require(map.edits().empty() && navigator.zones().zone(cell, way),
            "the navigator must be up to date, and the cell open");
    if (!joined_closely(map, cell, way)) {
        return PocketSearch(navigator, cell, way, planned).run();
    }
    const auto* open = std::ranges::find_if(sides, [&](Cell side) { return map.open(cell + side, way); });
    return {.way_out = open != sides.end() ? std::optional(cell + *open) : std::nullopt};
}

} // namespace croft
