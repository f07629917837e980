// Every sprite in one picture. They are drawn from lists of shapes, which docs/content.md describes.
#pragma once

#include <croft/content/content.hpp>

namespace croft {

class Atlas {
public:
    using Slot = std::uint16_t;
    /// In pixels. A sprite goes on into the gutter round it, so that those which tile have no seams.
    static constexpr int slot_side = 128;
    static constexpr int gutter = 8;
    static constexpr int across = 16;
    static constexpr int side = slot_side * across;

    struct Entry {
        Slot slot = 0;
        bool tinted = false; ///< whether it is only a plain shape, to be drawn in the kind's colour
        bool own = false;    ///< whether it came from the kind's `sprite` key
    };

    explicit Atlas(const Content& content);

    Entry of(KindId kind) const { return kinds_[kind.index]; }
    std::optional<Slot> of(TerrainId terrain) const { return terrains_[terrain.index]; }
    std::optional<Slot> find(std::string_view name) const;
    /// Of one that the game's own art has.
    Slot operator[](std::string_view name) const { return find(name).value(); }
    /// A bit for each of the `sides` on which it joins another.
    Slot wall(unsigned joins) const { return static_cast<Slot>(first_wall_ + joins); }
    /// Red, green, blue and alpha.
    std::span<const std::uint8_t> pixels() const { return pixels_; }

private:
    /// None if the atlas is full.
    std::optional<Slot> add(std::span<const Shape> shapes, bool outlined);

    std::vector<std::uint8_t> pixels_;
    Slot next_ = 0;
    Slot first_wall_ = 0;
    std::map<std::string, Slot, std::less<>> by_name_;
    std::vector<Entry> kinds_;
    std::vector<std::optional<Slot>> terrains_;
};

/// The text of game/NAME.toml, as it was when the library was built.
std::string_view game_file(std::string_view name);

} // namespace croft
