#include <croft/ui/painter.hpp>

namespace croft {

Rgba Rgba::of(std::uint32_t rgb, float alpha) {
    return {static_cast<std::uint8_t>(rgb >> 16), static_cast<std::uint8_t>(rgb >> 8), static_cast<std::uint8_t>(rgb),
            static_cast<std::uint8_t>(255 * alpha)};
}

Rgba Rgba::hue(int number, float alpha) {
    // After Okabe and Ito's palette for the colour-blind.
    constexpr std::array<std::uint32_t, 7> hues{0xf4f1de, 0x56b4e9, 0xe69f00, 0xcc79a7, 0x0072b2, 0xf0e442, 0xd55e00};
    const auto place = static_cast<unsigned>(number);
    return of(hues[place % hues.size()], alpha)
        .mixed(of(0, alpha), static_cast<float>(place / hues.size() % 4) * 0.17F);
}

Rgba Rgba::mixed(Rgba other, float share) const {
    const auto mix = [part = std::clamp(share, 0.F, 1.F)](float from, float to) {
        return static_cast<std::uint8_t>(from + (to - from) * part);
    };
    return {mix(r, other.r), mix(g, other.g), mix(b, other.b), mix(a, other.a)};
}

Sprite Painter::rectangle(Area area, Rgba colour) const {
    return {Point::of(area), Point::extent_of(area), 0, static_cast<float>(parts_.square), colour};
}

void Painter::fill(Area area, Rgba colour) {
    drawing_.signs.push_back(rectangle(area, colour));
}

void Painter::line(Point from, Point to, float width, Rgba colour) {
    const Point along = to - from;
    drawing_.signs.push_back({(from + to) * 0.5F,
                              {std::hypot(along.x, along.y) + width, width},
                              std::atan2(along.y, along.x),
                              static_cast<float>(parts_.square),
                              colour});
}

void Painter::frame(Point centre, Point size, float width, Rgba colour) {
    const Point half = size * 0.5F;
    const std::array corners{centre - half, centre + Point{half.x, -half.y}, centre + half,
                             centre + Point{-half.x, half.y}};
    for (std::size_t i = 0; i < corners.size(); ++i) {
        line(corners[i], corners[(i + 1) % corners.size()], width, colour);
    }
}

void Painter::frame(Area area, float width, Rgba colour) {
    frame(Point::of(area), Point::extent_of(area), width, colour);
}

void Painter::ghost(KindId kind, Footprint footprint, Rgba colour) {
    Sprite& sprite = drawing_.signs.emplace_back(stretched(kind, footprint, colour));
    sprite.size = sprite.size - Point{0.1F, 0.1F};
}

void Painter::draw(const Sketch& sketch, const Camera& camera) {
    const Area visible = camera.visible();
    for (const Sketch::Mark& tint : sketch.tints) {
        if (visible.contains(tint.from)) {
            fill(Area::of(tint.from), Rgba::hue(tint.hue, static_cast<float>(tint.strength) / 255));
        }
    }
    for (const Sketch::Mark& box : sketch.boxes) {
        if (visible.contains(box.from)) {
            frame(Point::of(box.from), {0.9F, 0.9F}, 1.5F / camera.zoom, Rgba::hue(box.hue, 0.9F));
        }
    }
    for (const Sketch::Mark& each : sketch.lines) {
        line(Point::of(each.from), Point::of(each.to), 2 / camera.zoom, Rgba::hue(each.hue, 0.75F));
    }
}

} // namespace croft
