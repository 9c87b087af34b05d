// Bounds checks for spans and surfaces. They exist only where BATON_CHECK_BOUNDS is defined. A bad
// index is then recorded in the module's `baton_bad_index`, and the access is skipped or
// redirected.
#pragma once

#include <baton/kernel/vector.hpp>

#ifdef BATON_CHECK_BOUNDS
#include <baton/kernel/atomic.hpp>
#endif

namespace baton {

/// The first bad index since this was last zeroed.
struct BadIndex {
    int rank; ///< How many dimensions the index has; 0 if every index was good.
    long long index[3], size[3];
};

} // namespace baton

#ifdef BATON_CHECK_BOUNDS

#ifdef __CUDACC__
#define BATON_RECORD __device__
#else
#define BATON_RECORD inline
#endif

BATON_RECORD baton::BadIndex baton_bad_index;

namespace baton::detail {

/// The dummy element that a bad index accesses. Read-only spans have their own, which stays zero.
template <class T> struct alignas(T) Dummy {
    unsigned char bytes[sizeof(T)];
};
template <class T> BATON_RECORD Dummy<T> dummy_bytes;
template <class T> BATON_FN T& dummy_element() {
    return *reinterpret_cast<T*>(&dummy_bytes<T>);
}

// Out of line, so that the many checks stay small and compile quickly.
#ifdef __CUDACC__
__host__ __device__ __noinline__
#else
[[gnu::cold, gnu::noinline]]
#endif
    inline void
    record_bad_index(int rank, long long x, int y, int z, long long width, int height, int depth) {
    if (atomic_compare_exchange(baton_bad_index.rank, 0, rank) != 0) return;
    long long *index = baton_bad_index.index, *size = baton_bad_index.size;
    index[0] = x, index[1] = y, index[2] = z;
    size[0] = width, size[1] = height, size[2] = depth;
}

BATON_FN constexpr bool in_bounds(Index at, Index size) {
    if (at < size) return true;
    record_bad_index(1, static_cast<long long>(at), 0, 0, static_cast<long long>(size), 1, 1);
    return false;
}

template <int N> BATON_FN constexpr bool in_bounds(Vec<int, N> at, Vec<int, N> size) {
    const int z = N == 3 ? at[2] : 0, depth = N == 3 ? size[2] : 1;
    // Cast to unsigned, a negative index is too large, so one comparison checks both ends.
    if (Uint32(at.x) < Uint32(size.x) && Uint32(at.y) < Uint32(size.y) && Uint32(z) < Uint32(depth))
        return true;
    record_bad_index(N, at.x, at.y, z, size.x, size.y, depth);
    return false;
}

} // namespace baton::detail

#undef BATON_RECORD

/// If `at` is outside `size`, records that and returns the last argument from the caller.
#define BATON_BOUNDS(at, size, ...)                                                                \
    if (!::baton::detail::in_bounds(at, size)) return __VA_ARGS__

#else

#define BATON_BOUNDS(at, size, ...) static_cast<void>(0)

#endif
