// Queries of GL's state, and guards that set it for our calls and put the host's back afterwards.
// For Baton's own layers; each needs a `Context` to be current.
#pragma once

#include <baton/gl/draw_target.hpp>

#include <array>
#include <cstdint>
#include <vector>

namespace baton::gl::inline internal {

/// The longest label of an object or a debug group that every GL accepts.
inline constexpr Index longest_label = 255;

int get_integer(unsigned name);
/// x, y, width and height.
IVec4 get_viewport();
bool is_core_profile();
void set_enabled(unsigned capability, bool enabled);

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
    void bind_storage(unsigned binding, unsigned buffer, Index offset, Index bytes);

private:
    struct BoundTexture {
        unsigned unit, target;
        int texture, sampler;
    };
    struct BoundStorage {
        unsigned binding;
        int buffer;
        std::int64_t offset, bytes;
    };

    std::array<int, 12> values_{};
    std::array<bool, 7> enabled_{};
    std::vector<BoundTexture> textures_;
    std::vector<BoundStorage> storage_;
};

} // namespace baton::gl::inline internal
