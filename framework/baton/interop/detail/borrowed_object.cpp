#include <baton/interop/detail/borrowed_object.hpp>

#include <baton/core/error.hpp>
#include <baton/gl/buffer.hpp>
#include <baton/gl/internal/inspect.hpp>
#include <baton/gl/internal/state.hpp>

#include <fmt/core.h>
#include <glad/gl.h>

namespace baton::detail {
namespace {

struct KindNames {
    GLenum identifier;
    std::string_view text;
    GLboolean (*exists)(GLuint);
};

KindNames names_of(BorrowedObject::Kind kind) {
    if (kind == BorrowedObject::Kind::buffer) return {GL_BUFFER, "buffer", glIsBuffer};
    if (kind == BorrowedObject::Kind::texture) return {GL_TEXTURE, "texture", glIsTexture};
    return {GL_RENDERBUFFER, "renderbuffer", glIsRenderbuffer};
}

} // namespace

BorrowedObject::BorrowedObject(const gl::Context& context, Kind object_kind, unsigned object_id,
                               std::string_view label)
    : kind(object_kind), id(object_id), context_(context),
      tag_(fmt::format("[Baton {}] ", static_cast<const void*>(this))) {
    if (!exists())
        throw Error{Errc::bad_argument, "borrow", label,
                    fmt::format("this GL context has no {} {}", names_of(kind).text, id)};
    if (kind == Kind::buffer)
        bytes = gl::buffer_bytes(id);
    else
        shape = gl::shape_of(kind, id, label);
    set_debug_label(tag_ + debug_label());
}

BorrowedObject::~BorrowedObject() {
    if (!context_.is_current() || !exists()) return;
    std::string label = debug_label();
    if (const Index at = label.find(tag_); at != std::string::npos)
        set_debug_label(label.erase(at, tag_.size()));
}

std::string_view BorrowedObject::change() const {
    if (!exists()) return "deleted";
    if (debug_label().find(tag_) == std::string::npos) return "replaced or relabelled";
    if (kind == Kind::buffer) return gl::buffer_bytes(id) == bytes ? "" : "resized";
    try {
        return gl::shape_of(kind, id, "", shape.target) == shape ? "" : "resized or reformatted";
    } catch (const Error&) {
        return "reformatted";
    }
}

bool BorrowedObject::is_mapped_by_host() const {
    if (kind != Kind::buffer) return false;
    GLint mapped = 0, access = 0;
    glGetNamedBufferParameteriv(id, GL_BUFFER_MAPPED, &mapped);
    if (mapped) glGetNamedBufferParameteriv(id, GL_BUFFER_ACCESS_FLAGS, &access);
    return mapped && (access & GL_MAP_PERSISTENT_BIT) == 0;
}

bool BorrowedObject::exists() const {
    return names_of(kind).exists(id);
}

std::string BorrowedObject::debug_label() const {
    std::string text(gl::longest_label + 1, '\0');
    GLsizei length = 0;
    glGetObjectLabel(names_of(kind).identifier, id, GLsizei(text.size()), &length, text.data());
    text.resize(Index(length));
    return text;
}

void BorrowedObject::set_debug_label(std::string_view text) const {
    const std::string kept{text.substr(0, gl::longest_label)};
    glObjectLabel(names_of(kind).identifier, id, -1, kept.c_str());
}

} // namespace baton::detail
