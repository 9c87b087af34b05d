#include <baton/gl/internal/state.hpp>

#include <baton/gl/detail/texture_bindings.hpp>

#include <glad/gl.h>

#include <algorithm>

namespace baton::gl::inline internal {
namespace {

/// A compatibility profile can change colours during pixel transfers, but not with these values.
constexpr std::array<std::pair<GLenum, float>, 9> neutral_transfer{{
    {GL_MAP_COLOR, 0},
    {GL_RED_SCALE, 1},
    {GL_GREEN_SCALE, 1},
    {GL_BLUE_SCALE, 1},
    {GL_ALPHA_SCALE, 1},
    {GL_RED_BIAS, 0},
    {GL_GREEN_BIAS, 0},
    {GL_BLUE_BIAS, 0},
    {GL_ALPHA_BIAS, 0},
}};

struct TransferNames {
    GLenum target, binding;
    std::array<GLenum, 7> settings; ///< Alignment first; the rest are 0 when tight.
};

constexpr std::array<TransferNames, 2> transfer_names{{
    {GL_PIXEL_UNPACK_BUFFER,
     GL_PIXEL_UNPACK_BUFFER_BINDING,
     {GL_UNPACK_ALIGNMENT, GL_UNPACK_ROW_LENGTH, GL_UNPACK_IMAGE_HEIGHT, GL_UNPACK_SKIP_PIXELS,
      GL_UNPACK_SKIP_ROWS, GL_UNPACK_SKIP_IMAGES, GL_UNPACK_SWAP_BYTES}},
    {GL_PIXEL_PACK_BUFFER,
     GL_PIXEL_PACK_BUFFER_BINDING,
     {GL_PACK_ALIGNMENT, GL_PACK_ROW_LENGTH, GL_PACK_IMAGE_HEIGHT, GL_PACK_SKIP_PIXELS,
      GL_PACK_SKIP_ROWS, GL_PACK_SKIP_IMAGES, GL_PACK_SWAP_BYTES}},
}};

constexpr std::array<GLenum, 12> saved_values{GL_CURRENT_PROGRAM,
                                              GL_VERTEX_ARRAY_BINDING,
                                              GL_ACTIVE_TEXTURE,
                                              GL_BLEND_SRC_RGB,
                                              GL_BLEND_DST_RGB,
                                              GL_BLEND_SRC_ALPHA,
                                              GL_BLEND_DST_ALPHA,
                                              GL_BLEND_EQUATION_RGB,
                                              GL_BLEND_EQUATION_ALPHA,
                                              GL_DEPTH_WRITEMASK,
                                              GL_SHADER_STORAGE_BUFFER_BINDING,
                                              GL_DRAW_INDIRECT_BUFFER_BINDING};

constexpr std::array<GLenum, 7> saved_capabilities{
    GL_BLEND,        GL_DEPTH_TEST,         GL_PROGRAM_POINT_SIZE, GL_CULL_FACE,
    GL_STENCIL_TEST, GL_RASTERIZER_DISCARD, GL_PRIMITIVE_RESTART};

GLenum binding_of(GLenum target) {
    return std::ranges::find(texture_bindings, target, &TextureBinding::target)->binding;
}

} // namespace

int get_integer(unsigned name) {
    GLint value = 0;
    glGetIntegerv(name, &value);
    return value;
}

IVec4 get_viewport() {
    IVec4 viewport{};
    glGetIntegerv(GL_VIEWPORT, &viewport.x);
    return viewport;
}

bool is_core_profile() {
    return (get_integer(GL_CONTEXT_PROFILE_MASK) & GL_CONTEXT_CORE_PROFILE_BIT) != 0;
}

void set_enabled(unsigned capability, bool enabled) {
    if (enabled)
        glEnable(capability);
    else
        glDisable(capability);
}

TightPixels::TightPixels(Direction direction, unsigned pixel_buffer)
    : direction_(direction), buffer_(get_integer(transfer_names[direction].binding)) {
    const TransferNames& names = transfer_names[direction];
    glBindBuffer(names.target, pixel_buffer);
    for (std::size_t i = 0; i < settings_.size(); ++i) {
        settings_[i] = get_integer(names.settings[i]);
        glPixelStorei(names.settings[i], i == 0 ? 1 : 0);
    }
    if (is_core_profile()) return;
    glPushAttrib(GL_PIXEL_MODE_BIT);
    for (const auto& [name, value] : neutral_transfer) glPixelTransferf(name, value);
}

TightPixels::~TightPixels() {
    const TransferNames& names = transfer_names[direction_];
    glBindBuffer(names.target, buffer_);
    for (std::size_t i = 0; i < settings_.size(); ++i)
        glPixelStorei(names.settings[i], settings_[i]);
    if (!is_core_profile()) glPopAttrib();
}

DrawState::DrawState(unsigned program, unsigned vertex_array, Blend blend, bool depth_test) {
    for (std::size_t i = 0; i < values_.size(); ++i) values_[i] = get_integer(saved_values[i]);
    const std::array<bool, saved_capabilities.size()> wanted{blend != Blend::none, depth_test,
                                                             true};
    for (std::size_t i = 0; i < enabled_.size(); ++i) {
        enabled_[i] = glIsEnabled(saved_capabilities[i]);
        set_enabled(saved_capabilities[i], wanted[i]);
    }
    glUseProgram(program);
    glBindVertexArray(vertex_array);
    glBlendEquationSeparate(GL_FUNC_ADD,
                            blend == Blend::display ? GL_FUNC_REVERSE_SUBTRACT : GL_FUNC_ADD);
    glBlendFunc(GL_ONE, blend == Blend::add ? GL_ONE : GL_ONE_MINUS_SRC_ALPHA);
    glDepthMask(blend == Blend::none); // Blended draws do not write depth.
}

void DrawState::bind_texture(unsigned unit, unsigned target, unsigned texture) {
    glActiveTexture(GL_TEXTURE0 + unit);
    textures_.push_back(
        {unit, target, get_integer(binding_of(target)), get_integer(GL_SAMPLER_BINDING)});
    glBindTexture(target, texture);
    glBindSampler(unit, 0);
}

void DrawState::bind_storage(unsigned binding, unsigned buffer, Index offset, Index bytes) {
    BoundStorage& old = storage_.emplace_back(BoundStorage{binding});
    glGetIntegeri_v(GL_SHADER_STORAGE_BUFFER_BINDING, binding, &old.buffer);
    glGetInteger64i_v(GL_SHADER_STORAGE_BUFFER_START, binding, &old.offset);
    glGetInteger64i_v(GL_SHADER_STORAGE_BUFFER_SIZE, binding, &old.bytes);
    glBindBufferRange(GL_SHADER_STORAGE_BUFFER, binding, buffer, GLintptr(offset),
                      GLsizeiptr(bytes));
}

DrawState::~DrawState() {
    for (const BoundTexture& old : textures_) {
        glActiveTexture(GL_TEXTURE0 + old.unit);
        glBindTexture(old.target, old.texture);
        glBindSampler(old.unit, old.sampler);
    }
    for (const BoundStorage& old : storage_) {
        if (old.bytes == 0)
            glBindBufferBase(GL_SHADER_STORAGE_BUFFER, old.binding, old.buffer);
        else
            glBindBufferRange(GL_SHADER_STORAGE_BUFFER, old.binding, old.buffer, old.offset,
                              old.bytes);
    }
    const auto [program, vertex_array, unit, from_rgb, to_rgb, from_alpha, to_alpha, equation_rgb,
                equation_alpha, depth_mask, storage, commands] = values_;
    glUseProgram(program);
    glBindVertexArray(vertex_array);
    glActiveTexture(unit);
    glBlendFuncSeparate(from_rgb, to_rgb, from_alpha, to_alpha);
    glBlendEquationSeparate(equation_rgb, equation_alpha);
    glDepthMask(depth_mask != 0);
    glBindBuffer(GL_SHADER_STORAGE_BUFFER, storage);
    glBindBuffer(GL_DRAW_INDIRECT_BUFFER, commands);
    for (std::size_t i = 0; i < enabled_.size(); ++i)
        set_enabled(saved_capabilities[i], enabled_[i]);
}

} // namespace baton::gl::inline internal
