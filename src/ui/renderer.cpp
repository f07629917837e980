#include "renderer.hpp"

#include "thumbnail.hpp"

#include <epoxy/gl.h>

#include <stdexcept>

namespace croft {
namespace {

constexpr const char* shared_glsl = R"(#version 330 core
uniform vec4 view; // the camera's centre, and cells to half the screen
vec4 on_screen(vec2 place) { return vec4((place - view.xy) / view.zw * vec2(1, -1), 0, 1); }
)";

constexpr const char* sheet_vertex = R"(
uniform vec4 sheet;
out vec2 place;
void main() {
    place = sheet.xy + sheet.zw * vec2(gl_VertexID & 1, gl_VertexID >> 1);
    gl_Position = on_screen(place);
})";

constexpr const char* sheet_fragment = R"(
uniform sampler2D cells;
uniform vec4 sheet;
uniform vec4 ambient;
uniform vec3 ambience; // seconds, whiteness, and which sheet this is
in vec2 place;
out vec4 colour;
float speck(vec2 p) {
    uvec2 q = uvec2(ivec2(p) + 64) * uvec2(1597334673u, 3812015801u);
    return float((q.x ^ q.y) * 1597334673u >> 16) / 65535.0;
}
float noise(vec2 p) {
    vec2 low = floor(p), part = smoothstep(0.0, 1.0, p - low);
    return mix(mix(speck(low), speck(low + vec2(1, 0)), part.x), mix(speck(low + vec2(0, 1)), speck(low + 1.0), part.x), part.y);
}
void main() {
    if (ambience.z != 1.0) {
        colour = texture(cells, (place - sheet.xy) / sheet.zw);
        colour.rgb = ambience.z == 0.0 ? mix(colour.rgb, vec3(0.9, 0.93, 0.97), 0.35 * ambience.y) * ambient.rgb : colour.rgb;
        return;
    }
    // The edges between cells wander, and are blended over a short way.
    float fine = noise(place * 2.7), broad = noise(place * 0.45);
    vec2 at = place - sheet.xy + 0.3 * vec2(fine - 0.5, noise(place.yx * 2.3) - 0.5) - 0.5;
    vec4 ground = texture(cells, (floor(at) + smoothstep(0.32, 0.68, fract(at)) + 0.5) / sheet.zw);
    float liquid = clamp((1.0 - ground.a) * 4.7, 0.0, 1.0);
    float ripple = smoothstep(0.75, 1.0, sin(place.y * 7.0 + fine * 5.0 + ambience.x * 1.3)) * broad;
    vec3 land = ground.rgb * (0.9 + 0.13 * broad + 0.06 * fine);
    colour = vec4(mix(land, ground.rgb + 0.09 * ripple, liquid), step(0.75, ground.a));
})";

constexpr const char* sprite_vertex = R"(
layout(location = 0) in vec4 box;
layout(location = 1) in vec2 turn_and_slot;
layout(location = 2) in vec4 given_tint;
uniform vec3 layout_of_atlas; // slots across, and a gutter's and a sprite's share of one
out vec2 texel;
out vec4 tint;
void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1), out_by = (corner - 0.5) * box.zw;
    float s = sin(turn_and_slot.x), c = cos(turn_and_slot.x), row = floor((turn_and_slot.y + 0.5) / layout_of_atlas.x);
    gl_Position = on_screen(box.xy + vec2(c * out_by.x - s * out_by.y, s * out_by.x + c * out_by.y));
    texel = (vec2(turn_and_slot.y - row * layout_of_atlas.x, row) + layout_of_atlas.y + corner * layout_of_atlas.z) / layout_of_atlas.x;
    tint = given_tint;
})";

constexpr const char* sprite_fragment = R"(
uniform sampler2D atlas;
in vec2 texel;
in vec4 tint;
out vec4 colour;
void main() { colour = texture(atlas, texel) * tint; })";

