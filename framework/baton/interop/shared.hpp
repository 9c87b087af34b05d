// Buffers and images that kernels and GL take turns to use.
#pragma once

#include <baton/gl/texture.hpp>
#include <baton/interop/interop.hpp>

namespace baton {

namespace detail {
class Resource;
}

/// What shared buffers and images have in common. GL has them, except within a mapping.
class Shared {
public:
    Shared(Shared&&) noexcept = default;
    Shared& operator=(Shared&&) noexcept = default;

    const std::string& label() const;
    const Extent& extent() const { return extent_; }
    Route route() const;

    /// GL's name for it, for your own GL calls. Ask each frame: a resize or a route can change it.
    /// Throws `still_mapped` within a mapping.
    unsigned id() const;

    /// Throws `moved_from`.
    const std::shared_ptr<detail::Resource>& resource() const;

protected:
    Shared(const Interop& interop, std::string label);

    Extent extent_;

private:
    std::shared_ptr<detail::Resource> resource_;
};

struct SharedBufferOptions {
    std::string label = "buffer";
    /// All that kernels will do with it; any other use is refused. `write` suits every route.
    Access access = Access::read_write;
    /// By how many mappings GL may lag behind the kernels. Above 0, `write` can take `export`.
    int latency = 0;
};

/// A shared buffer of any element type.
class AnySharedBuffer : public Shared {
public:
    Index size() const { return extent_.count(); }
    Index element_bytes() const { return element_bytes_; }

    /// New storage, set to zero, unless the extent is the same. If that fails, it keeps the old.
    void resize(const Extent& extent);

protected:
    AnySharedBuffer(const Interop& interop, const Extent& extent, Index element_bytes,
                    const SharedBufferOptions& options);

private:
    Index element_bytes_;
};

/// Elements that GL can take as vertices, indices, pixels, storage or draw commands. It starts
/// set to zero. Kernels take its mapping as a `Span`, `Span2`, `Span3` or pointer.
template <class T> class SharedBuffer : public AnySharedBuffer {
    static_assert(std::is_trivially_copyable_v<T>, "buffers are copied byte by byte");

public:
    SharedBuffer(const Interop& interop, const Extent& extent,
                 const SharedBufferOptions& options = {})
        : AnySharedBuffer(interop, extent, sizeof(T), options) {}
};

struct SharedImageOptions {
    std::string label = "image";
    gl::Target target = gl::Target::texture_2d;
    int levels = 1;
    // As for a buffer.
    Access access = Access::read_write;
    int latency = 0;
};

/// A shared image of any pixel type.
class AnySharedImage : public Shared {
public:
    AnySharedImage(const Interop& interop, const gl::TextureShape& shape, std::string label);

    const gl::TextureShape& shape() const { return shape_; }
    /// Throws `still_mapped` within a mapping.
    const gl::Texture& texture() const;

    /// New storage, set to zero, unless the extent is the same. If that fails, it keeps the old.
    void resize(const Extent& extent);

private:
    gl::TextureShape shape_;
};

/// A GL texture. Row 0 is GL's: the bottom of the picture. Values are stored as they are, with no
/// sRGB conversion. Kernels take its mapping as a `Surface`.
template <class Pixel> class SharedImage : public AnySharedImage {
public:
    SharedImage(const Interop& interop, const Extent& extent,
                const SharedImageOptions& options = {})
        : AnySharedImage(interop, {format_of<Pixel>, extent, options.target, options.levels},
                         options.label) {}
};

} // namespace baton
