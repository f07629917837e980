// The only code that calls OpenGL. A frame is five draw calls: the coarse map, the ground, the sprites, the light, and
// the signs.
#pragma once

#include <croft/ui/painter.hpp>

namespace croft {

class Renderer {
public:
    /// It throws std::runtime_error if the driver will not take the shaders.
    explicit Renderer(const Atlas& art);
    Renderer(const Renderer&) = delete;
    Renderer& operator=(const Renderer&) = delete;
    ~Renderer();

    /// Takes the rows that have changed.
    void update_overview(Overview& coarse, const Painter& painter);
    void draw(const Drawing& drawing, const Camera& camera, Size map, float seconds);

    unsigned atlas_texture() const { return textures_[atlas]; }
    unsigned overview_texture() const { return textures_[overview]; }
    int draw_calls() const { return draw_calls_; }

private:
    enum Texture : std::uint8_t { atlas, overview, ground, light };
    enum class Sheet : std::uint8_t { coarse, soft, light };

    void upload(Texture texture, Size size, const void* pixels);
    void draw_sheet(Texture texture, Point corner, Point size, Sheet sheet);
    void draw_sprites(std::span<const Sprite> sprites);

    std::array<unsigned, 4> textures_{};
    unsigned sheet_program_;
    unsigned sprite_program_;
    unsigned vertices_ = 0;
    unsigned instances_ = 0;
    Size overview_size_;
    int overview_stride_ = 1;
    int draw_calls_ = 0;
    float seconds_ = 0;
    float whiteness_ = 0;
};

/// Fills the window with the colour of what is beyond the map.
void clear_window(int width, int height);

} // namespace croft