GLuint link_program(const char* vertex, const char* fragment) {
    const GLuint program = glCreateProgram();
    std::array<char, 2000> log{};
    for (const auto& [type, body] : {std::pair{GL_VERTEX_SHADER, vertex}, {GL_FRAGMENT_SHADER, fragment}}) {
        const GLuint shader = glCreateShader(type);
        const std::array parts{shared_glsl, body};
        glShaderSource(shader, parts.size(), parts.data(), nullptr);
        glCompileShader(shader);
        if (log[0] == 0) {
            glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
        }
        glAttachShader(program, shader);
        glDeleteShader(shader);
    }
    glLinkProgram(program);
    GLint linked = 0;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked == 0) {
        throw std::runtime_error(concat("the graphics driver refused a shader: ", log.data()));
    }
    return program;
}

} // namespace

void clear_window(int width, int height) {
    glViewport(0, 0, width, height);
    glClearColor(0.085F, 0.1F, 0.09F, 1);
    glClear(GL_COLOR_BUFFER_BIT);
}

Thumbnail Thumbnail::of_the_window() {
    std::array<GLint, 4> viewport{};
    glGetIntegerv(GL_VIEWPORT, viewport.data());
    const Size window{viewport[2], viewport[3]};
    std::vector<Rgba> whole(window.cell_count());
    glReadPixels(0, 0, window.width, window.height, GL_RGBA, GL_UNSIGNED_BYTE, whole.data());
    return of_the_middle(window, whole);
}

ShownThumbnail::ShownThumbnail(const Thumbnail& picture) {
    glGenTextures(1, &texture_);
    glBindTexture(GL_TEXTURE_2D, texture_);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, Thumbnail::size.width, Thumbnail::size.height, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, picture.pixels.data());
}

ShownThumbnail::~ShownThumbnail() {
    glDeleteTextures(1, &texture_);
}

Renderer::Renderer(const Atlas& art)
    : sheet_program_(link_program(sheet_vertex, sheet_fragment)),
      sprite_program_(link_program(sprite_vertex, sprite_fragment)) {
    glGenTextures(static_cast<GLsizei>(textures_.size()), textures_.data());
    for (const GLuint texture : textures_) {
        glBindTexture(GL_TEXTURE_2D, texture);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER,
                        texture == textures_[atlas] ? GL_LINEAR_MIPMAP_LINEAR : GL_LINEAR);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 4);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    }
    upload(atlas, {Atlas::side, Atlas::side}, art.pixels().data());
    glGenerateMipmap(GL_TEXTURE_2D);
    glGenVertexArrays(1, &vertices_);
    glGenBuffers(1, &instances_);
    glBindVertexArray(vertices_);
    glBindBuffer(GL_ARRAY_BUFFER, instances_);
    glBufferData(GL_ARRAY_BUFFER, sizeof(Sprite), nullptr, GL_STREAM_DRAW);
    const auto attribute = [](GLuint place, GLint count, GLenum type, std::size_t offset) {
        glEnableVertexAttribArray(place);
        glVertexAttribPointer(place, count, type, type != GL_FLOAT ? GL_TRUE : GL_FALSE, sizeof(Sprite),
                              std::bit_cast<const void*>(offset));
        glVertexAttribDivisor(place, 1);
    };
    attribute(0, 4, GL_FLOAT, offsetof(Sprite, centre));
    attribute(1, 2, GL_FLOAT, offsetof(Sprite, angle));
    attribute(2, 4, GL_UNSIGNED_BYTE, offsetof(Sprite, tint));
}

Renderer::~Renderer() {
    glDeleteTextures(static_cast<GLsizei>(textures_.size()), textures_.data());
    glDeleteProgram(sheet_program_);
    glDeleteProgram(sprite_program_);
    glDeleteBuffers(1, &instances_);
    glDeleteVertexArrays(1, &vertices_);
}

void Renderer::upload(Texture texture, Size size, const void* pixels) {
    glBindTexture(GL_TEXTURE_2D, textures_[texture]);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, size.width, size.height, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
}

