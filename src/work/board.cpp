#include <croft/core/text.hpp>
#include <croft/work/board.hpp>

namespace croft {

Board::Board(const Navigator& navigator, Offers offers)
    : navigator_(navigator), offers_(std::move(offers)), shelves_(1), slot_at_(navigator.map().size()) {}

const Shelf* Board::shelf(ZoneId zone, Topic topic) const {
    const auto found = slots_.find({zone, topic});
    return found != slots_.end() ? shelves_[found->second].get() : nullptr;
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

std::span<const Board::Slot> Board::slots_at(Cell cell) const {
    const Slot& slot = slot_at_[cell];
    return slot == several ? several_at_.at(pack(cell)) : std::span(&slot, slot != 0 ? 1 : 0);
}

std::vector<const Shelf*> Board::shelves_at(Cell cell) const {
    std::vector<const Shelf*> found;
    for (const Slot slot : slots_at(cell)) {
        found.push_back(shelves_[slot].get());
    }
    return found;
}

Board::Slot Board::slot_for(ZoneId zone, Topic topic) {
    Slot& slot = slots_[{zone, topic}];
    if (slot == 0) {
        if (unused_.empty()) {
            unused_.push_back(static_cast<Slot>(shelves_.size()));
            shelves_.emplace_back();
        }
        slot = unused_.back();
        unused_.pop_back();
        shelves_[slot] = std::make_unique<Shelf>(zone, topic, CellSet(navigator_.map().size()));
    }
    return slot;
}

bool Board::touch(Cell cell) {
    bool changed = refresh(cell);
    const bool seen_from_beside = offers_.looks_beside && !navigator_.map().open(cell, offers_.way);
    for (int side = 0; seen_from_beside && side < 4; ++side) {
        changed = (navigator_.map().size().contains(cell + sides[side]) && refresh(cell + sides[side])) || changed;
    }
    return changed;
}

bool Board::refresh(Cell cell) {
    topics_.clear();
    if (navigator_.map().open(cell, offers_.way)) {
        offers_.at(cell, topics_);
    }
    if (topics_.empty() && slot_at_[cell] == 0) {
        return false;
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
        shelves_[slot]->cells.insert(cell);
    }
    for (const Slot slot : before) {
        auto& shelf = shelves_[slot];
        if (!std::ranges::contains(wanted_, slot) && shelf->cells.erase(cell) && shelf->cells.empty()) {
            slots_.erase({shelf->zone, shelf->topic});
            shelf.reset();
            unused_.push_back(slot);
        }
    }
    if (wanted_.size() > 1) {
        several_at_[pack(cell)] = wanted_;
        slot_at_.edit(cell) = several;
    } else if (std::exchange(slot_at_.edit(cell), wanted_.empty() ? 0 : wanted_[0]) == several) {
        several_at_.erase(pack(cell));
    }
    return true;
}

bool Board::follow_zones() {
    const Size size = navigator_.map().size();
    bool changed = false;
    for (const int chunk : navigator_.zones().changes(offers_.way).chunks) {
        if (const Cell corner = size.corner_of(chunk); slot_at_.used_near(corner)) {
            chunk_area(corner).clipped(size.area()).each([&](Cell cell) {
                changed = (slot_at_[cell] != 0 && refresh(cell)) || changed;
            });
        }
    }
    return changed;
}

void Board::rebuild() {
    shelves_.resize(1);
    unused_.clear();
    slots_.clear();
    several_at_.clear();
    slot_at_ = CellGrid<Slot>(navigator_.map().size());
    if (!dormant()) {
        navigator_.map().size().area().each([&](Cell cell) { refresh(cell); });
    }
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
        shelved += shelves_[slot]->cells.size();
    }
    if (shelved != offered) {
        violations.push_back(concat("the ", name, " board has ", shelved, " offers, but there are ", offered));
    }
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

bool Shelves::contains(Cell cell) const {
    return std::ranges::any_of(all_, [&](const Shelf* shelf) { return shelf->cells.contains(cell); });
}

} // namespace croft
