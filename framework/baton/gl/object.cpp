#include <baton/gl/object.hpp>

#include <baton/core/error.hpp>
#include <baton/gl/internal/state.hpp>

#include <glad/gl.h>

#include <algorithm>
#include <utility>

namespace baton::gl {
namespace {

using Kind = Object::Kind;

/// Gives the new name, and its kind as glObjectLabel knows it.
std::pair<GLuint, GLenum> create(Kind kind, GLenum target) {
    GLuint id = 0;
    switch (kind) {
    case Kind::buffer: glCreateBuffers(1, &id); return {id, GL_BUFFER};
    case Kind::texture: glCreateTextures(target, 1, &id); return {id, GL_TEXTURE};
    case Kind::renderbuffer: glCreateRenderbuffers(1, &id); return {id, GL_RENDERBUFFER};
    case Kind::framebuffer: glCreateFramebuffers(1, &id); return {id, GL_FRAMEBUFFER};
    case Kind::vertex_array: glCreateVertexArrays(1, &id); return {id, GL_VERTEX_ARRAY};
    case Kind::query: glCreateQueries(target, 1, &id); return {id, GL_QUERY};
    case Kind::program: break;
    }
    return {glCreateProgram(), GL_PROGRAM};
}

void destroy(Kind kind, GLuint id) {
    switch (kind) {
    case Kind::buffer: return glDeleteBuffers(1, &id);
    case Kind::texture: return glDeleteTextures(1, &id);
    case Kind::renderbuffer: return glDeleteRenderbuffers(1, &id);
    case Kind::framebuffer: return glDeleteFramebuffers(1, &id);
    case Kind::vertex_array: return glDeleteVertexArrays(1, &id);
    case Kind::query: return glDeleteQueries(1, &id);
    case Kind::program: return glDeleteProgram(id);
    }
}

/// Runs `remove` as soon as the context is current, or never if the context is destroyed first.
template <class Remove> void remove_when_current(const Context& context, Remove remove) {
    if (context.is_current()) return remove();
    context.dispose({&const_cast<Context&>(context), [context, remove](void* /*unused*/) {
                         if (context.is_current()) remove();
                     }});
}

} // namespace

Object::Object(const Context& context, Kind kind, unsigned id, std::string label)
    : context_(context), kind_(kind), label_(std::move(label)), id_(id) {}

Object::Object(const Context& context, Kind kind, std::string label, unsigned target)
    : Object(context, kind, 0, std::move(label)) {
    context.require("create", label_);
    const auto [id, identifier] = create(kind, target);
    id_ = id;
    owned_ = true;
    glObjectLabel(identifier, id, GLsizei(std::min(label_.size(), longest_label)), label_.c_str());
}

Object Object::borrow(const Context& context, Kind kind, unsigned id, std::string label) {
    return {context, kind, id, std::move(label)};
}

Object::Object(Object&& other) noexcept
    : Object(other.context_, other.kind_, std::exchange(other.id_, 0), std::move(other.label_)) {
    owned_ = std::exchange(other.owned_, false);
}

Object& Object::operator=(Object&& other) noexcept {
    Object taken{std::move(other)};
    std::swap(context_, taken.context_);
    std::swap(kind_, taken.kind_);
    std::swap(label_, taken.label_);
    std::swap(id_, taken.id_);
    std::swap(owned_, taken.owned_);
    return *this;
}

Object::~Object() {
    if (owned_) remove_when_current(context_, [kind = kind_, id = id_] { destroy(kind, id); });
}

Fence::Fence(const Context& context)
    : context_(context), sync_(glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0)) {}

Fence::~Fence() {
    remove_when_current(context_, [sync = static_cast<GLsync>(sync_)] { glDeleteSync(sync); });
}

void Fence::wait() const {
    constexpr GLuint64 one_second = 1'000'000'000;
    GLenum result = GL_TIMEOUT_EXPIRED;
    while (result == GL_TIMEOUT_EXPIRED)
        result =
            glClientWaitSync(static_cast<GLsync>(sync_), GL_SYNC_FLUSH_COMMANDS_BIT, one_second);
    if (result == GL_WAIT_FAILED)
        throw Error{Errc::gl_failed, "wait for GL", "", "the fence failed"};
}

} // namespace baton::gl
