#include <baton/draw/detail/attachment.hpp>

#include <baton/core/error.hpp>
#include <baton/draw/detail/raster_state.hpp>
#include <baton/gl/state.hpp>

#include <fmt/core.h>
#include <glad/gl.h>

#include <vector>

namespace baton::gl {
namespace {

[[noreturn]] void refuse(unsigned framebuffer, std::string_view cause) {
    throw Error{Errc::bad_argument, "use " + name_of_framebuffer(framebuffer), "", cause};
}

GLint ask(GLuint framebuffer, GLenum point, GLenum name) {
    GLint value = 0;
    glGetNamedFramebufferAttachmentParameteriv(framebuffer, point, name, &value);
    return value;
}

bool is_attached(GLuint framebuffer, GLenum point) {
    return ask(framebuffer, point, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) != GL_NONE;
}

/// Binds framebuffers while it lives. Some of their state can be asked for in no other way.
class Bound {
public:
    Bound(GLuint read, GLuint draw) {
        glBindFramebuffer(GL_READ_FRAMEBUFFER, read);
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, draw);
    }
    Bound(const Bound&) = delete;
    Bound& operator=(const Bound&) = delete;
    ~Bound() {
        glBindFramebuffer(GL_READ_FRAMEBUFFER, read_);
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, draw_);
    }

private:
    GLuint read_ = get_integer(GL_READ_FRAMEBUFFER_BINDING);
    GLuint draw_ = get_integer(GL_DRAW_FRAMEBUFFER_BINDING);
};

Bound bind_complete(GLuint framebuffer) {
    if (framebuffer != 0 && !glIsFramebuffer(framebuffer))
        refuse(framebuffer, "this GL context has none of that name");
    const GLenum status = glCheckNamedFramebufferStatus(framebuffer, GL_DRAW_FRAMEBUFFER);
    if (status == GL_FRAMEBUFFER_UNDEFINED) refuse(framebuffer, "this GL context has no window");
    if (status != GL_FRAMEBUFFER_COMPLETE)
        refuse(framebuffer, fmt::format("GL calls it incomplete ({:#x})", status));
    return {framebuffer, framebuffer};
}

std::optional<IVec2> size_of(GLuint framebuffer, GLenum point) {
    if (framebuffer == 0) return std::nullopt;
    const GLuint id = ask(framebuffer, point, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME);
    const bool is_texture =
        ask(framebuffer, point, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) == GL_TEXTURE;
    if (!(is_texture ? glIsTexture(id) : glIsRenderbuffer(id)))
        refuse(framebuffer, "the image attached to it has been deleted");
    IVec2 size{};
    if (is_texture) {
        const GLint level = ask(framebuffer, point, GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_LEVEL);
        glGetTextureLevelParameteriv(id, level, GL_TEXTURE_WIDTH, &size.x);
        glGetTextureLevelParameteriv(id, level, GL_TEXTURE_HEIGHT, &size.y);
    } else {
        glGetNamedRenderbufferParameteriv(id, GL_RENDERBUFFER_WIDTH, &size.x);
        glGetNamedRenderbufferParameteriv(id, GL_RENDERBUFFER_HEIGHT, &size.y);
    }
    return size;
}

GLenum depth_format_of(GLuint framebuffer, GLenum point) {
    const bool stencil = framebuffer == 0
                             ? is_attached(0, GL_STENCIL)
                             : ask(framebuffer, point, GL_FRAMEBUFFER_ATTACHMENT_STENCIL_SIZE) > 0;
    if (ask(framebuffer, point, GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE) == GL_FLOAT)
        return stencil ? GL_DEPTH32F_STENCIL8 : GL_DEPTH_COMPONENT32F;
    switch (ask(framebuffer, point, GL_FRAMEBUFFER_ATTACHMENT_DEPTH_SIZE)) {
    case 16: return GL_DEPTH_COMPONENT16;
    case 32: return GL_DEPTH_COMPONENT32;
    default: return stencil ? GL_DEPTH24_STENCIL8 : GL_DEPTH_COMPONENT24;
    }
}

