#include <baton/algorithms/arrays.hpp>

#include <baton/algorithms/detail/arrays/array_backend.hpp>
#include <baton/core/error.hpp>
#include <kernels/algorithms/gather.cuh>

#include <fmt/core.h>

#include <limits>

namespace baton {
namespace {

using detail::ArrayJob;

const detail::ArrayBackend& backend_of(const Device& device) {
    return device.backend() == Backend::cuda ? *detail::cuda_arrays() : detail::cpu_arrays();
}

std::string label_of(ArrayJob job) {
    constexpr const char* names[]{"scan", "sort", "compaction", "reduction", "sort"};
    return names[static_cast<int>(job)];
}

/// The size of a list of `count` 32-bit values, rounded up so that what follows it stays aligned.
Index list_bytes(Index count) {
    return divide_up(count * sizeof(Uint32), 256) * 256;
}

/// Takes a list from the start of the scratch memory.
template <class T = Uint32> T* take_list(Span<Uint8>& scratch, Index count) {
    Uint8* const start = scratch.data();
    const Index bytes = list_bytes(count) / 4 * sizeof(T);
    scratch = {start + bytes, scratch.size() - bytes};
    return reinterpret_cast<T*>(start);
}

Index scratch_bytes(const Device& device, ArrayJob job, Index capacity) {
    constexpr Index most = std::numeric_limits<int>::max();
    if (capacity > most)
        throw Error{Errc::bad_argument, "create", label_of(job),
                    fmt::format("its capacity is {}, and the limit is {}", capacity, most)};
    constexpr Index lists[]{0, 2, 1, 0, 3};
    // At least one byte: given a null address, CUB only reports the size that it needs.
    return lists[static_cast<int>(job)] * list_bytes(capacity) + 1 +
           backend_of(device).scratch_bytes(device, job, capacity);
}

template <class T> Span<T> checked(const Queue& queue, const Elements<T>& elements) {
    return detail::unwrap<Span<T>>(queue.device(), elements);
}

template <class T>
Span<T> checked(const Queue& queue, const Elements<T>& elements, std::string_view action,
                Index count, Index words_each = 1) {
    if (elements.value.size() != count * words_each)
        throw Error{Errc::size_mismatch, action, elements.label,
                    fmt::format("it has {} elements, and must have {}",
                                elements.value.size() / words_each, count)};
    return checked(queue, elements);
}

void check_distinct(const void* a, const void* b, std::string_view action, std::string_view label) {
    if (a == b)
        throw Error{Errc::bad_argument, action, label,
                    "it was given twice, and two buffers are needed"};
}

template <class Key>
void sort_pairs(Queue& queue, Span<Uint8> scratch, const Elements<Key>& keys,
                const Elements<Uint32>& values, int bits) {
    const Index count = checked(queue, keys).size();
    checked(queue, values, "sort", count);
    if (constexpr int most = 8 * sizeof(Key); bits < 1 || bits > most)
        throw Error{Errc::bad_argument, "sort", keys.label,
                    fmt::format("keys have from 1 to {} bits, not {}", most, bits)};
    if (count == 0) return;
    check_distinct(keys.value.data(), values.value.data(), "sort", keys.label);

    const auto stage = queue.time("sort");
    const detail::SortPairs<Key> pairs{keys.value.data(),
                                       take_list<Key>(scratch, count),
                                       values.value.data(),
                                       take_list(scratch, count),
                                       count,
                                       bits};
    if (!backend_of(queue.device()).sort(queue, scratch, pairs)) return;
    queue.implementation().copy(pairs.spare_keys, pairs.keys, count * sizeof(Key), keys.label);
    queue.implementation().copy(pairs.spare_values, pairs.values, count * sizeof(Uint32),
                                values.label);
}

} // namespace

detail::ArrayAlgorithm::ArrayAlgorithm(const Device& device, ArrayJob job, Index capacity)
    : capacity_(capacity), scratch_(device, scratch_bytes(device, job, capacity), label_of(job)) {}

Span<Uint8> detail::ArrayAlgorithm::scratch_for(const Queue& queue, Index count) {
    const Span<Uint8> scratch = checked<Uint8>(queue, scratch_);
    if (count > capacity_)
        throw Error{Errc::size_mismatch, "run", scratch_.label(),
                    fmt::format("it was made for {} elements, and given {}", capacity_, count)};
    return scratch;
}

void Scan::operator()(Queue& queue, Elements<const Uint32> from, Elements<Uint32> to) {
    const Span<const Uint32> input = checked(queue, from);
    const Span<Uint32> output = checked(queue, to, "scan into", input.size());
    const Span<Uint8> scratch = scratch_for(queue, input.size());
    if (input.size() == 0) return;
    const auto stage = queue.time("scan");
    backend_of(queue.device()).scan(queue, scratch, input, output.data());
}

void Sort::operator()(Queue& queue, Elements<Uint32> keys, Elements<Uint32> values, int bits) {
    sort_pairs(queue, scratch_for(queue, keys.value.size()), keys, values, bits);
}

void Sort64::operator()(Queue& queue, Elements<Uint64> keys, Elements<Uint32> values, int bits) {
    sort_pairs(queue, scratch_for(queue, keys.value.size()), keys, values, bits);
}

void Compaction::indices(Queue& queue, Elements<const Uint8> keep, Elements<Uint32> kept,
                         Elements<Uint32> count) {
    const Span<const Uint8> flags = checked(queue, keep);
    const Span<Uint32> list = checked(queue, kept, "compact into", flags.size());
    const Span<Uint32> total = checked(queue, count, "count into", 1);
    const Span<Uint8> scratch = scratch_for(queue, flags.size());
    const auto stage = queue.time("compaction");
    backend_of(queue.device()).select(queue, scratch, flags, list.data(), total.data());
}

void Compaction::copy_kept(Queue& queue, Elements<const Uint32> from, Elements<const Uint8> keep,
                           Elements<Uint32> to, Elements<Uint32> count, Index words_each) {
    const Span<const Uint8> flags = checked(queue, keep);
    const Span<const Uint32> input = checked(queue, from, "compact", flags.size(), words_each);
    const Span<Uint32> output = checked(queue, to, "compact into", flags.size(), words_each);
    const Span<Uint32> total = checked(queue, count, "count into", 1);
    Span<Uint8> scratch = scratch_for(queue, flags.size());
    if (flags.size() > 0) check_distinct(input.data(), output.data(), "compact", from.label);

    const auto stage = queue.time("compaction");
    Uint32* const kept = take_list(scratch, flags.size());
    backend_of(queue.device()).select(queue, scratch, flags, kept, total.data());
    queue.launch(detail::gather_kept, input.size(), input.data(), kept, total.data(), words_each,
                 output.data());
}

template <class T>
void Reduction::reduce(Queue& queue, const Elements<const T>& values,
                       const Elements<Totals>& result) {
    using enum detail::ReduceInput::Type;
    constexpr auto type = std::is_same_v<T, float>    ? float32
                          : std::is_same_v<T, double> ? float64
                                                      : uint32;
    const Span<const T> input = checked(queue, values);
    const Span<Totals> output = checked(queue, result, "reduce into", 1);
    const Span<Uint8> scratch = scratch_for(queue, input.size());
    const auto stage = queue.time("reduction");
    backend_of(queue.device())
        .reduce(queue, scratch, {input.data(), type}, input.size(), output.data());
}

void Reduction::operator()(Queue& queue, Elements<const float> values, Elements<Totals> result) {
    reduce(queue, values, result);
}

void Reduction::operator()(Queue& queue, Elements<const double> values, Elements<Totals> result) {
    reduce(queue, values, result);
}

void Reduction::operator()(Queue& queue, Elements<const Uint32> values, Elements<Totals> result) {
    reduce(queue, values, result);
}

} // namespace baton
