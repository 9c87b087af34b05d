// The array algorithms that each back end implements. arrays.cpp has already checked the sizes.
#pragma once

#include <baton/algorithms/arrays.hpp>
#include <kernels/algorithms/reduce_input.hpp>

namespace baton::detail {

/// The keys and values to sort, and a spare array of the same size for each.
template <class Key> struct SortPairs {
    Key *keys, *spare_keys;
    Uint32 *values, *spare_values;
    Index count;
    int bits;
};

class ArrayBackend {
public:
    virtual ~ArrayBackend() = default;

    virtual Index scratch_bytes(const Device& device, ArrayJob job, Index capacity) const = 0;
    virtual void scan(Queue& queue, Span<Uint8> scratch, Span<const Uint32> from,
                      Uint32* to) const = 0;
    /// True if the result is in `spare_keys` and `spare_values`.
    virtual bool sort(Queue& queue, Span<Uint8> scratch, const SortPairs<Uint32>& pairs) const = 0;
    virtual bool sort(Queue& queue, Span<Uint8> scratch, const SortPairs<Uint64>& pairs) const = 0;
    virtual void select(Queue& queue, Span<Uint8> scratch, Span<const Uint8> keep, Uint32* kept,
                        Uint32* count) const = 0;
    virtual void reduce(Queue& queue, Span<Uint8> scratch, ReduceInput input, Index count,
                        Totals* result) const = 0;
};

const ArrayBackend& cpu_arrays();
/// Null in a build without CUDA.
const ArrayBackend* cuda_arrays();

} // namespace baton::detail
