#include <baton/draw/detail/attachment.hpp>

#include <baton/core/error.hpp>
#include <baton/draw/detail/raster_state.hpp>
#include <baton/gl/internal/state.hpp>

#include <fmt/core.h>
#include <glad/gl.h>

#include <vector>

namespace baton::detail {
namespace {

[[noreturn]] void refuse_framebuffer(unsigned framebuffer, std::string_view cause) {
    throw Error{Errc::bad_argument, "use " + name_of_framebuffer(framebuffer), "", cause};
}

GLint attachment_parameter(GLuint framebuffer, GLenum point, GLenum name) {
    GLint value = 0;
    glGetNamedFramebufferAttachmentParameteriv(framebuffer, point, name, &value);
    return value;
}

bool is_attached(GLuint framebuffer, GLenum point) {
    return attachment_parameter(framebuffer, point, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) !=
           GL_NONE;
}

/// Binds framebuffers while it lives. Some of their state can be queried in no other way.
class FramebufferBinding {
public:
    FramebufferBinding(GLuint read, GLuint draw) {
        glBindFramebuffer(GL_READ_FRAMEBUFFER, read);
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, draw);
    }
    FramebufferBinding(const FramebufferBinding&) = delete;
    FramebufferBinding& operator=(const FramebufferBinding&) = delete;
    ~FramebufferBinding() {
        glBindFramebuffer(GL_READ_FRAMEBUFFER, read_);
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, draw_);
    }

private:
    GLuint read_ = gl::get_integer(GL_READ_FRAMEBUFFER_BINDING);
    GLuint draw_ = gl::get_integer(GL_DRAW_FRAMEBUFFER_BINDING);
};

FramebufferBinding bind_complete(GLuint framebuffer) {
    if (framebuffer != 0 && !glIsFramebuffer(framebuffer))
        refuse_framebuffer(framebuffer, "this GL context has none of that name");
    const GLenum status = glCheckNamedFramebufferStatus(framebuffer, GL_DRAW_FRAMEBUFFER);
    if (status == GL_FRAMEBUFFER_UNDEFINED)
        refuse_framebuffer(framebuffer, "this GL context has no window");
    if (status != GL_FRAMEBUFFER_COMPLETE)
        refuse_framebuffer(framebuffer, fmt::format("GL calls it incomplete ({:#x})", status));
    return {framebuffer, framebuffer};
}

std::optional<IVec2> attachment_size(GLuint framebuffer, GLenum point) {
    if (framebuffer == 0) return std::nullopt;
    const GLuint id =
        attachment_parameter(framebuffer, point, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME);
    const bool is_texture =
        attachment_parameter(framebuffer, point, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) ==
        GL_TEXTURE;
    if (!(is_texture ? glIsTexture(id) : glIsRenderbuffer(id)))
        refuse_framebuffer(framebuffer, "the image attached to it has been deleted");
    IVec2 size{};
    if (is_texture) {
        const GLint level =
            attachment_parameter(framebuffer, point, GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_LEVEL);
        glGetTextureLevelParameteriv(id, level, GL_TEXTURE_WIDTH, &size.x);
        glGetTextureLevelParameteriv(id, level, GL_TEXTURE_HEIGHT, &size.y);
    } else {
        glGetNamedRenderbufferParameteriv(id, GL_RENDERBUFFER_WIDTH, &size.x);
        glGetNamedRenderbufferParameteriv(id, GL_RENDERBUFFER_HEIGHT, &size.y);
    }
    return size;
}

GLenum depth_format_of(GLuint framebuffer, GLenum point) {
    const bool stencil =
        framebuffer == 0
            ? is_attached(0, GL_STENCIL)
            : attachment_parameter(framebuffer, point, GL_FRAMEBUFFER_ATTACHMENT_STENCIL_SIZE) > 0;
    if (attachment_parameter(framebuffer, point, GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE) ==
        GL_FLOAT)
        return stencil ? GL_DEPTH32F_STENCIL8 : GL_DEPTH_COMPONENT32F;
    switch (attachment_parameter(framebuffer, point, GL_FRAMEBUFFER_ATTACHMENT_DEPTH_SIZE)) {
    case 16: return GL_DEPTH_COMPONENT16;
    case 32: return GL_DEPTH_COMPONENT32;
    default: return stencil ? GL_DEPTH24_STENCIL8 : GL_DEPTH_COMPONENT24;
    }
}

