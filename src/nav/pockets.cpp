#include <croft/nav/pockets.hpp>

#include <deque>
#include <unordered_map>

namespace croft {
namespace {

/// Open cells beside an area, one for each stretch of the ring around it that is joined within that ring. The ring is
/// followed clockwise from the top of its east side.
std::vector<Cell> ways_out_beside(const Map& map, Area area, Way way) {
    std::vector<Cell> found;
    const Cell start{area.max.x + 1, area.min.y, area.min.z};
    bool in_stretch = false;
    Cell cell = start;
    for (std::size_t side = 0; side < sides.size(); ++side) {
        const Cell onward = sides[(side + 1) % sides.size()];
        for (int left = side % 2 == 0 ? area.height() : area.width(); left > 0; --left, cell = cell + onward) {
            const bool open = map.open(cell, way);
            if (open && !in_stretch) {
                found.push_back(cell);
            }
            in_stretch = open;
        }
        // A corner joins two sides, but does not itself touch the area.
        in_stretch = in_stretch && map.open(cell, way);
        cell = cell + sides[(side + 2) % sides.size()];
    }
    if (in_stretch && found.size() > 1 && found.front() == start) {
        found.pop_back();
    }
    return found;
}

/// Those beside an area, and then the far ends of the links that lead out of it.
std::vector<Cell> ways_out_of(const Map& map, Area area, Way way) {
    std::vector<Cell> found = ways_out_beside(map, area, way);
    area.each([&](Cell cell) {
        for (const CellLink& link : map.links().at(cell)) {
            if (map.can_take(link, way) && !area.contains(link.to)) {
                found.push_back(link.to);
            }
        }
    });
    return found;
}

/// Grows a part from each way out of the area in turn, a region at a time, until the outside is known.
class PocketSearch {
public:
    PocketSearch(const Navigator& navigator, Area closed, Way way, const CellGrid<bool>& planned)
        : planned_(planned), zones_(navigator.zones()), size_(navigator.map().size()), closed_(closed), way_(way) {}

    Cut run(std::span<const Cell> starts) {
        for (const Cell start : starts) {
            parts_.push_back({.start = start, .joined_to = parts_.size()});
            reach(chunk_corner(start), ChunkMask::of(in_chunk(start)), parts_.size() - 1);
        }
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
            if (rank(i) > rank(best)) {
                best = i;
            }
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
        for (const CellLink& link : zones_.links().in_chunk_of(from.corner)) {
            if (link.allows(way_) && from.cells.has(in_chunk(link.from))) {
                reach(chunk_corner(link.to), ChunkMask::of(in_chunk(link.to)), part);
            }
        }
    }

    void reach(Cell corner, const ChunkMask& touched, std::size_t part) {
        const auto consider = [&](const ChunkMask& cells) {
            if ((cells & touched).any()) {
                take({corner, cells}, root(part));
            }
        };
        const ChunkMask closed = ChunkMask::of(closed_, corner);
        for (const Region& region : zones_.regions_near(corner, way_)) {
            if ((region.cells & closed).any()) {
                (region.cells - closed).each_part(consider);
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
    Area closed_;
    Way way_;
    std::vector<Part> parts_;
    std::unordered_map<std::uint64_t, std::size_t> owners_;
};

} // namespace

Cut cut_by_closing(const Navigator& navigator, Area area, Way way, const CellGrid<bool>& planned) {
    const Map& map = navigator.map();
    require(map.edits().empty(), "update the navigator after editing its map");
    require(!area.empty() && area.levels() == 1, "what is closed is some cells of one level");
    area.each(
        [&](Cell cell) { require(navigator.zones().region(cell, way) != nullptr, "what is closed must be open"); });
    const std::vector<Cell> starts = ways_out_of(map, area, way);
    if (starts.empty()) {
        return {};
    }
    if (starts.size() == 1) {
        return {.way_out = starts.front()};
    }
    return PocketSearch(navigator, area, way, planned).run(starts);
}

} // namespace croft
