// The cells that have been touched, and who is to hear of each.
//
// Each board and reaction listens on one bit of a mask. Past the 64th they share bits, and so hear of some touches that
// do not concern them, which does no harm. Touches are kept by band of rows, so that threads can take a band each.
#pragma once

#include <croft/work/interest.hpp>

namespace croft::detail {

using Listeners = std::uint64_t;
inline constexpr Listeners all_listeners = ~Listeners{0};

/// A band is one row of chunks.
constexpr std::size_t band_of(Cell cell) {
    return static_cast<std::size_t>(cell.y) >> chunk_shift;
}
constexpr std::size_t bands_in(Size size) {
    return band_of({0, size.height - 1}) + 1;
}

struct Touch {
    Cell cell;
    Listeners listeners = 0;
};

/// Who listens to what.
class Subscriptions {
public:
    explicit Subscriptions(const Content& content) : content_(content), by_kind_(content.kinds().size()) {}

    /// Gives a new listener's bit. Without an interest, it hears of every change and claim.
    Listeners add(const std::optional<Interest>& interest);
    void widen(Listeners listener, const std::optional<Interest>& interest);

    Listeners of_everything() const { return of_everything_; }
    Listeners of_change(KindId kind) const { return by_kind_[kind.index] | of_everything_; }
    /// `kind` is that of a claimed thing, or none if that is not known.
    Listeners of_claim(SpaceId space, KindId kind) const {
        const Listeners of_space = of_everything_ | (space.index < by_space_.size() ? by_space_[space.index] : 0);
        if (space != thing_space) {
            return of_space;
        }
        return kind ? of_space | by_kind_[kind.index] : all_listeners;
    }

private:
    const Content& content_;
    std::size_t count_ = 0;
    Listeners of_everything_ = 0;
    std::vector<Listeners> by_kind_;
    std::vector<Listeners> by_space_;
};

class Touches final : public Lanes::Client {
public:
    explicit Touches(Size size) : bands_(bands_in(size)), lanes_(size) {}

    /// It may be called from a lane, about any cell.
    void add(Cell cell, Listeners listeners) {
        if (!Lanes::reaches(cell)) [[unlikely]] {
            lanes_.here().far.push_back({cell, listeners});
            return;
        }
        std::vector<Touch>& band = bands_[band_of(cell)].touches;
        if (band.empty()) {
            (Lanes::is_in_lane() ? lanes_.here().busy : busy_).push_back(static_cast<std::uint32_t>(band_of(cell)));
        } else if (band.back().cell == cell) {
            band.back().listeners |= listeners;
            return;
        }
        band.push_back({cell, listeners});
    }

    bool empty() const { return busy_.empty(); }
    /// The bands that have any.
    std::span<const std::uint32_t> busy() const { return busy_; }
    std::span<const Touch> in(std::size_t band) const { return bands_[band].touches; }
    /// Calls `use(band, touches)` for each busy band, from the top. It may swap them for another vector.
    void take(auto&& use) {
        std::ranges::sort(busy_);
        for (const std::uint32_t band : busy_) {
            use(band, bands_[band].touches);
            bands_[band].touches.clear();
        }
        busy_.clear();
    }
    void clear();

    void close_lanes(Threads& threads) override;

private:
    static_assert(Lanes::rows % (2 * chunk_side) == 0, "lanes that run together must reach no band in common");

    struct alignas(64) Band {
        std::vector<Touch> touches;
    };
    struct Lane {
        std::vector<std::uint32_t> busy; ///< the bands that it was the first to touch
        std::vector<Touch> far;          ///< of cells out of its reach
    };

    std::vector<Band> bands_;
    std::vector<std::uint32_t> busy_;
    ByLane<Lane> lanes_;
};

/// Leaves one touch for each cell of a band, with all its listeners. `table` is working memory.
void merge_by_cell(std::vector<Touch>& touches, std::vector<std::uint32_t>& table);

} // namespace croft::detail