/// While it lives, the bound framebuffers read and draw one colour attachment each. The window's
/// buffers stay as the host chose them: they are where it draws, and which of them exist varies.
class ColourBufferSelection {
public:
    ColourBufferSelection(const Attachment& from, const Attachment& to) {
        if (from.framebuffer != 0) {
            read_ = gl::get_integer(GL_READ_BUFFER);
            glReadBuffer(from.point);
        }
        if (to.framebuffer != 0) {
            draws_.resize(gl::get_integer(GL_MAX_DRAW_BUFFERS));
            for (GLenum i = 0; i < draws_.size(); ++i)
                draws_[i] = gl::get_integer(GL_DRAW_BUFFER0 + i);
            glDrawBuffer(to.point);
        }
    }
    ColourBufferSelection(const ColourBufferSelection&) = delete;
    ColourBufferSelection& operator=(const ColourBufferSelection&) = delete;
    ~ColourBufferSelection() {
        if (read_) glReadBuffer(*read_);
        if (!draws_.empty()) glDrawBuffers(GLsizei(draws_.size()), draws_.data());
    }

private:
    std::optional<GLenum> read_;
    std::vector<GLenum> draws_;
};

Attachment window_colour_attachment(int number) {
    if (number != 0) refuse_framebuffer(0, fmt::format("it has no colour attachment {}", number));
    if (gl::get_integer(GL_READ_BUFFER) == GL_NONE || gl::get_integer(GL_DRAW_BUFFER) == GL_NONE)
        refuse_framebuffer(0, "its read or draw buffer is GL_NONE");
    return {0, GL_NONE, ComponentType::fractional, std::nullopt,
            gl::get_integer(GL_SAMPLE_BUFFERS) > 0};
}

} // namespace

std::string name_of_framebuffer(unsigned id) {
    return id == 0 ? "the window's framebuffer" : fmt::format("framebuffer {}", id);
}

Attachment colour_attachment(unsigned framebuffer, int number) {
    const FramebufferBinding binding = bind_complete(framebuffer);
    if (framebuffer == 0) return window_colour_attachment(number);
    const GLenum point = GL_COLOR_ATTACHMENT0 + number;
    if (number < 0 || number >= gl::get_integer(GL_MAX_COLOR_ATTACHMENTS) ||
        !is_attached(framebuffer, point))
        refuse_framebuffer(framebuffer, fmt::format("it has no colour attachment {}", number));
    const GLint gl_type =
        attachment_parameter(framebuffer, point, GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE);
    const ComponentType type = gl_type == GL_INT            ? ComponentType::signed_integer
                               : gl_type == GL_UNSIGNED_INT ? ComponentType::unsigned_integer
                                                            : ComponentType::fractional;
    return {framebuffer, point, type, attachment_size(framebuffer, point),
            gl::get_integer(GL_SAMPLE_BUFFERS) > 0};
}

Attachment depth_attachment(unsigned framebuffer) {
    const FramebufferBinding binding = bind_complete(framebuffer);
    const GLenum point = framebuffer == 0 ? GL_DEPTH : GL_DEPTH_ATTACHMENT;
    if (!is_attached(framebuffer, point)) refuse_framebuffer(framebuffer, "it has no depth buffer");
    return {framebuffer,
            point,
            ComponentType::depth,
            attachment_size(framebuffer, point),
            gl::get_integer(GL_SAMPLE_BUFFERS) > 0,
            depth_format_of(framebuffer, point)};
}

void blit(const Attachment& from, IVec4 from_region, const Attachment& to, IVec4 to_region,
          bool convert_srgb) {
    const FramebufferBinding binding{from.framebuffer, to.framebuffer};
    const DefaultRasterState default_state;
    gl::set_enabled(GL_SCISSOR_TEST, false);
    gl::set_enabled(GL_FRAMEBUFFER_SRGB, convert_srgb);
    std::optional<ColourBufferSelection> buffers;
    if (from.type != ComponentType::depth) buffers.emplace(from, to);
    const auto [x, y, width, height] = from_region;
    const auto [to_x, to_y, to_width, to_height] = to_region;
    const bool interpolates =
        from.type == ComponentType::fractional && (width != to_width || height != to_height);
    glBlitFramebuffer(x, y, x + width, y + height, to_x, to_y, to_x + to_width, to_y + to_height,
                      buffers ? GL_COLOR_BUFFER_BIT : GL_DEPTH_BUFFER_BIT,
                      interpolates ? GL_LINEAR : GL_NEAREST);
}

} // namespace baton::detail
