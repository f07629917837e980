#include <croft/work/postings.hpp>

namespace croft {

void Postings::set(Cell cell, Slot board, std::span<const Slot> slots) {
    const std::uint32_t before = list_at_[cell];
    const std::span<const Slot> all = lists_[before].slots;
    const std::span<const Slot> own = at(cell, board);
    wanted_.assign(all.begin(), all.begin() + (own.data() - all.data()));
    wanted_.append_range(slots);
    wanted_.append_range(all.subspan(own.data() + own.size() - all.data()));

    const auto [entry, fresh] = numbers_.try_emplace(wanted_);
    if (fresh) {
        if (unused_.empty()) {
            unused_.push_back(static_cast<std::uint32_t>(lists_.size()));
            lists_.emplace_back();
        }
        entry->second = unused_.back();
        unused_.pop_back();
        lists_[entry->second].slots = wanted_;
    }
    list_at_.edit(cell) = entry->second;
    ++lists_[entry->second].cells;
    if (--lists_[before].cells == 0 && before != 0) {
        numbers_.erase(lists_[before].slots);
        unused_.push_back(before);
    }
}

} // namespace croft
