// Each algorithm runs on one thread: they are memory-bound, and cheap beside the kernels that use
// their results.
#include <baton/algorithms/detail/arrays/array_backend.hpp>

#include <array>
#include <numeric>

namespace baton::detail {
namespace {

/// A radix sort, one byte a pass, from the least significant.
template <class Key> bool radix_sort(const SortPairs<Key>& pairs) {
    auto [keys, next_keys, values, next_values, count, bits] = pairs;
    for (int shift = 0; shift < bits; shift += 8) {
        const Uint32 mask = (1u << std::min(8, bits - shift)) - 1;
        std::array<Uint32, 256> offsets{};
        for (Index i = 0; i < count; ++i) ++offsets[keys[i] >> shift & mask];
        std::exclusive_scan(offsets.begin(), offsets.end(), offsets.begin(), Uint32{0});
        for (Index i = 0; i < count; ++i) {
            const Uint32 slot = offsets[keys[i] >> shift & mask]++;
            next_keys[slot] = keys[i];
            next_values[slot] = values[i];
        }
        std::swap(keys, next_keys);
        std::swap(values, next_values);
    }
    return keys != pairs.keys;
}

class CpuArrays final : public ArrayBackend {
public:
    Index scratch_bytes(const Device& /*device*/, ArrayJob /*job*/,
                        Index /*capacity*/) const override {
        return 0;
    }

    void scan(Queue& /*queue*/, Span<Uint8> /*scratch*/, Span<const Uint32> from,
              Uint32* to) const override {
        std::exclusive_scan(from.begin(), from.end(), to, Uint32{0});
    }

    bool sort(Queue& /*queue*/, Span<Uint8> /*scratch*/,
              const SortPairs<Uint32>& pairs) const override {
        return radix_sort(pairs);
    }
    bool sort(Queue& /*queue*/, Span<Uint8> /*scratch*/,
              const SortPairs<Uint64>& pairs) const override {
        return radix_sort(pairs);
    }

    void select(Queue& /*queue*/, Span<Uint8> /*scratch*/, Span<const Uint8> keep, Uint32* kept,
                Uint32* count) const override {
        Uint32 found = 0;
        for (Uint32 i = 0; i < keep.size(); ++i)
            if (keep[i]) kept[found++] = i;
        *count = found;
    }

    void reduce(Queue& /*queue*/, Span<Uint8> /*scratch*/, ReduceInput input, Index count,
                Totals* result) const override {
        Totals total;
        for (Index i = 0; i < count; ++i) total = total + input(i);
        *result = total;
    }
};

} // namespace

const ArrayBackend& cpu_arrays() {
    static const CpuArrays arrays;
    return arrays;
}

} // namespace baton::detail
