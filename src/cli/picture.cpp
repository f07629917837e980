#include "picture.hpp"

#include "commands.hpp"
#include "outputs.hpp"

#include <croft/core/random.hpp>

#include <png.h>

#include <cstdio>

namespace croft {
namespace {

constexpr std::array<std::uint32_t, 7> zone_hues{0xf4f1de, 0x56b4e9, 0xe69f00, 0xcc79a7, 0x00c896, 0xf0e442, 0xd55e00};
constexpr std::array<std::uint32_t, 5> path_hues{0xc1121f, 0x0033a0, 0x7b2cbf, 0x00664f, 0xb45309};
constexpr std::uint32_t route_colour = 0x1446ff;
constexpr std::uint32_t flame_colour = 0xff5a14;
constexpr std::uint32_t claim_colour = 0xffd400;

} // namespace

Picture::Picture(const World& world)
    : world_(world), scale_(std::clamp(2048 / std::max(world.size().width, world.size().height), 1, 16)),
      size_{world.size().width * scale_, world.size().height * scale_}, rgb_(size_.cell_count() * 3) {
    world.size().area().each(
        [&](Cell cell) { paint(pixels_of(cell, 0), world.content()[world.map().terrain(cell)].colour); });
}

/// `inset` is in sixteenths of a cell.
Area Picture::pixels_of(Cell cell, int inset) const {
    const Cell corner{cell.x * scale_, cell.y * scale_};
    return Area{corner, corner + Cell{scale_ - 1, scale_ - 1}}.grown(-(inset * scale_ / 16));
}

void Picture::paint(Area pixels, Colour colour, int percent) {
    pixels.clipped(size_.area()).each([&](Cell pixel) {
        for (int channel = 0; channel < 3; ++channel) {
            std::uint8_t& value = rgb_[size_.index(pixel) * 3 + channel];
            value = static_cast<std::uint8_t>(
                (value * (100 - percent) + (colour >> (16 - 8 * channel) & 0xff) * percent) / 100);
        }
    });
}

void Picture::tint_zones() {
    std::map<ZoneId, std::size_t> numbers;
    world_.size().area().each([&](Cell cell) {
        if (const Region* region = world_.navigator().zones().region(cell, Way::colonist)) {
            const std::size_t number =
                numbers.try_emplace(world_.navigator().zones().zone_of(*region), numbers.size()).first->second;
            const Cell first = chunk_corner(cell) + chunk_offset(region->cells.first());
            const int chequer = (cell.x / chunk_side + cell.y / chunk_side) % 2;
            paint(pixels_of(cell, 0), zone_hues[number % zone_hues.size()],
                  50 + 20 * chequer + static_cast<int>(scramble(pack(first)) % 14));
        }
    });
}

void Picture::draw_things() {
    const Things& things = world_.things();
    world_.size().area().each([&](Cell cell) {
        if (!world_.why(cell).empty()) {
            paint(pixels_of(cell, 0), 0xffffff, 25);
        }
    });
    // A form at a time, since a large thing is drawn over cells that come after its own.
    for (const auto& [form, inset] :
         {std::pair{Form::floor, 0}, {Form::site, 3}, {Form::fixture, 2}, {Form::item, 5}, {Form::creature, 4}}) {
        world_.size().area().each([&](Cell cell) {
            if (const ThingId thing = things.at(cell, form); thing && things.cell(thing) == cell) {
                draw_thing(thing, inset);
            }
        });
    }
}

void Picture::draw_thing(ThingId thing, int inset) {
    const Things& things = world_.things();
    const Kind& kind = things.kind(thing);
    const auto pixels = [&, area = things.area(thing)](int by) {
        return Area{pixels_of(area.min, by).min, pixels_of(area.max, by).max};
    };
    if (kind.cover.barrier != Barrier::none) {
        inset = 0;
    }
    // What is another faction's has a rim of that faction's colour.
    if (const FactionId owner = things.owner(thing); !may_use(first_faction, owner) && scale_ >= 4) {
        inset = std::max(inset, 2);
        paint(pixels(inset - 2), world_.content()[owner].colour);
    } else if (kind.form == Form::creature) {
        paint(pixels(inset - 1), 0x101010);
    }
    const bool alight = std::ranges::any_of(world_.details(thing), [&](const Detail& detail) {
        return declared_for(world_.content().presentation().gauges, std::string_view(detail.name)).effect ==
               Presentation::Gauge::Effect::flames;
    });
    paint(pixels(inset), alight ? flame_colour : kind.colour);
}

void Picture::trace(std::span<const Cell> cells, Colour colour) {
    for (std::size_t i = 1; i < cells.size(); ++i) {
        const Cell step = cells[i] - cells[i - 1];
        Cell pen = pixels_of(cells[i - 1], 0).min + Cell{scale_ / 2, scale_ / 2};
        for (int pixel = 0; pixel <= scale_; ++pixel, pen = pen + step) {
            paint({pen - Cell{scale_ / 8, scale_ / 8}, pen}, colour);
        }
    }
}

void Picture::draw_routes() {
    std::vector<Cell> cells;
    for (const ThingId creature : world_.things().creatures()) {
        list_cells(world_.map(), world_.things().cell(creature),
                   world_.crowd().route_of(world_.things().walker(creature)), cells);
        trace(cells, route_colour);
    }
}

void Picture::draw_claims() {
    for (const ThingId creature : world_.things().creatures()) {
        const Job* job = world_.work().job(creature);
        if (job == nullptr) {
            continue;
        }
        for (const Step& step : job->steps_left()) {
            const Area frame = pixels_of(step.place.cell, 0);
            frame.each([&](Cell pixel) {
                if (step.claim.space && !frame.grown(-1 - scale_ / 16).contains(pixel)) {
                    paint(Area::of(pixel), claim_colour);
                }
            });
        }
    }
}

void Picture::draw_path(std::span<const Cell> cells, std::size_t number) {
    const Colour colour = path_hues[scramble(number) % path_hues.size()];
    trace(cells, colour);
    for (const Cell end : {cells.front(), cells.back()}) {
        paint(pixels_of(end, 7).grown(2), colour);
    }
}

void Picture::write(const std::string& path) const {
    protect_saves({&path, 1});
    png_image image{.version = PNG_IMAGE_VERSION,
                    .width = static_cast<png_uint_32>(size_.width),
                    .height = static_cast<png_uint_32>(size_.height),
                    .format = PNG_FORMAT_RGB};
    // Not png_image_write_to_file, which on failure removes whatever has that name, even a device.
    std::FILE* file = std::fopen(path.c_str(), "wb");
    const bool written = file != nullptr && png_image_write_to_stdio(&image, file, 0, rgb_.data(), 0, nullptr) != 0;
    if (file == nullptr || std::fclose(file) != 0 || !written) {
        throw WriteFailure(path, std::generic_category().message(errno));
    }
}

} // namespace croft
