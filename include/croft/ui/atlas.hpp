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

    /// How a kind is drawn. The flags are those of `Presentation::Thing`.
    struct Entry {
        Slot slot = 0;
        bool tinted = false; ///< whether it is only a plain shape, to be drawn in the kind's colour
        bool own = false;    ///< whether it came from the kind's `sprite` key
        bool person = false;
        bool joins = false;
        bool flames = false;
        bool lain_in = false;
        bool unseen_in_hand = false;
        std::optional<Slot> young{};
        std::optional<Slot> autumn{};
        std::optional<Slot> winter{};
    };
    struct MarkSlots {
        std::optional<Slot> sign{};
        std::optional<Slot> pattern{};
    };

    explicit Atlas(const Content& content);

    const Entry& of(KindId kind) const { return kinds_[kind.index]; }
    std::optional<Slot> of(TerrainId terrain) const { return terrains_[terrain.index]; }
    MarkSlots of_mark(std::string_view name) const { return declared_for(marks_, name); }
    std::optional<Slot> of_action(std::string_view name) const { return declared_for(actions_, name); }
    /// One of the shapes in game/parts.toml.
    Slot part(const std::string& name) const { return parts_.at(name); }
    /// A barrier, with a bit for each of the `sides` on which it joins another.
    Slot joined(unsigned joins) const { return static_cast<Slot>(first_joined_ + joins); }
    /// Red, green, blue and alpha.
    std::span<const std::uint8_t> pixels() const { return pixels_; }

private:
    enum class Edge : std::uint8_t { plain, outlined };

    /// None if there are no shapes, or the atlas is full.
    std::optional<Slot> add(std::span<const Shape> shapes, Edge edge);
    Slot draw(std::span<const Shape> shapes, Edge edge);
    Entry add_kind(const Kind& kind, const Presentation& presentation);
    static void shade_pixel(std::span<const Shape> shapes, Edge edge, float x, float y,
                            std::span<std::uint8_t, 4> pixel);

    std::vector<std::uint8_t> pixels_;
    Slot next_ = 0;
    Slot first_joined_ = 0;
    std::map<const Shape*, Slot> added_; ///< while it is being made: kinds may share a declared picture
    std::map<std::string, Slot> parts_;
    Presentation::ByName<MarkSlots> marks_;
    Presentation::ByName<std::optional<Slot>> actions_;
    std::vector<Entry> kinds_;
    std::vector<std::optional<Slot>> terrains_;
};

} // namespace croft