/// While it lives, the bound framebuffers read and draw one colour attachment each. The window's
/// buffers stay as the host chose them: they are where it draws, and which of them exist varies.
class ChosenBuffers {
public:
    ChosenBuffers(const Attachment& from, const Attachment& to) {
        if (from.framebuffer != 0) {
            read_ = get_integer(GL_READ_BUFFER);
            glReadBuffer(from.point);
        }
        if (to.framebuffer != 0) {
            draws_.resize(get_integer(GL_MAX_DRAW_BUFFERS));
            for (GLenum i = 0; i < draws_.size(); ++i) draws_[i] = get_integer(GL_DRAW_BUFFER0 + i);
            glDrawBuffer(to.point);
        }
    }
    ChosenBuffers(const ChosenBuffers&) = delete;
    ChosenBuffers& operator=(const ChosenBuffers&) = delete;
    ~ChosenBuffers() {
        if (read_) glReadBuffer(*read_);
        if (!draws_.empty()) glDrawBuffers(GLsizei(draws_.size()), draws_.data());
    }

private:
    std::optional<GLenum> read_;
    std::vector<GLenum> draws_;
};

Attachment colour_of_window(int number) {
    if (number != 0) refuse(0, fmt::format("it has no colour attachment {}", number));
    if (get_integer(GL_READ_BUFFER) == GL_NONE || get_integer(GL_DRAW_BUFFER) == GL_NONE)
        refuse(0, "its read or draw buffer is GL_NONE");
    return {0, GL_NONE, Holds::fractions, std::nullopt, get_integer(GL_SAMPLE_BUFFERS) > 0};
}

} // namespace

std::string name_of_framebuffer(unsigned id) {
    return id == 0 ? "the window's framebuffer" : fmt::format("framebuffer {}", id);
}

Attachment colour_attachment(unsigned framebuffer, int number) {
    const Bound bound = bind_complete(framebuffer);
    if (framebuffer == 0) return colour_of_window(number);
    const GLenum point = GL_COLOR_ATTACHMENT0 + number;
    if (number < 0 || number >= get_integer(GL_MAX_COLOR_ATTACHMENTS) ||
        !is_attached(framebuffer, point))
        refuse(framebuffer, fmt::format("it has no colour attachment {}", number));
    const GLint type = ask(framebuffer, point, GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE);
    const Holds holds = type == GL_INT            ? Holds::signed_integers
                        : type == GL_UNSIGNED_INT ? Holds::unsigned_integers
                                                  : Holds::fractions;
    return {framebuffer, point, holds, size_of(framebuffer, point),
            get_integer(GL_SAMPLE_BUFFERS) > 0};
}

Attachment depth_attachment(unsigned framebuffer) {
    const Bound bound = bind_complete(framebuffer);
    const GLenum point = framebuffer == 0 ? GL_DEPTH : GL_DEPTH_ATTACHMENT;
    if (!is_attached(framebuffer, point)) refuse(framebuffer, "it has no depth buffer");
    return {framebuffer,
            point,
            Holds::depth,
            size_of(framebuffer, point),
            get_integer(GL_SAMPLE_BUFFERS) > 0,
            depth_format_of(framebuffer, point)};
}

void blit(const Attachment& from, IVec4 from_region, const Attachment& to, IVec4 to_region,
          bool convert_srgb) {
    const Bound bound{from.framebuffer, to.framebuffer};
    const PlainRaster plain;
    set_enabled(GL_SCISSOR_TEST, false);
    set_enabled(GL_FRAMEBUFFER_SRGB, convert_srgb);
    std::optional<ChosenBuffers> buffers;
    if (from.holds != Holds::depth) buffers.emplace(from, to);
    const auto [x, y, width, height] = from_region;
    const auto [to_x, to_y, to_width, to_height] = to_region;
    const bool blends =
        from.holds == Holds::fractions && (width != to_width || height != to_height);
    glBlitFramebuffer(x, y, x + width, y + height, to_x, to_y, to_x + to_width, to_y + to_height,
                      buffers ? GL_COLOR_BUFFER_BIT : GL_DEPTH_BUFFER_BIT,
                      blends ? GL_LINEAR : GL_NEAREST);
}

} // namespace baton::gl
