#include <croft/ui/atlas.hpp>

#include <cmath>

namespace croft {
namespace {

constexpr float pixels_a_unit = (Atlas::slot_side - 2 * Atlas::gutter) / 16.F;
constexpr float outline_width = 0.5F;
constexpr std::array<float, 3> outline_colour{36, 28, 26};

float to_segment(float x, float y, float x0, float y0, float x1, float y1) {
    const float along = std::clamp(((x - x0) * (x1 - x0) + (y - y0) * (y1 - y0)) /
                                       std::max((x1 - x0) * (x1 - x0) + (y1 - y0) * (y1 - y0), 1e-6F),
                                   0.F, 1.F);
    const float dx = x - x0 - along * (x1 - x0);
    const float dy = y - y0 - along * (y1 - y0);
    return std::sqrt(dx * dx + dy * dy);
}

/// From a point to a shape's edge; below 0 inside it.
float distance_to(const Shape& shape, float x, float y) {
    const auto& [a, b, c, d, e, f] = shape.numbers;
    switch (shape.figure) {
    case Shape::Figure::disc:
        return to_segment(x, y, a, b, a, b) - c;
    case Shape::Figure::oval:
        return (to_segment((x - a) / std::max(c, 0.01F), (y - b) / std::max(d, 0.01F), 0, 0, 0, 0) - 1) *
               std::min(c, d);
    case Shape::Figure::box: {
        const float across = std::abs(x - (a + c) / 2) - (c - a) / 2 + e;
        const float down = std::abs(y - (b + d) / 2) - (d - b) / 2 + e;
        return to_segment(std::max(across, 0.F), std::max(down, 0.F), 0, 0, 0, 0) +
               std::min(std::max(across, down), 0.F) - e;
    }
    case Shape::Figure::line:
        return to_segment(x, y, a, b, c, d) - e;
    case Shape::Figure::tri:
        break;
    }
    const auto left_of = [&](float x0, float y0, float x1, float y1) {
        return (x1 - x0) * (y - y0) > (y1 - y0) * (x - x0);
    };
    const bool inside = left_of(a, b, c, d) == left_of(c, d, e, f) && left_of(c, d, e, f) == left_of(e, f, a, b);
    return std::min({to_segment(x, y, a, b, c, d), to_segment(x, y, c, d, e, f), to_segment(x, y, e, f, a, b)}) *
           (inside ? -1.F : 1.F);
}

std::vector<Shape> joined_shapes(unsigned joins) {
    std::vector<Shape> shapes;
    for (const auto& [half, colour] : {std::pair{5.6F, 0xc4c4c4U}, {3.4F, 0xffffffU}}) {
        const auto reach = [&](int side) { return (joins >> side & 1) != 0 ? 14 : half; };
        shapes.push_back({Shape::Figure::box, {8 - reach(2), 8 - half, 8 + reach(0), 8 + half, 1}, colour});
        shapes.push_back({Shape::Figure::box, {8 - half, 8 - reach(3), 8 + half, 8 + reach(1), 1}, colour});
    }
    return shapes;
}

std::string_view game_file(std::string_view name) {
    const std::map<std::string_view, std::string_view> files{
#include "game.inc"
    };
    return files.at(name);
}

} // namespace

void Atlas::shade_pixel(std::span<const Shape> shapes, Edge edge, float x, float y, std::span<std::uint8_t, 4> pixel) {
    const auto cover = [](float distance) { return std::clamp(0.5F - distance * pixels_a_unit, 0.F, 1.F); };
    const bool outlined = edge == Edge::outlined;
    std::array<float, 3> colour = outline_colour;
    float nearest = 99;
    for (const Shape& shape : shapes) {
        const float distance = distance_to(shape, x, y);
        // With no outline, what is clear takes the nearest shape's colour, so that edges do not darken when scaled.
        const float share = !outlined && nearest > 0 && distance < nearest ? 1 : cover(distance);
        const float light = outlined ? 1 - 0.12F * std::clamp(1 + distance * 1.6F, 0.F, 1.F) : 1;
        for (int channel = 0; channel < 3; ++channel) {
            colour[channel] +=
                (static_cast<float>(shape.colour >> (16 - 8 * channel) & 0xff) * light - colour[channel]) * share;
        }
        nearest = std::min(nearest, distance);
    }
    std::ranges::transform(colour, pixel.begin(), [](float value) { return static_cast<std::uint8_t>(value); });
    pixel[3] = static_cast<std::uint8_t>(255 * cover(nearest - (outlined ? outline_width : 0)));
}

Atlas::Atlas(const Content& content) : pixels_(std::size_t{4} * side * side) {
    const Value art = or_throw(Value::parse(game_file("parts"), "parts"));
    for (const Value& section : art.members()) {
        for (const Value& sprite : section.members()) {
            parts_[sprite.key()] = draw(Shape::read(sprite), section.key() == "plain" ? Edge::plain : Edge::outlined);
        }
    }
    first_joined_ = next_;
    for (unsigned joins = 0; joins < 16; ++joins) {
        draw(joined_shapes(joins), Edge::outlined);
    }
    const Presentation& presentation = content.presentation();
    for (const auto& [name, mark] : presentation.marks) {
        marks_[name] = {add(mark.sign, Edge::outlined), add(mark.pattern, Edge::plain)};
    }
    for (const auto& [name, action] : presentation.actions) {
        actions_[name] = add(action.sign, Edge::outlined);
    }
    for (const TerrainKind& terrain : content.terrains()) {
        const auto& declared = declared_for(presentation.terrains, terrain.name);
        terrains_.push_back(add(terrain.sprite.empty() ? declared : terrain.sprite, Edge::plain));
    }
    for (const Kind& kind : content.kinds()) {
        kinds_.push_back(add_kind(kind, presentation));
    }
    added_.clear();
}

Atlas::Entry Atlas::add_kind(const Kind& kind, const Presentation& presentation) {
    std::vector<const Presentation::Thing*> looks{&declared_for(presentation.things, kind.name)};
    for (const auto& [key, look] : presentation.things_by_key) {
        if (kind.key(key) != nullptr) {
            looks.push_back(&look);
        }
    }
    const Edge edge = kind.form == Form::floor ? Edge::plain : Edge::outlined;
    std::optional<Slot> slot = add(kind.sprite, edge);
    Entry entry{.own = slot.has_value()};
    for (const Presentation::Thing* look : looks) {
        slot = slot.or_else([&] { return add(look->sprite, edge); });
        entry.young = entry.young.or_else([&] { return add(look->young, edge); });
        if (!entry.own) {
            entry.autumn = entry.autumn.or_else([&] { return add(look->autumn, edge); });
            entry.winter = entry.winter.or_else([&] { return add(look->winter, edge); });
        }
        entry.person = entry.person || (look->person && !entry.own);
        entry.joins = entry.joins || (look->joins && !entry.own);
        entry.flames = entry.flames || look->flames;
        entry.lain_in = entry.lain_in || look->lain_in;
        entry.unseen_in_hand = entry.unseen_in_hand || look->unseen_in_hand;
    }
    if (slot) {
        entry.slot = *slot;
        return entry;
    }
    entry.tinted = true;
    entry.person = entry.person || kind.works;
    entry.joins = entry.joins || kind.cover.barrier == Barrier::wall;
    if (kind.form == Form::floor) {
        entry.slot = part("square");
    } else if (kind.form == Form::fixture) {
        entry.slot = part(kind.is_large() ? "slab" : "block");
    } else {
        entry.slot = part("blob");
    }
    return entry;
}

std::optional<Atlas::Slot> Atlas::add(std::span<const Shape> shapes, Edge edge) {
    if (const auto found = added_.find(shapes.data()); found != added_.end()) {
        return found->second;
    }
    if (shapes.empty() || next_ == across * across) {
        return std::nullopt;
    }
    return added_[shapes.data()] = draw(shapes, edge);
}

Atlas::Slot Atlas::draw(std::span<const Shape> shapes, Edge edge) {
    const Cell corner{next_ % across * slot_side, next_ / across * slot_side};
    Size{slot_side, slot_side}.area().each([&](Cell pixel) {
        shade_pixel(shapes, edge, (static_cast<float>(pixel.x - gutter) + 0.5F) / pixels_a_unit,
                    (static_cast<float>(pixel.y - gutter) + 0.5F) / pixels_a_unit,
                    std::span(pixels_).subspan(4 * Size{side, side}.index(corner + pixel)).first<4>());
    });
    return next_++;
}

} // namespace croft
