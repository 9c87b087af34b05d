// Buffers and images that kernels and GL take turns to use.
#pragma once

#include <baton/gl/texture.hpp>
#include <baton/interop/interop.hpp>

namespace baton {

namespace detail {
class Resource;
struct ResourceOptions;
} // namespace detail

/// What shared buffers and images have in common. GL may use them, except within a mapping.
class Shared {
public:
    Shared(Shared&&) noexcept = default;
    Shared& operator=(Shared&&) noexcept = default;

    const std::string& label() const;
    const Extent& extent() const { return extent_; }
    Route route() const;
    /// What it was declared that kernels will do with it.
    Access access() const;
    /// By how many mappings GL is behind the kernels now. Only `export` ever is.
    int lag() const;
    /// The memory that its route holds beyond one copy of the data.
    Index extra_bytes() const;

    /// GL's name for it, for your own GL calls. Ask after each mapping: a resize or a route can
    /// change it. Throws `still_mapped` within a mapping.
    unsigned id() const;

    /// Throws `moved_from`.
    const std::shared_ptr<detail::Resource>& resource() const;

protected:
    Shared(const Interop& interop, std::string label, const detail::ResourceOptions& options);

    Extent extent_;

private:
    std::shared_ptr<detail::Resource> resource_;
};

struct SharedBufferOptions {
    std::string label = "buffer";
    /// Everything that kernels will do with it; any other use is refused. `write` suits every
    /// route.
    Access access = Access::read_write;
    /// By how many mappings GL may lag behind the kernels. Above 0, `write` can take `export`.
    int latency = 0;
    /// A route for this resource alone. It never falls back, and stays when the others switch.
    std::optional<Route> route{};
};

/// All or part of a GL buffer that the host program made, with mutable or immutable storage.
struct HostBuffer {
    unsigned id;
    std::optional<Extent> extent{}; ///< In elements. Left empty: as many as fit.
    Index offset = 0;               ///< In bytes.
};

/// A shared buffer of any element type.
class AnySharedBuffer : public Shared {
public:
    Index size() const { return extent_.count(); }
    Index element_bytes() const { return element_.bytes; }
    /// Where it starts in GL's buffer, in bytes: 0 unless it is a borrowed range.
    Index offset() const;

    /// New storage, set to zero, unless the extent is the same. If that fails, it keeps the old.
    void resize(const Extent& extent);
    /// Call this after the host has resized or replaced a borrowed buffer.
    void borrow_again(const HostBuffer& buffer);

protected:
    struct ElementType {
        Index bytes, alignment;
    };

    AnySharedBuffer(const Interop& interop, const Extent& extent, ElementType element,
                    const SharedBufferOptions& options);
    AnySharedBuffer(const Interop& interop, const HostBuffer& buffer, ElementType element,
                    const SharedBufferOptions& options);

private:
    ElementType element_;
};

/// Elements that GL can take as vertices, indices, pixels, storage or draw commands. It starts
/// set to zero. Kernels take its mapping as a `Span`, `Span2`, `Span3` or pointer.
template <class T> class SharedBuffer : public AnySharedBuffer {
    static_assert(std::is_trivially_copyable_v<T>, "buffers are copied byte by byte");

public:
    SharedBuffer(const Interop& interop, const Extent& extent,
                 const SharedBufferOptions& options = {})
        : AnySharedBuffer(interop, extent, {sizeof(T), alignof(T)}, options) {}

    /// Shares the host's buffer, with its contents, and never deletes it.
    static SharedBuffer borrow(const Interop& interop, const HostBuffer& buffer,
                               const SharedBufferOptions& options = {}) {
        return {buffer, interop, options};
    }

private:
    SharedBuffer(const HostBuffer& buffer, const Interop& interop,
                 const SharedBufferOptions& options)
        : AnySharedBuffer(interop, buffer, {sizeof(T), alignof(T)}, options) {}
};

struct SharedImageOptions {
    std::string label = "image";
    // A borrowed image keeps its own target and levels.
    gl::Target target = gl::Target::texture_2d;
    int levels = 1;
    // As for a buffer.
    Access access = Access::read_write;
    int latency = 0;
    std::optional<Route> route{};
};

/// A texture or renderbuffer that the host program made, with mutable or immutable storage.
struct HostImage {
    unsigned id;
    bool is_renderbuffer = false;
};

/// A shared image of any pixel type.
class AnySharedImage : public Shared {
public:
    AnySharedImage(const Interop& interop, PixelFormat format, const Extent& extent,
                   const SharedImageOptions& options = {});

    const gl::TextureShape& shape() const { return shape_; }
    /// Throws `still_mapped` within a mapping.
    const gl::Texture& texture() const;

    /// New storage, set to zero, unless the extent is the same. If that fails, it keeps the old.
    void resize(const Extent& extent);
    /// Call this after the host has resized or replaced a borrowed image.
    void borrow_again(const HostImage& image);

protected:
    AnySharedImage(const HostImage& image, const Interop& interop, PixelFormat format,
                   const SharedImageOptions& options);

private:
    gl::TextureShape shape_;
};

/// A GL texture. Row 0 is GL's: the bottom of the picture. Values are stored as they are, with no
/// sRGB conversion. Kernels take its mapping as a `Surface`.
template <class Pixel> class SharedImage : public AnySharedImage {
public:
    SharedImage(const Interop& interop, const Extent& extent,
                const SharedImageOptions& options = {})
        : AnySharedImage(interop, format_of<Pixel>, extent, options) {}

    /// Shares the host's image, with its contents, and never deletes it. An RGB, sRGB, depth or
    /// multisampled one is `unsupported`.
    static SharedImage borrow(const Interop& interop, const HostImage& image,
                              const SharedImageOptions& options = {}) {
        return {image, interop, options};
    }

private:
    SharedImage(const HostImage& image, const Interop& interop, const SharedImageOptions& options)
        : AnySharedImage(image, interop, format_of<Pixel>, options) {}
};

} // namespace baton
