// Copies between a host's framebuffer and shared images. Colour is blitted. GL blits depth only to
// depth of the same format, so depth goes through a texture of that format, and a shader.
#include <baton/draw/painter.hpp>

#include <baton/core/error.hpp>
#include <baton/draw/detail/attachment.hpp>
#include <baton/draw/detail/raster_state.hpp>
#include <baton/gl/internal/inspect.hpp>
#include <baton/gl/internal/state.hpp>
#include <baton/gl/internal/storage.hpp>

#include <baton_shaders.hpp>

#include <fmt/core.h>
#include <glad/gl.h>

namespace baton {
namespace detail {

/// A depth texture of a host's format.
struct DepthScratch {
    unsigned format;
    IVec2 size;
    gl::Texture texture;

    DepthScratch(const gl::Context& context, unsigned sized, IVec2 pixels)
        : format(sized), size(pixels),
          texture(gl::Object{context, gl::Object::Kind::texture, "depth", GL_TEXTURE_2D},
                  {format_of<float>, size}) {
        gl::allocate_storage(texture, {"create image", texture.shape().part_bytes(0)}, [&] {
            glTextureStorage2D(texture.id(), 1, format, size.x, size.y);
            return !gl::is_mutable(texture.id());
        });
    }
};

} // namespace detail

namespace {

IVec2 size_of(const gl::Texture& texture) {
    return {int(texture.shape().extent.width), int(texture.shape().extent.height)};
}

IVec2 size_of(IVec4 region) {
    return {region.z, region.w};
}

detail::ComponentType component_type_of(PixelFormat format) {
    if (!format.is_integer()) return detail::ComponentType::fractional;
    return format.channel >= Channel::int8 ? detail::ComponentType::signed_integer
                                           : detail::ComponentType::unsigned_integer;
}

/// A framebuffer around one texture, for one call: a lasting one would keep old storage alive.
class TextureFramebuffer : public gl::Object {
public:
    TextureFramebuffer(const gl::Texture& texture, detail::ComponentType type)
        : Object(texture.context(), Kind::framebuffer, texture.label()), size_(size_of(texture)),
          attachment_{id(),
                      GLenum(type == detail::ComponentType::depth ? GL_DEPTH_ATTACHMENT
                                                                  : GL_COLOR_ATTACHMENT0),
                      type} {
        glNamedFramebufferTexture(id(), attachment_.point, texture.id(), 0);
    }

    const detail::Attachment& attachment() const { return attachment_; }
    IVec4 region() const { return {0, 0, size_.x, size_.y}; }

    /// Stretches the first channel of `from` over it, as its colour or its depth.
    void draw_depth(Painter& painter, const gl::Texture& from) const {
        const detail::DefaultRasterState default_state;
        const gl::DrawTarget target{context(), id(), size_};
        painter.draw(painter.fill_program(shaders::depth_frag), {.label = "convert depth",
                                                                 .primitive = Primitive::triangles,
                                                                 .count = 3,
                                                                 .textures = {from}});
    }

private:
    IVec2 size_;
    detail::Attachment attachment_;
};

/// The host's side of a copy. The constructor makes every check, so that an error changes nothing.
struct HostAttachments {
    std::optional<detail::Attachment> colour, depth;
    IVec4 region{};

