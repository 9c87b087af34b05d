// Boxes of elements within memory of any kind: what `copy` and `fill` work on.
#pragma once

#include <baton/cuda/memory.hpp>
#include <baton/kernel/span.hpp>

#include <ranges>

namespace baton::cuda {

/// A position, in elements: `10`, `{8, 8}` or `{0, 0, 5}`.
struct Offset {
    Index x, y, z;

    constexpr Offset(Index across = 0, Index down = 0, Index deep = 0)
        : x(across), y(down), z(deep) {}
};

/// A `View` without its element type.
struct Region {
    Hold owner; ///< Null for pageable memory.
    Place place = Place::pageable;
    void* base = nullptr; ///< The first element of the whole memory, or the `CUarray`.
    Index element_bytes = 1;
    Extent extent;
    /// Elements from one row to the next, and rows from one slice to the next.
    Index pitch = extent.width, rows = extent.height;
    Offset origin;

    std::string_view label() const;
    Index pitch_bytes() const { return pitch * element_bytes; }
    bool on_host() const { return place == Place::pageable || place == Place::pinned; }
    /// Whether its elements follow each other with no gaps. An array's never do.
    bool contiguous() const;
    /// Where one of its rows starts. Not for arrays.
    std::byte* address(Index y = 0, Index z = 0) const;
    /// `address()`, if a kernel can reach it through a span of this rank; else throws.
    /// A `rank` of 0 is a bare pointer, which suits any shape.
    void* kernel_address(int rank) const;

    Region part(const Offset& at, const Extent& size) const;
    Region reshaped(const Extent& size) const;
};

/// All or part of some memory. It copies cheaply, and keeps alive what a Baton class owns.
template <class T> class View {
    static_assert(std::is_trivially_copyable_v<T>, "elements are copied byte by byte");

public:
    using Element = T;

    explicit View(Region region) : region_(std::move(region)) {}
    template <baton::detail::WritableOf<T> U> View(const View<U>& other) : View(other.region()) {}

    const Extent& extent() const { return region_.extent; }
    const Region& region() const { return region_; }
    View view() const { return *this; }

    /// The box of `size` elements whose first is `at`. Throws `out_of_range` unless it lies within.
    View part(const Offset& at, const Extent& size) const { return View{region_.part(at, size)}; }
    /// One slice, layer or cube face.
    View slice(Index z) const { return part({0, 0, z}, {extent().width, extent().height}); }
    /// The same elements in another shape. Throws `size_mismatch` if there are gaps between them.
    View reshaped(const Extent& size) const { return View{region_.reshaped(size)}; }

    // For kernels. Each throws unless this is linear device memory of a shape that it can describe.
    Span<T> span() const { return {first(1), extent().count()}; }
    Span2<T> span2() const { return {first(2), size().xy(), region_.pitch}; }
    Span3<T> span3() const {
        return {first(3), size(), region_.pitch, region_.pitch * region_.rows};
    }

private:
    T* first(int rank) const { return static_cast<T*>(region_.kernel_address(rank)); }
    IVec3 size() const { return {int(extent().width), int(extent().height), int(extent().depth)}; }

    Region region_;
};

/// The whole of a `DeviceMemory`, `HostMemory` or `baton::Buffer`, or of a range in host memory
/// such as a vector. It is read-only if `memory` is.
template <class Owner> auto view(Owner&& memory) {
    if constexpr (requires { memory.view(); }) {
        return memory.view();
    } else if constexpr (requires { memory.lend().data; }) {
        const auto linear = memory.lend();
        using T = std::remove_pointer_t<decltype(linear.data)>;
        auto owner = std::make_shared<internal::KeepAlive>(
            internal::KeepAlive{linear.device->cuda().share(), std::string{linear.label}});
        return View<T>{{std::move(owner), Place::device,
                        const_cast<std::remove_const_t<T>*>(linear.data), sizeof(T),
                        linear.extent}};
    } else {
        static_assert(std::ranges::contiguous_range<Owner>,
                      "not memory; for an array, name the pixel type: array.view<Pixel>()");
        using T = std::remove_reference_t<std::ranges::range_reference_t<Owner>>;
        static_assert(!std::is_same_v<std::remove_cvref_t<Owner>, Span<T>>,
                      "a kernel's span may point anywhere: use DeviceMemory::borrow");
        return View<T>{{nullptr, Place::pageable,
                        const_cast<std::remove_const_t<T>*>(std::ranges::data(memory)), sizeof(T),
                        std::ranges::size(memory)}};
    }
}

} // namespace baton::cuda
