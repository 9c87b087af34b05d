// Guards that give GL a known state for our calls, and put the host's back afterwards.
#pragma once

#include <baton/gl/draw_target.hpp>

#include <array>
#include <vector>

namespace baton::gl {

/// Pixel transfers in one direction are tightly packed, and use `pixel_buffer` (0 for none).
class [[nodiscard]] TightPixels {
public:
    enum Direction { to_gl, from_gl };

    TightPixels(Direction direction, unsigned pixel_buffer);
    TightPixels(const TightPixels&) = delete;
    TightPixels& operator=(const TightPixels&) = delete;
    ~TightPixels();

private:
    Direction direction_;
    int buffer_;
    std::array<int, 7> settings_{};
};

/// Sets up one draw. The framebuffer, viewport and scissor are left to the caller.
class [[nodiscard]] DrawState {
public:
    DrawState(unsigned program, unsigned vertex_array, Blend blend, bool depth_test);
    DrawState(const DrawState&) = delete;
    DrawState& operator=(const DrawState&) = delete;
    ~DrawState();

    /// `target` is the texture's, such as GL_TEXTURE_2D.
    void bind_texture(unsigned unit, unsigned target, unsigned texture);
    void bind_storage(unsigned binding, unsigned buffer, long offset, long bytes);

private:
    struct BoundTexture {
        unsigned unit, target;
        int texture, sampler;
    };
    struct BoundStorage {
        unsigned binding;
        int buffer;
        long offset, bytes;
    };

    std::array<int, 12> values_{};
    std::array<bool, 7> enabled_{};
    std::vector<BoundTexture> textures_;
    std::vector<BoundStorage> storage_;
};

} // namespace baton::gl
