#include "touches.hpp"

#include <bit>

namespace croft::detail {

Listeners Subscriptions::add(const std::optional<Interest>& interest) {
    const Listeners listener = Listeners{1} << count_++ % std::numeric_limits<Listeners>::digits;
    widen(listener, interest);
    return listener;
}

void Subscriptions::widen(Listeners listener, const std::optional<Interest>& interest) {
    if (!interest) {
        of_everything_ |= listener;
        return;
    }
    interest->kinds.each(content_, [&](KindId kind) { by_kind_[kind.index] |= listener; });
    for (const SpaceId space : interest->spaces) {
        require(static_cast<bool>(space), "a space must be added before an interest names it");
        by_space_.resize(std::max<std::size_t>(by_space_.size(), space.index + 1));
        by_space_[space.index] |= listener;
    }
}

void Touches::clear() {
    for (Band& band : bands_) {
        band.touches.clear();
    }
    busy_.clear();
    lanes_.each([](Lane& lane) { lane = {}; });
}

void Touches::close_lanes(Threads& /*threads*/) {
    lanes_.each([&](Lane& lane) {
        busy_.append_range(lane.busy);
        lane.busy.clear();
        for (const Touch& touch : lane.far) {
            add(touch.cell, touch.listeners);
        }
        lane.far.clear();
    });
}

void merge_by_cell(std::vector<Touch>& touches, std::vector<std::uint32_t>& table) {
    if (touches.size() < 2) {
        return;
    }
    // A hash table of places in `touches`, each plus one. It is under half full.
    const auto bits = static_cast<int>(std::bit_width(2 * touches.size()));
    table.assign(std::size_t{1} << bits, 0);
    std::uint32_t kept = 0;
    for (const Touch touch : touches) {
        std::size_t slot = pack(touch.cell) * 0x9e3779b97f4a7c15U >> (64 - bits);
        while (table[slot] != 0 && touches[table[slot] - 1].cell != touch.cell) {
            slot = (slot + 1) & (table.size() - 1);
        }
        if (table[slot] != 0) {
            touches[table[slot] - 1].listeners |= touch.listeners;
        } else {
            touches[kept] = touch;
            table[slot] = ++kept;
        }
    }
    touches.resize(kept);
}

} // namespace croft::detail
