// The small picture that is kept beside a saved world.
#pragma once

#include <croft/ui/painter.hpp>

namespace croft {

struct Thumbnail {
    static constexpr Size size{192, 108};

    std::vector<Rgba> pixels = std::vector<Rgba>(size.cell_count());

    /// Of what has been drawn in this frame so far.
    static Thumbnail of_the_window();
    /// `whole` has its rows from the bottom.
    static Thumbnail of_the_middle(Size window, std::span<const Rgba> whole);
    /// None if the world has none.
    static std::optional<Thumbnail> read_for(const std::string& world);
    /// A failure loses only the picture, and is not reported.
    void write_for(const std::string& world) const;
};

class ShownThumbnail {
public:
    explicit ShownThumbnail(const Thumbnail& picture);
    ShownThumbnail(const ShownThumbnail&) = delete;
    ShownThumbnail& operator=(const ShownThumbnail&) = delete;
    ~ShownThumbnail();

    unsigned texture() const { return texture_; }

private:
    unsigned texture_ = 0;
};

} // namespace croft
