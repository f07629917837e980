#include <croft/core/text.hpp>
#include <croft/work/board.hpp>

namespace croft {
namespace {

constexpr auto any_cell = [](Cell) { return true; };

} // namespace

Board::Board(const Navigator& navigator, Postings& postings, std::uint32_t number, Offers offers)
    : navigator_(navigator), postings_(postings), number_(number), offers_(std::move(offers)), shelves_(1) {}
const Shelf* Board::shelf(ZoneId zone, Topic topic) const {
    const auto found = slots_.find({zone, topic});
    return found != slots_.end() ? shelf_in(found->second) : nullptr;
}

std::vector<ZoneId> Board::zones() const {
    std::vector<ZoneId> all;
    for (const auto& [key, slot] : slots_) {
        if (all.empty() || all.back() != key.first) {
            all.push_back(key.first);
        }
    }
    return all;
}

std::vector<const Shelf*> Board::shelves_at(Cell cell) const {
    std::vector<const Shelf*> found;
    for (const Slot slot : slots_at(cell)) {
        found.push_back(shelf_in(slot));
    }
    return found;
}

Board::Slot Board::slot_for(ZoneId zone, Topic topic) {
    Slot& slot = slots_[{zone, topic}];
    if (slot == 0) {
        if (unused_.empty()) {
            require(shelves_.size() >> Postings::board_shift == 0, "a board has too many shelves");
            unused_.push_back(number_ << Postings::board_shift | static_cast<Slot>(shelves_.size()));
            shelves_.emplace_back();
        }
        slot = unused_.back();
        unused_.pop_back();
        shelves_[place_of(slot)] = std::make_unique<Shelf>(zone, topic, CellSet(navigator_.map().size()));
    }
    return slot;
}

bool Board::is_stale(Cell cell, std::vector<Topic>& topics) const {
    topics.clear();
    if (navigator_.map().open(cell, offers_.way)) {
        offers_.at(cell, topics);
    }
    const auto before = slots_at(cell);
    if (before.empty() || before.size() != topics.size()) {
        return before.size() != topics.size();
    }
    const ZoneId zone = navigator_.zones().zone(cell, offers_.way);
    return !std::ranges::equal(before, topics, [&](Slot slot, Topic topic) {
        return shelf_in(slot)->zone == zone && shelf_in(slot)->topic == topic;
    });
}
bool Board::refresh(Cell cell) {
    topics_.clear();
    if (navigator_.map().open(cell, offers_.way)) {
        offers_.at(cell, topics_);
    }

    wanted_.clear();
    if (const ZoneId zone = topics_.empty() ? ZoneId{} : navigator_.zones().zone(cell, offers_.way)) {
        for (const Topic topic : topics_) {
            wanted_.push_back(slot_for(zone, topic));
        }
    }
    const auto before = slots_at(cell);
    if (std::ranges::equal(before, wanted_)) {
        return false;
    }
    for (const Slot slot : wanted_) {
        shelf_in(slot)->cells.insert(cell);
    }
    for (const Slot slot : before) {
        auto& shelf = shelves_[place_of(slot)];
        if (!std::ranges::contains(wanted_, slot) && shelf->cells.erase(cell) && shelf->cells.empty()) {
            slots_.erase({shelf->zone, shelf->topic});
            shelf.reset();
            unused_.push_back(slot);
        }
    }
    postings_.set(cell, number_, wanted_);
    return true;
}

bool Board::follow_zones() {
    const Size size = navigator_.map().size();
    bool changed = false;
    for (const ChunkSet& chunks : navigator_.zones().changes(offers_.way).chunks) {
        chunks.each([&](Cell corner) {
            if (!empty() && postings_.any_near(corner)) {
                chunk_area(corner).clipped(size.area()).each([&](Cell cell) {
                    changed = (!slots_at(cell).empty() && refresh(cell)) || changed;
                });
            }
        });
    }
    return changed;
}

void Board::clear() {
    shelves_.resize(1);
    unused_.clear();
    slots_.clear();
}
void Board::audit(std::string_view name, Violations& violations) const {
    std::size_t offered = 0;
    std::vector<Topic> topics;
    navigator_.map().size().area().each([&](Cell cell) {
        topics.clear();
        if (navigator_.map().open(cell, offers_.way)) {
            offers_.at(cell, topics);
        }
        offered += topics.size();
        for (const Topic topic : topics) {
            const Shelf* found = shelf(navigator_.zones().zone(cell, offers_.way), topic);
            if ((found == nullptr || !found->cells.contains(cell)) && violations.size() < max_violations) {
                violations.push_back(concat("the ", name, " board misses ", cell));
            }
        }
    });
    std::size_t shelved = 0;
    for (const auto& [key, slot] : slots_) {
        shelved += shelf_in(slot)->cells.size();
    }
    if (shelved != offered) {
        violations.push_back(concat("the ", name, " board has ", shelved, " offers, but there are ", offered));
    }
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
    for (const Shelf* shelf : all_) {
        for (const Cell quarter : {Cell{0, 0}, Cell{8, 0}, Cell{0, 8}, Cell{8, 8}}) {
            found.add_square(quarter, shelf->cells.square(corner + quarter));
        }
    }
    return found;
}

bool Shelves::contains(Cell cell) const {
    return std::ranges::any_of(all_, [&](const Shelf* shelf) { return shelf->cells.contains(cell); });
}

} // namespace croft
