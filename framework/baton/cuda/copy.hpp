// `copy` and `fill`, for any memory that `view` accepts. They wrap cuMemcpyAsync, cuMemcpy3DAsync,
// and cuMemsetD8Async, D16, D32 and their 2D forms, with cuMemAllocAsync for a copy between layers.
#pragma once

#include <baton/cuda/stream.hpp>
#include <baton/cuda/view.hpp>

namespace baton::cuda {

namespace internal::regions {

/// The parameters of cuMemcpy3D for two regions of the same extent.
CUDA_MEMCPY3D describe_copy(const Region& from, const Region& to);

// A null stream makes them block.
void copy(Region from, Region to, const Stream* stream);
void fill(const Region& to, const void* value, const Stream* stream);

template <class A, class B>
void copy(const View<A>& from, const View<B>& to, const Stream* stream) {
    static_assert(std::is_same_v<const A, const B>, "a copy needs one element type");
    static_assert(!std::is_const_v<B>, "the target of this copy is read-only");
    internal::regions::copy(from.region(), to.region(), stream);
}

template <class T> void fill(const View<T>& to, const void* value, const Stream* stream) {
    static_assert(!std::is_const_v<T>, "the target of this fill is read-only");
    internal::regions::fill(to.region(), value, stream);
}

} // namespace internal::regions

template <class Owner> using ElementOf = typename decltype(view(std::declval<Owner>()))::Element;

/// Waits for every stream of the two sides' contexts, copies, and returns when the copy is done.
/// The extents must be equal, except that one row of linear memory matches any shape with the same
/// number of elements. The sides must not overlap.
template <class From, class To> void copy(const From& from, To&& to) {
    internal::regions::copy(view(from), view(to), nullptr);
}

/// Queues the copy. Leave host memory alive and untouched until the stream has passed it.
template <class From, class To> void copy(const From& from, To&& to, const Stream& stream) {
    internal::regions::copy(view(from), view(to), &stream);
}

/// Sets every element, of whatever size. It waits before and after, as `copy` does.
template <class To> void fill(To&& to, const ElementOf<To&>& value) {
    internal::regions::fill(view(to), &value, nullptr);
}

/// Queues the fill. For pageable memory it waits for the stream, and fills at once.
template <class To> void fill(To&& to, const ElementOf<To&>& value, const Stream& stream) {
    internal::regions::fill(view(to), &value, &stream);
}

} // namespace baton::cuda
