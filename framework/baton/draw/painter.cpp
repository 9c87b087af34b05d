#include <baton/draw/painter.hpp>

#include <baton/core/error.hpp>
#include <baton/draw/pixel_pass.hpp>
#include <baton/gl/buffer.hpp>
#include <baton/gl/internal/state.hpp>

#include <baton_shaders.hpp>

#include <fmt/core.h>
#include <glad/gl.h>

#include <algorithm>
#include <climits>

namespace baton {
namespace {

GLenum enum_of(Primitive primitive) {
    constexpr std::array<GLenum, 5> names{GL_POINTS, GL_LINES, GL_LINE_STRIP, GL_TRIANGLES,
                                          GL_TRIANGLE_STRIP};
    return names.at(static_cast<Index>(primitive));
}

void attach(GLuint vertex_array, GLuint location, const Attribute& attribute) {
    const PixelFormat numbers = attribute.format.numbers;
    const GLenum type = attribute.format.is_double ? GL_DOUBLE : gl::format_for(numbers).type;
    const bool normalised =
        numbers.channel == Channel::unorm8 || numbers.channel == Channel::unorm16;
    glVertexArrayVertexBuffer(vertex_array, location, attribute.buffer->id(),
                              GLintptr(attribute.buffer->offset() + attribute.offset),
                              GLsizei(attribute.buffer->element_bytes()));
    if (numbers.is_integer())
        glVertexArrayAttribIFormat(vertex_array, location, numbers.channels, type, 0);
    else
        glVertexArrayAttribFormat(vertex_array, location, numbers.channels, type, normalised, 0);
    glVertexArrayBindingDivisor(vertex_array, location, attribute.per_instance ? 1 : 0);
    glEnableVertexArrayAttrib(vertex_array, location);
}

/// How many vertices or indices to draw. GL itself would read past the end of a buffer.
GLsizei checked_count(const DrawCall& call) {
    const auto require = [&](const AnySharedBuffer& buffer, Index needed) {
        if (needed > buffer.size())
            throw Error{Errc::out_of_range, "draw", call.label,
                        fmt::format("it needs {} elements of \"{}\", which has {}", needed,
                                    buffer.label(), buffer.size())};
    };
    std::optional<Index> count = call.count;
    if (call.indices) require(*call.indices, count.emplace(count.value_or(call.indices->size())));
    for (const Attribute& attribute : call.attributes) {
        if (attribute.per_instance)
            require(*attribute.buffer, call.instances);
        else if (!call.indices)
            require(*attribute.buffer, count.emplace(count.value_or(attribute.buffer->size())));
    }
    if (!count && !call.command)
        throw Error{Errc::bad_argument, "draw", call.label, "it has neither a count nor vertices"};
    if (std::max(count.value_or(0), call.instances) > INT_MAX)
        throw Error{Errc::unsupported, "draw", call.label, "GL draws at most 2147483647 at once"};
    return GLsizei(count.value_or(0));
}

/// Where a buffer starts, as GL's draws take it.
const void* start_of(const AnySharedBuffer& buffer) {
    return reinterpret_cast<const void*>(buffer.offset());
}

void bind_storage(gl::DrawState& state, GLuint binding, const AnySharedBuffer& buffer) {
    if (buffer.offset() > 0)
        if (const int step = gl::get_integer(GL_SHADER_STORAGE_BUFFER_OFFSET_ALIGNMENT);
            buffer.offset() % Index(step) != 0)
            throw Error{Errc::unsupported, "bind as storage", buffer.label(),
                        fmt::format("it starts at byte {}, and this GL needs a multiple of {}",
                                    buffer.offset(), step)};
    state.bind_storage(binding, buffer.id(), buffer.offset(),
                       buffer.size() * buffer.element_bytes());
}

/// An indirect command counts indices from the start of the GL buffer, so indices that start at an
/// offset are copied to a buffer of their own.
gl::Buffer copy_of(const gl::Context& context, const SharedBuffer<Uint32>& indices) {
    gl::Buffer copy{context, indices.size() * sizeof(Uint32), gl::Buffer::Home::gpu, "indices"};
    glCopyNamedBufferSubData(indices.id(), copy.id(), GLintptr(indices.offset()), 0,
                             GLsizeiptr(copy.bytes()));
    return copy;
}

/// In a compatibility profile, which most hosts have, gl_PointCoord is undefined without this.
class PointSprites {
public:
    PointSprites() {
        if (was_off_) glEnable(point_sprite);
    }
    PointSprites(const PointSprites&) = delete;
    PointSprites& operator=(const PointSprites&) = delete;
    ~PointSprites() {
        if (was_off_) glDisable(point_sprite);
    }

private:
    static constexpr GLenum point_sprite = 0x8861;
    bool was_off_ = !gl::is_core_profile() && !glIsEnabled(point_sprite);
};

/// Culls back faces while it lives. Use it within a `DrawState`, which restores GL_CULL_FACE.
class BackFaceCulling {
public:
    BackFaceCulling() {
        glEnable(GL_CULL_FACE);
        glCullFace(GL_BACK);
        glFrontFace(GL_CCW);
    }
    BackFaceCulling(const BackFaceCulling&) = delete;
    BackFaceCulling& operator=(const BackFaceCulling&) = delete;
    ~BackFaceCulling() {
        glCullFace(culled_);
        glFrontFace(front_);
    }

private:
    GLint culled_ = gl::get_integer(GL_CULL_FACE_MODE), front_ = gl::get_integer(GL_FRONT_FACE);
};

} // namespace

void Painter::draw_untimed(const gl::Program& program, const DrawCall& call) const {
    program.context().require("draw", call.label);
    const GLsizei count = checked_count(call);
    // Made anew for each draw: one that was kept would keep its buffers from being freed.
    const gl::Object vertex_array{interop_.context(), gl::Object::Kind::vertex_array, "vertices"};
    for (GLuint i = 0; i < call.attributes.size(); ++i)
        attach(vertex_array.id(), i, call.attributes[i]);
    std::optional<gl::Buffer> moved;
    if (call.indices && call.command && call.indices->offset() > 0)
        moved = copy_of(interop_.context(), *call.indices);
    if (call.indices)
        glVertexArrayElementBuffer(vertex_array.id(), moved ? moved->id() : call.indices->id());

    gl::DrawState state{program.id(), vertex_array.id(), call.blend, call.depth_test};
    if (call.depth_write) glDepthMask(*call.depth_write);
    for (GLuint i = 0; i < call.textures.size(); ++i) {
        const gl::Texture& texture = *call.textures[i].texture;
        if (texture.shape().target == gl::Target::renderbuffer)
            throw Error{Errc::unsupported, "sample", texture.label(), "it is a renderbuffer"};
        state.bind_texture(i, gl::enum_of(texture.shape().target), texture.id());
    }
    for (GLuint i = 0; i < call.storage.size(); ++i) bind_storage(state, i, *call.storage[i]);

    std::optional<PointSprites> sprites;
    if (call.primitive == Primitive::points) sprites.emplace();
    std::optional<BackFaceCulling> culled;
    if (call.cull_back_faces) culled.emplace();
    const GLenum primitive = enum_of(call.primitive);
    const auto instances = GLsizei(call.instances);
    if (call.command) glBindBuffer(GL_DRAW_INDIRECT_BUFFER, call.command->id());
    if (call.command && call.indices)
        glDrawElementsIndirect(primitive, GL_UNSIGNED_INT, start_of(*call.command));
    else if (call.command)
        glDrawArraysIndirect(primitive, start_of(*call.command));
    else if (call.indices)
        glDrawElementsInstanced(primitive, count, GL_UNSIGNED_INT, start_of(*call.indices),
                                instances);
    else
        glDrawArraysInstanced(primitive, 0, count, instances);
}

void Painter::draw(const gl::Program& program, const DrawCall& call) const {
    const auto stage = interop_.time_gl(call.label);
    draw_untimed(program, call);
}

void Painter::draw(const gl::Program& program, const DrawCall& call,
                   const Viewpoint& viewpoint) const {
    program.set("view", viewpoint.view);
    program.set("projection", viewpoint.projection);
    const Vec4 viewport(gl::get_viewport());
    program.set("viewport", Vec2{viewport.z, viewport.w});
    draw(program, call);
}

void Painter::draw_image(Sampled image, std::string_view label) {
    const gl::TextureShape& shape = image.texture->shape();
    if (shape.target != gl::Target::texture_2d || shape.format.is_integer())
        throw Error{Errc::unsupported, "draw image", image.texture->label(),
                    "only a 2D texture of a float or normalised format is a picture"};
    const auto stage = interop_.time_gl(label);
    shade(shaders::image_glsl,
          {.textures = {image}, .set_uniforms = [&](const gl::Program& program) {
               program.set("settings", Vec4(shape.format.channels == 1 ? 1 : 0));
           }});
}

void Painter::shade(const Source& shader, const ShadeInputs& inputs) {
    auto pass = passes_.find(shader.text());
    if (pass == passes_.end())
        pass = passes_.emplace(shader.text(), std::make_shared<detail::PixelPass>(shader)).first;
    pass->second->run(*this, inputs);
}

void Painter::fill(const gl::Program& program, std::vector<Sampled> textures,
                   gl::Blend blend) const {
    draw_untimed(program, {.label = program.label(),
                           .primitive = Primitive::triangles,
                           .count = 3,
                           .textures = std::move(textures),
                           .blend = blend,
                           .depth_test = false});
}

const gl::Program& Painter::fill_program(const Source& fragment) {
    return program(shaders::fill_vert, fragment);
}

const gl::Program& Painter::program(const Source& vertex, const Source& fragment) {
    std::string texts{vertex.text()};
    texts += fragment.text();
    return programs_.try_emplace(std::move(texts), interop_.context(), vertex, fragment)
        .first->second;
}

} // namespace baton
