#include <croft/work/board.hpp>

namespace croft {
namespace {

constexpr auto any_cell = [](Cell) { return true; };
/// A zone's cells are gathered in one set from this many shelves, until a third as many are left.
constexpr std::size_t many_shelves = 24;

} // namespace

std::span<const Shelf* const> Board::shelves(ZoneId zone, Topic first, Topic last) const {
    const auto all = shelves(zone);
    return {std::ranges::lower_bound(all, first, {}, &Shelf::topic),
            std::ranges::upper_bound(all, last, {}, &Shelf::topic)};
}

std::vector<ZoneId> Board::zones() const {
    std::vector<ZoneId> all;
    for (const Shelf& shelf : shelves_) {
        if (shelf.zone && shelves(shelf.zone).front() == &shelf) {
            all.push_back(shelf.zone);
        }
    }
    return all;
}

Board::Rack& Board::rack_of(ZoneId zone) {
    const std::size_t page = zone.index / racks_in_a_page;
    racks_.resize(std::max(racks_.size(), page + 1));
    if (!racks_[page]) {
        racks_[page] = std::make_unique<Page>();
    }
    return (*racks_[page])[zone.index % racks_in_a_page];
}

const Shelf& Board::add_shelf(ZoneId zone, Topic topic) {
    if (unused_.empty()) {
        unused_.push_back(&shelves_.emplace_back(ZoneId{}, 0, CellSet(size_)));
    }
    Shelf& added = *unused_.back();
    unused_.pop_back();
    added.zone = zone;
    added.topic = topic;

    Rack& rack = rack_of(zone);
    if (rack.only == nullptr && !rack.many) {
        rack.only = &added;
        return added;
    }
    if (!rack.many) {
        rack.many = std::make_unique<Many>();
        rack.many->shelves.push_back(std::exchange(rack.only, nullptr));
    }
    auto& [shelves, cells] = *rack.many;
    shelves.insert(std::ranges::lower_bound(shelves, topic, {}, &Shelf::topic), &added);
    if (joins_shelves_ && !cells && shelves.size() >= many_shelves) {
        CellSet& all = cells.emplace(size_);
        for (const Shelf* shelf : shelves) {
            shelf->cells.each([&](Cell cell) { all.insert(cell); });
        }
    }
    return added;
}

void Board::remove_shelf(const Shelf& shelf) {
    Rack& rack = rack_of(shelf.zone);
    rack.only = nullptr;
    if (rack.many) {
        auto& [shelves, cells] = *rack.many;
        shelves.erase(std::ranges::lower_bound(shelves, shelf.topic, {}, &Shelf::topic));
        if (shelves.empty()) {
            rack.many.reset();
        } else if (shelves.size() < many_shelves / 3) {
            cells.reset();
        }
    }
    // Every shelf is this board's own. Only the pointers that it gives out are to const.
    Shelf& own = const_cast<Shelf&>(shelf);
    own.zone = {};
    unused_.push_back(&own);
}

void Board::add(ZoneId zone, Topic topic, Cell cell) {
    const Shelf* found = shelf(zone, topic);
    Shelf& own = const_cast<Shelf&>(found != nullptr ? *found : add_shelf(zone, topic));
    own.cells.insert(cell);
    if (const auto& many = find(zone)->many; many && many->cells) {
        many->cells->insert(cell);
    }
}

void Board::remove(ZoneId zone, Topic topic, Cell cell) {
    const Shelf* found = shelf(zone, topic);
    if (found == nullptr || !const_cast<Shelf*>(found)->cells.erase(cell)) {
        return;
    }
    if (const auto& many = find(zone)->many; many && many->cells) {
        many->cells->erase(cell);
    }
    if (found->cells.empty()) {
        remove_shelf(*found);
    }
}

ChunkMask in_chunk_at(const CellSet& cells, Cell corner) {
    ChunkMask found;
    for (const Cell quarter : {Cell{0, 0}, Cell{8, 0}, Cell{0, 8}, Cell{8, 8}}) {
        found.add_square(quarter, cells.square(corner + quarter));
    }
    return found;
}

std::optional<Cell> Shelves::nearest(Cell from) const {
    return nearest(from, any_distance, any_cell);
}

Cell Shelves::nearest_given(Cell from, Cell known) const {
    return nearest(from, octile(from, known), any_cell).value_or(known);
}

std::size_t Shelves::size() const {
    std::size_t total = 0;
    for (const Shelf* shelf : all_) {
        total += shelf->cells.size();
    }
    return total;
}

std::vector<Cell> Shelves::cells(std::size_t most) const {
    std::vector<Cell> found;
    for (const Shelf* shelf : all_) {
        found.append_range(shelf->cells.cells(most - found.size()));
    }
    return found;
}

ChunkMask Shelves::in_chunk_at(Cell corner) const {
    ChunkMask found;
    if (joined_ != nullptr) {
        croft::in_chunk_at(*joined_, corner).each([&](int place) {
            if (!is_left_out(corner + chunk_offset(place))) {
                found.add(place);
            }
        });
        return found;
    }
    for (const Shelf* shelf : all_) {
        found = found | croft::in_chunk_at(shelf->cells, corner);
    }
    return found;
}

bool Shelves::is_left_out(Cell cell) const {
    return std::ranges::any_of(left_out_, [&](const Shelf* shelf) { return shelf->cells.contains(cell); });
}

bool Shelves::contains(Cell cell) const {
    if (joined_ != nullptr) {
        return joined_->contains(cell) && !is_left_out(cell);
    }
    return std::ranges::any_of(all_, [&](const Shelf* shelf) { return shelf->cells.contains(cell); });
}

} // namespace croft
