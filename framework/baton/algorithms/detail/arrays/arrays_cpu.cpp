// One thread each: these are bound by memory, and small beside the kernels that they serve.
#include <baton/algorithms/detail/arrays/array_backend.hpp>

#include <array>
#include <numeric>

namespace baton::detail {
namespace {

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

    /// By counting, a byte at a time from the lowest.
    bool sort(Queue& /*queue*/, Span<Uint8> /*scratch*/, const SortPairs& pairs) const override {
        auto [keys, values, next_keys, next_values, count, bits] = pairs;
        for (int shift = 0; shift < bits; shift += 8) {
            const Uint32 mask = (1u << std::min(8, bits - shift)) - 1;
            std::array<Uint32, 256> places{};
            for (Index i = 0; i < count; ++i) ++places[keys[i] >> shift & mask];
            std::exclusive_scan(places.begin(), places.end(), places.begin(), Uint32{0});
            for (Index i = 0; i < count; ++i) {
                const Uint32 place = places[keys[i] >> shift & mask]++;
                next_keys[place] = keys[i];
                next_values[place] = values[i];
            }
            std::swap(keys, next_keys);
            std::swap(values, next_values);
        }
        return keys != pairs.keys;
    }

    void select(Queue& /*queue*/, Span<Uint8> /*scratch*/, Span<const Uint8> keep, Uint32* kept,
                Uint32* count) const override {
        Uint32 found = 0;
        for (Uint32 i = 0; i < keep.size(); ++i)
            if (keep[i]) kept[found++] = i;
        *count = found;
    }

    void reduce(Queue& /*queue*/, Span<Uint8> /*scratch*/, Addends addends, Index count,
                Totals* result) const override {
        Totals total;
        for (Index i = 0; i < count; ++i) total = total + addends(i);
        *result = total;
    }
};

} // namespace

const ArrayBackend& cpu_arrays() {
    static const CpuArrays arrays;
    return arrays;
}

} // namespace baton::detail
