// The cells under large things. The spatial index has such a thing at its top left cell only, and this has the rest.
#pragma once

#include <croft/content/content.hpp>
#include <croft/core/cell_grid.hpp>
#include <croft/things/pool.hpp>

namespace croft::detail {

/// As it stands, after turning. A thing of one cell that is not turned needs none.
struct Footprint {
    std::uint8_t width = 1;
    std::uint8_t height = 1;
    std::uint8_t turn = 0;

    friend bool operator==(Footprint, Footprint) = default;

    bool is_large() const { return width > 1 || height > 1; }
    Area at(Cell corner) const { return {corner, corner + Cell{width - 1, height - 1}}; }

    void fields(auto& visit) {
        visit("width", width);
        visit("height", height);
        visit("turn", turn);
    }
};

class Footprints {
public:
    static constexpr std::array forms{Form::fixture, Form::floor, Form::site};

    explicit Footprints(Size size) : size_(size), covering_(size) {}

    bool any_large() const { return large_.load(std::memory_order_relaxed) > 0; }
    Footprint of(ThingId thing) const {
        const Footprint* found = footprints_.find(thing);
        return found != nullptr ? *found : Footprint{};
    }
    /// The large thing of a form that is on a cell, or none.
    ThingId at(Cell cell, Form form) const {
        return any_large() && form >= Form::fixture ? covering_[cell][layer(form)] : ThingId{};
    }

    void add(ThingId thing, Form form, Cell corner, Footprint footprint) {
        if (footprint != Footprint{}) {
            footprints_[thing] = footprint;
            cover(thing, form, corner, footprint);
        }
    }
    void remove(ThingId thing, Form form, Cell corner) {
        if (const Footprint footprint = of(thing); footprint.is_large()) {
            footprint.at(corner).each([&](Cell cell) { covering_.edit(cell)[layer(form)] = {}; });
            --large_;
        }
        footprints_.erase(thing);
    }

    Pool<Footprint>& saved() { return footprints_; }
    /// After loading. `place_of` gives a thing's form and top left cell.
    void rebuild(const std::function<std::pair<Form, Cell>(ThingId)>& place_of) {
        covering_ = CellGrid<Layers>(size_);
        large_ = 0;
        footprints_.each([&](ThingId thing, Footprint footprint) {
            const auto [form, corner] = place_of(thing);
            require(form >= Form::fixture && footprint.turn < 4 && std::min(footprint.width, footprint.height) > 0 &&
                        std::max(footprint.width, footprint.height) <= max_thing_side &&
                        size_.contains(footprint.at(corner).max),
                    "a thing's footprint makes no sense");
            cover(thing, form, corner, footprint);
        });
    }

private:
    using Layers = std::array<ThingId, forms.size()>;

    static std::size_t layer(Form form) { return std::to_underlying(form) - std::to_underlying(Form::fixture); }

    void cover(ThingId thing, Form form, Cell corner, Footprint footprint) {
        if (footprint.is_large()) {
            footprint.at(corner).each([&](Cell cell) {
                require(!std::exchange(covering_.edit(cell)[layer(form)], thing), "two large things overlap");
            });
            ++large_;
        }
    }

    Size size_;
    Pool<Footprint> footprints_;
    CellGrid<Layers> covering_;
    /// What other lanes do to it cannot take it to zero while there is one within reach, so it changes no answer.
    std::atomic<std::size_t> large_ = 0;
};

} // namespace croft::detail