    HostAttachments(const Interop& interop, const HostFramebuffer& host,
                    const FramebufferImages& images, std::string_view verb) {
        const std::string action = fmt::format("{} {}", verb, detail::name_of_framebuffer(host.id));
        interop.context().require(action);
        if (!images.colour && !images.depth)
            throw Error{Errc::bad_argument, action, "", "neither colour nor depth has an image"};
        if (images.colour) colour = detail::colour_attachment(host.id, host.attachment);
        if (images.depth) depth = detail::depth_attachment(host.id);
        for (const AnySharedImage* image :
             std::array<AnySharedImage*, 2>{images.colour, images.depth})
            if (image && image->texture().shape().target != gl::Target::texture_2d)
                throw Error{Errc::unsupported, action, "",
                            fmt::format("\"{}\" is not a 2D texture", image->label())};
        if (colour && images.colour &&
            colour->type != component_type_of(images.colour->shape().format))
            throw Error{Errc::unsupported, action, "",
                        fmt::format("\"{}\" is {}, and GL does not convert between signed, "
                                    "unsigned and fractional pixels",
                                    images.colour->label(),
                                    gl::to_string(images.colour->shape().format))};
        choose_region(host, action);
    }

private:
    void choose_region(const HostFramebuffer& host, std::string_view action) {
        IVec2 size{};
        glGetIntegerv(GL_MAX_VIEWPORT_DIMS, &size.x);
        for (const auto& attachment : {colour, depth})
            if (attachment && attachment->size) size = min(size, *attachment->size);
        region =
            host.region.value_or(host.id == 0 ? gl::get_viewport() : IVec4{0, 0, size.x, size.y});
        const auto [x, y, width, height] = region;
        if (x < 0 || y < 0 || width < 1 || height < 1 || width > size.x - x || height > size.y - y)
            throw Error{Errc::out_of_range, action, "",
                        fmt::format("{}x{} pixels at ({}, {}) are not a region within {}x{}", width,
                                    height, x, y, size.x, size.y)};
    }
};

const gl::Texture& scratch_depth_texture(std::shared_ptr<detail::DepthScratch>& scratch,
                                         const gl::Context& context, unsigned format, IVec2 size) {
    if (!scratch || scratch->format != format || scratch->size != size)
        scratch = std::make_shared<detail::DepthScratch>(context, format, size);
    return scratch->texture;
}

} // namespace

void Painter::resolve(const HostFramebuffer& from, const FramebufferImages& to) {
    const HostAttachments host{interop_, from, to, "resolve"};
    if (to.colour) to.colour->resize(size_of(host.region));
    if (to.depth) to.depth->resize(size_of(host.region));
    if (host.colour && to.colour) {
        const auto stage = interop_.time_gl("resolve");
        const TextureFramebuffer image{to.colour->texture(), host.colour->type};
        detail::blit(*host.colour, host.region, image.attachment(), image.region(),
                     from.decode_srgb);
    }
    if (host.depth && to.depth) {
        const gl::Texture& depth = scratch_depth_texture(
            depth_scratch_, interop_.context(), host.depth->depth_format, size_of(host.region));
        {
            const auto stage = interop_.time_gl("resolve");
            const TextureFramebuffer intermediate{depth, detail::ComponentType::depth};
            detail::blit(*host.depth, host.region, intermediate.attachment(), intermediate.region(),
                         false);
        }
        TextureFramebuffer{to.depth->texture(), detail::ComponentType::fractional}.draw_depth(
            *this, depth);
    }
}

void Painter::draw_back(const FramebufferImages& from, const HostFramebuffer& to) {
    const HostAttachments host{interop_, to, from, "draw into"};
    if (host.colour && from.colour) {
        const gl::Texture* colour = &from.colour->texture();
        const auto stage = interop_.time_gl("draw back");
        // GL cannot scale a blit into a multisampled target, so scale into a texture first.
        std::optional<gl::Texture> stretched;
        if (host.colour->multisampled && size_of(*colour) != size_of(host.region)) {
            const TextureFramebuffer small{*colour, host.colour->type};
            colour = &stretched.emplace(
                interop_.context(), gl::TextureShape{colour->shape().format, size_of(host.region)},
                colour->label());
            const TextureFramebuffer large{*colour, host.colour->type};
            detail::blit(small.attachment(), small.region(), large.attachment(), large.region(),
                         false);
        }
        const TextureFramebuffer image{*colour, host.colour->type};
        detail::blit(image.attachment(), image.region(), *host.colour, host.region, to.decode_srgb);
    }
    if (host.depth && from.depth) {
        const TextureFramebuffer intermediate{
            scratch_depth_texture(depth_scratch_, interop_.context(), host.depth->depth_format,
                                  size_of(host.region)),
            detail::ComponentType::depth};
        intermediate.draw_depth(*this, from.depth->texture());
        const auto stage = interop_.time_gl("draw back");
        detail::blit(intermediate.attachment(), intermediate.region(), *host.depth, host.region,
                     false);
    }
}

} // namespace baton
