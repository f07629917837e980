#include "thumbnail.hpp"

#include <png.h>

namespace croft {

Thumbnail Thumbnail::of_the_middle(Size window, std::span<const Rgba> whole) {
    constexpr int greatest_step = 4;
    const int step = std::min({window.width / size.width, window.height / size.height, greatest_step});
    Thumbnail picture;
    if (step == 0) {
        return picture;
    }
    const Cell corner{(window.width - step * size.width) / 2, (window.height - step * size.height) / 2};
    size.area().each([&](Cell pixel) {
        Rgba mean;
        float taken = 0;
        Size{step, step}.area().moved(corner + Cell{pixel.x * step, pixel.y * step}).each([&](Cell from) {
            mean = mean.mixed(whole[window.index(from)], 1 / ++taken);
        });
        mean.a = 255;
        picture.pixels[size.index({pixel.x, size.height - 1 - pixel.y})] = mean;
    });
    return picture;
}

std::optional<Thumbnail> Thumbnail::read_for(const std::string& world) {
    png_image image{.version = PNG_IMAGE_VERSION};
    if (png_image_begin_read_from_file(&image, (world + ".png").c_str()) == 0) {
        return std::nullopt;
    }
    if (std::cmp_not_equal(image.width, size.width) || std::cmp_not_equal(image.height, size.height)) {
        png_image_free(&image);
        return std::nullopt;
    }
    image.format = PNG_FORMAT_RGBA;
    Thumbnail picture;
    return png_image_finish_read(&image, nullptr, picture.pixels.data(), 0, nullptr) != 0 ? std::optional(picture)
                                                                                          : std::nullopt;
}

void Thumbnail::write_for(const std::string& world) const {
    png_image image{
        .version = PNG_IMAGE_VERSION, .width = size.width, .height = size.height, .format = PNG_FORMAT_RGBA};
    png_image_write_to_file(&image, (world + ".png").c_str(), 0, pixels.data(), 0, nullptr);
}

} // namespace croft
