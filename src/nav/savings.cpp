#include "savings.hpp"

namespace croft {
namespace {

/// How far beside the box of its two ends a walk can stray, if it has `spare` to spend on ground of this rate. Going
/// out and back by diagonals is the cheapest way to stray.
int straying(Cost spare, int rate) {
    const Cost each_cell = Cost{4} * (diagonal_length - straight_length) * rate;
    return static_cast<int>(std::clamp<Cost>(spare / each_cell + 1, 0, max_map_side));
}

} // namespace

Savings::Savings(const Map& map)
    : map_(map), in_districts_(detail::in_districts(map.size())), districts_(in_districts_.cell_count()),
      by_level_(map.size().levels()) {
    const Size size = map.size();
    const int chunks_on_a_level = size.chunks_across() * size.chunks_down();
    for (int level = size.lowest; level <= size.highest; ++level) {
        if (map.cheapest(level) < normal_cost) {
            for (int chunk = 0; chunk < chunks_on_a_level; ++chunk) {
                recount(size.corner_of((level - size.lowest) * chunks_on_a_level + chunk));
            }
        }
    }
    for (const CellLink& link : map.links().all()) {
        recount(chunk_corner(link.from));
        recount(chunk_corner(link.to));
    }
}

void Savings::take_in(Map::Edit edit) {
    const auto is_paved = [](int cost) { return cost != 0 && cost < normal_cost; };
    if (edit.links_changed || is_paved(map_.ground_cost(edit.cell)) || is_paved(map_.ground_cost_before(edit))) {
        recount(chunk_corner(edit.cell));
    }
}

Savings::Saving Savings::saving_in(Cell corner) const {
    Saving saving;
    for (const CellLink& link : map_.links().in_chunk_of(corner)) {
        saving.by_links +=
            std::max<Cost>(fine_cost(normal_cost * coarse_length(gap(link.from, link.to))) - link.step_cost(), 0);
    }
    saving.all = saving.by_links;
    // A walk comes to a cell once, and at best it both comes and goes by a diagonal.
    chunk_area(corner).each([&](Cell cell) {
        if (const int cost = map_.ground_cost(cell); cost != 0 && cost < normal_cost) {
            saving.all += Cost{2} * diagonal_length * (normal_cost - cost);
        }
    });
    return saving;
}

void Savings::recount(Cell corner) {
    const Saving now = saving_in(corner);
    District& district = districts_[in_districts_.index(detail::district_of(corner))];
    if (now.all == 0 && district.chunks.empty()) {
        return;
    }
    district.chunks.resize(district_chunks);
    const Saving before = std::exchange(district.chunks[chunk_in_district(corner)], now);
    district.total += now.all - before.all;
    by_level_[corner.z - map_.size().lowest] += now.all - before.all;
    by_links_ += now.by_links - before.by_links;
}

/// Of the chunks that the area touches.
Cost Savings::within(Area area) const {
    area = area.clipped(map_.size().area());
    Cost sum = 0;
    Area{detail::district_of(area.min), detail::district_of(area.max)}.each([&](Cell place) {
        const District& district = districts_[in_districts_.index(place)];
        if (district.total == 0) {
            return;
        }
        const Area whole = detail::district_area({place.x * district_side, place.y * district_side, place.z});
        const Area part = area.clipped(whole);
        if (part == whole) {
            sum += district.total;
            return;
        }
        for (int y = chunk_corner(part.min).y; y <= part.max.y; y += chunk_side) {
            for (int x = chunk_corner(part.min).x; x <= part.max.x; x += chunk_side) {
                sum += district.chunks[chunk_in_district({x, y})].all;
            }
        }
    });
    return sum;
}

Estimate Savings::estimate(Cell from, Cell to, Cost limit) const {
    const Size size = map_.size();
    Area ends = Area::between(from, to);
    int cheapest = map_.cheapest(from.z);
    if (!map_.links().empty()) {
        ends.min.z = size.lowest;
        ends.max.z = size.highest;
        cheapest = normal_cost;
    }
    Cost everywhere = 0;
    for (int level = ends.min.z; level <= ends.max.z; ++level) {
        cheapest = std::min(cheapest, map_.cheapest(level));
        everywhere += by_level_[level - size.lowest];
    }
    Estimate estimate{.bare = {std::max(cheapest, normal_cost), everywhere}, .paved = {cheapest, by_links_}};
    if (everywhere == 0 || limit >= any_cost) {
        return estimate;
    }
    // Links may take a walk anywhere, but it has to get to one first.
    const auto on_foot = static_cast<int>(std::min<Cost>(limit / (Cost{2} * straight_length * cheapest), max_map_side));
    if (by_links_ > 0 && within(ends.grown(on_foot)) == 0) {
        estimate.bare.saving = 0;
        return estimate;
    }
    // The less there is to save, the less a walk can stray, which may leave yet less within its reach.
    const int length = octile(from, to);
    for (int round = 0; round < 2 && estimate.bare.saving > 0; ++round) {
        const int margin = std::min(straying(limit - estimate.paved.over(length), cheapest),
                                    straying(limit - estimate.bare.over(length), normal_cost));
        estimate.bare.saving = within(ends.grown(margin));
    }
    return estimate;
}

std::size_t Savings::bytes() const {
    std::size_t total = districts_.size() * sizeof(District);
    for (const District& district : districts_) {
        total += district.chunks.size() * sizeof(Saving);
    }
    return total;
}

} // namespace croft
