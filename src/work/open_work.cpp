#include "open_work.hpp"

namespace croft::detail {

void OpenWork::gather(std::span<const WorkId> works, ZoneId zone) {
    works_ = works;
    zone_ = zone;
    open_.clear();
    joined_.clear();
    for (const WorkId work : works) {
        const Board::Rack* rack = boards_[registry_.boards[work.index]].find(zone);
        if (rack != nullptr && rack->many && rack->many->cells) {
            joined_.push_back({work, &*rack->many->cells, rack->many->shelves.size()});
        } else if (rack != nullptr) {
            add_open_shelves(work);
        }
    }
}

void OpenWork::add_open_shelves(WorkId work) const {
    for (const Shelf* shelf : boards_[registry_.boards[work.index]].shelves(zone_)) {
        if (registry_.is_open(work, *shelf)) {
            open_.add(*shelf);
        }
    }
}

std::pair<WorkId, const Shelf*> OpenWork::shelf_at(Cell cell) const {
    for (const WorkId work : works_) {
        const Shelf* lowest = nullptr;
        boards_.each_posting(cell, [&](BoardId board, const Shelf& shelf) {
            if (board == registry_.boards[work.index] && shelf.zone == zone_ &&
                (lowest == nullptr || shelf.topic < lowest->topic) && registry_.is_open(work, shelf)) {
                lowest = &shelf;
            }
        });
        if (lowest != nullptr) {
            return {work, lowest};
        }
    }
    return {};
}

std::optional<Cell> OpenWork::nearest(Cell from, Distance bound) const {
    std::optional<Cell> best;
    const auto consider = [&](std::optional<Cell> found) {
        if (found && (!best || octile(from, *found) < bound || *found < *best)) {
            best = found;
            bound = octile(from, *found);
        }
    };
    for (auto joined = joined_.begin(); joined != joined_.end();) {
        // Once the tries are spent, any cell will do, as that ends the search soonest.
        const auto found = joined->cells->nearest<Walk>(from, bound, [&](Cell cell) {
            if (joined->tries_left == 0 || contains(cell)) {
                return true;
            }
            --joined->tries_left;
            return joined->tries_left == 0;
        });
        if (joined->tries_left > 0) {
            consider(found);
            ++joined;
        } else {
            add_open_shelves(joined->work);
            joined = joined_.erase(joined);
        }
    }
    consider(open_.nearest(from, bound, [](Cell) { return true; }));
    return best;
}

ChunkMask OpenWork::in_chunk_at(Cell corner) const {
    ChunkMask found = open_.in_chunk_at(corner);
    for (const Joined& joined : joined_) {
        croft::in_chunk_at(*joined.cells, corner).each([&](int place) {
            if (contains(corner + chunk_offset(place))) {
                found.add(place);
            }
        });
    }
    return found;
}

} // namespace croft::detail