void Renderer::update_overview(Overview& coarse, const Painter& painter) {
    overview_stride_ = coarse.stride;
    if (std::exchange(overview_size_, coarse.size) != coarse.size) {
        upload(overview, coarse.size, nullptr);
    }
    glBindTexture(GL_TEXTURE_2D, textures_[overview]);
    std::vector<Rgba> row;
    for (int y = 0; y < coarse.size.height; ++y) {
        if (coarse.fresh_rows[y]) {
            coarse.fresh_rows[y] = false;
            row.clear();
            for (const std::uint16_t pixel :
                 std::span(coarse.pixels).subspan(coarse.size.index({0, y}), coarse.size.width)) {
                row.push_back(painter.colour_of_pixel(pixel));
            }
            glTexSubImage2D(GL_TEXTURE_2D, 0, 0, y, coarse.size.width, 1, GL_RGBA, GL_UNSIGNED_BYTE, row.data());
        }
    }
}

void Renderer::draw(const Drawing& drawing, const Camera& camera, Size map, float seconds) {
    draw_calls_ = 0;
    glBindVertexArray(vertices_);
    glActiveTexture(GL_TEXTURE0);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    for (const GLuint program : {sprite_program_, sheet_program_}) {
        glUseProgram(program);
        glUniform4f(glGetUniformLocation(program, "view"), camera.centre.x, camera.centre.y,
                    camera.screen.x / camera.zoom / 2, camera.screen.y / camera.zoom / 2);
    }
    const Rgba ambient = drawing.area.empty() ? drawing.ambient : Rgba{};
    glUniform4f(glGetUniformLocation(sheet_program_, "ambient"), static_cast<float>(ambient.r) / 255,
                static_cast<float>(ambient.g) / 255, static_cast<float>(ambient.b) / 255, 1);
    seconds_ = seconds;
    whiteness_ = drawing.whiteness;
    const bool covered = camera.visible().clipped(map.area()) == camera.visible().clipped(drawing.area) &&
                         std::ranges::none_of(drawing.ground, [](Rgba cell) { return cell.a == 0; });
    if (overview_size_.valid() && !covered) {
        draw_sheet(overview, {},
                   Point{static_cast<float>(overview_size_.width), static_cast<float>(overview_size_.height)} *
                       static_cast<float>(overview_stride_),
                   Sheet::coarse);
    }
    if (!drawing.area.empty()) {
        const Size size{drawing.area.width(), drawing.area.height()};
        const Point corner = Point::of(drawing.area.min) - Point{0.5F, 0.5F};
        const Point extent{static_cast<float>(size.width), static_cast<float>(size.height)};
        upload(ground, size, drawing.ground.data());
        draw_sheet(ground, corner, extent, Sheet::soft);
        draw_sprites(drawing.lit);
        if (drawing.ambient.r < 255) {
            upload(light, size, drawing.light.data());
            glBlendFuncSeparate(GL_DST_COLOR, GL_ZERO, GL_ZERO, GL_ONE);
            draw_sheet(light, corner, extent, Sheet::light);
            glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
        }
    }
    draw_sprites(drawing.signs);
}

void Renderer::draw_sheet(Texture texture, Point corner, Point size, Sheet sheet) {
    glUseProgram(sheet_program_);
    glBindTexture(GL_TEXTURE_2D, textures_[texture]);
    glUniform4f(glGetUniformLocation(sheet_program_, "sheet"), corner.x, corner.y, size.x, size.y);
    glUniform3f(glGetUniformLocation(sheet_program_, "ambience"), seconds_, whiteness_, std::to_underlying(sheet));
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    ++draw_calls_;
}

void Renderer::draw_sprites(std::span<const Sprite> sprites) {
    if (sprites.empty()) {
        return;
    }
    constexpr float gutter = static_cast<float>(Atlas::gutter) / Atlas::slot_side;
    glUseProgram(sprite_program_);
    glUniform3f(glGetUniformLocation(sprite_program_, "layout_of_atlas"), Atlas::across, gutter, 1 - 2 * gutter);
    glBindTexture(GL_TEXTURE_2D, textures_[atlas]);
    glBindBuffer(GL_ARRAY_BUFFER, instances_);
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(sprites.size_bytes()), sprites.data(), GL_STREAM_DRAW);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, static_cast<GLsizei>(sprites.size()));
    ++draw_calls_;
}

} // namespace croft
