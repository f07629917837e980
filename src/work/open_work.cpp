#include "open_work.hpp"

namespace croft::detail {

namespace {

/// Up to this many open shelves are sooner searched in turn than as one set with closed ones among them.
constexpr std::size_t few_shelves = 16;
/// Up to this many are all asked about their obstacles, to see how many are open.
constexpr std::size_t few_to_ask = 64;

} // namespace

std::span<const Shelf* const> OpenShelves::of(WorkId work, ZoneId zone) {
    Known& known = known_[work.index];
    if (!knows(work, zone)) {
        known.epoch = 0;
        known.shelves.clear();
        for (const Shelf* shelf : boards_[registry_.boards[work.index]].shelves(zone)) {
            if (registry_.is_open(work, *shelf)) {
                known.shelves.push_back(shelf);
            }
        }
        known.zone = zone;
        known.epoch = epoch_;
    }
    return known.shelves;
}

bool OpenShelves::is_open(WorkId work, const Shelf& shelf) const {
    if (knows(work, shelf.zone)) {
        return std::ranges::binary_search(known_[work.index].shelves, shelf.topic, {}, &Shelf::topic);
    }
    return registry_.is_open(work, shelf);
}

void OpenWork::gather(std::span<const WorkId> works, ZoneId zone) {
    works_ = works;
    zone_ = zone;
    left_out_.clear();
    list_shelves();
}

void OpenWork::leave_out(const Shelf& shelf) {
    left_out_.push_back(&shelf);
    list_shelves();
}

void OpenWork::list_shelves() {
    has_rivals_ = false;
    open_.clear();
    work_of_.clear();
    joined_.clear();
    for (const WorkId work : works_) {
        const Board::Rack* rack = boards_[registry_.boards[work.index]].find(zone_);
        if (rack == nullptr) {
            continue;
        }
        has_rivals_ = has_rivals_ || registry_.works[work.index].rival;
        const Board::Many* many = rack->many && rack->many->cells ? rack->many.get() : nullptr;
        const bool is_known = many != nullptr && (many->shelves.size() <= few_to_ask || shelves_.knows(work, zone_));
        if (many == nullptr || (is_known && shelves_.of(work, zone_).size() <= few_shelves)) {
            add_open_shelves(work);
        } else {
            joined_.push_back({work, &*many->cells, many->shelves.size()});
        }
    }
    has_had_joined_ = !joined_.empty();
}

void OpenWork::add_open_shelves(WorkId work) const {
    for (const Shelf* shelf : shelves_.of(work, zone_)) {
        if (!std::ranges::contains(left_out_, shelf)) {
            open_.add(*shelf);
            work_of_.push_back(work);
        }
    }
}

std::pair<WorkId, const Shelf*> OpenWork::shelf_at(Cell cell) const {
    // These are in the right order, and a search has just read them, whereas the cell's postings are not in the cache.
    if (!has_had_joined_) {
        const auto found =
            std::ranges::find_if(open_.all(), [&](const Shelf* shelf) { return shelf->cells.contains(cell); });
        if (found == open_.all().end()) {
            return {};
        }
        return {work_of_[found - open_.all().begin()], *found};
    }
    for (const WorkId work : works_) {
        const Shelf* lowest = nullptr;
        boards_.each_posting(cell, registry_.boards[work.index], [&](const Shelf& shelf) {
            if (shelf.zone == zone_ && (lowest == nullptr || shelf.topic < lowest->topic) &&
                shelves_.is_open(work, shelf) && !std::ranges::contains(left_out_, &shelf)) {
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

std::optional<Cell> OpenWork::nearest_where(Cell from, Distance bound, const std::function<bool(Cell)>& wanted) const {
    for (const Joined& joined : std::exchange(joined_, {})) {
        add_open_shelves(joined.work);
    }
    return open_.nearest(from, bound, wanted);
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
