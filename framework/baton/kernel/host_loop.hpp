// The loops that run an element kernel on one CPU thread, with the element's code inlined.
#pragma once

#include <baton/kernel/extent.hpp>

namespace baton::detail {

template <class Signature> struct ElementLaunch;

template <auto element, class Launch> void run_range(Launch launch, Index first, Index last) {
    using At = typename Launch::IndexType;
    if constexpr (same<At, Index>) {
        for (Index i = first; i < last; ++i) launch.arguments.template apply<element>(i);
    } else {
        const Extent extent = launch.extent;
        const int width = int(extent.width), height = int(extent.height);
        for (Index row = first / extent.width; row * extent.width < last; ++row) {
            const Index start = row * extent.width;
            const int y = int(row % extent.height), z = int(row / extent.height);
            const int end = last - start < extent.width ? int(last - start) : width;
            for (int x = first > start ? int(first - start) : 0; x < end; ++x) {
                if constexpr (same<At, Index2>)
                    launch.arguments.template apply<element>(Index2{x, y, width, height});
                else
                    launch.arguments.template apply<element>(
                        Index3{x, y, z, width, height, int(extent.depth)});
            }
        }
    }
}

template <auto element, class Launch>
[[gnu::flatten]] void run_range_plain(const Launch& launch, Index first, Index last) {
    run_range<element>(launch, first, last);
}

#if defined(__x86_64__) && !defined(__AVX2__)
/// A second copy of the loop for newer processors, so that binaries still run on older ones.
template <auto element, class Launch>
[[gnu::target("avx2,fma"), gnu::flatten]] void run_range_avx2(const Launch& launch, Index first,
                                                              Index last) {
    run_range<element>(launch, first, last);
}
#endif

template <auto element, class Signature>
void run_on_host(const void* packed, Index first, Index last) {
    const auto& launch = *static_cast<const ElementLaunch<Signature>*>(packed);
#if defined(__x86_64__) && !defined(__AVX2__)
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"))
        return run_range_avx2<element>(launch, first, last);
#endif
    run_range_plain<element>(launch, first, last);
}

} // namespace baton::detail
