#include <baton/algorithms/detail/arrays/array_backend.hpp>

#include <baton/cuda/stream.hpp>
#include <kernels/algorithms/cub.hpp>

namespace baton::detail {
namespace {

/// The CUDA runtime uses whichever context is current, so a borrowed one works as well as ours.
template <class Work>
void run(const Device& device, CubCall& call, std::string_view action, const Work& work) {
    const cuda::Context::Scope current{device.cuda()};
    work(call);
    if (call.failure) throw Error{Errc::driver_failed, action, "", call.failure};
}

template <class Work>
void run(Queue& queue, Span<Uint8> scratch, Index count, std::string_view action,
         const Work& work) {
    QueueBackend& backend = queue.implementation();
    CubCall call{scratch.data(), scratch.size(), backend.stream()->handle(), int(count)};
    backend.submit([&] { run(queue.device(), call, action, work); });
}

template <class Key>
bool sort_with_cub(Queue& queue, Span<Uint8> scratch, const SortPairs<Key>& pairs) {
    bool in_spare = false;
    run(queue, scratch, pairs.count, "sort", [&](CubCall& call) {
        in_spare = cub_sort(call, pairs.keys, pairs.values, pairs.spare_keys, pairs.spare_values,
                            pairs.bits);
    });
    return in_spare;
}

class CudaArrays final : public ArrayBackend {
public:
    Index scratch_bytes(const Device& device, ArrayJob job, Index capacity) const override {
        CubCall size_query{.count = int(capacity)};
        run(device, size_query, "start CUB", [&](CubCall& call) {
            switch (job) {
            case ArrayJob::scan: cub_scan(call, nullptr, nullptr); break;
            case ArrayJob::sort: cub_sort<Uint32>(call, {}, {}, {}, {}, 32); break;
            case ArrayJob::sort64: cub_sort<Uint64>(call, {}, {}, {}, {}, 64); break;
            case ArrayJob::select: cub_select(call, nullptr, nullptr, nullptr); break;
            case ArrayJob::reduce: cub_reduce(call, {}, nullptr); break;
            }
        });
        return size_query.bytes;
    }

    void scan(Queue& queue, Span<Uint8> scratch, Span<const Uint32> from,
              Uint32* to) const override {
        run(queue, scratch, from.size(), "scan",
            [&](CubCall& call) { cub_scan(call, from.data(), to); });
    }

    bool sort(Queue& queue, Span<Uint8> scratch, const SortPairs<Uint32>& pairs) const override {
        return sort_with_cub(queue, scratch, pairs);
    }
    bool sort(Queue& queue, Span<Uint8> scratch, const SortPairs<Uint64>& pairs) const override {
        return sort_with_cub(queue, scratch, pairs);
    }

    void select(Queue& queue, Span<Uint8> scratch, Span<const Uint8> keep, Uint32* kept,
                Uint32* count) const override {
        run(queue, scratch, keep.size(), "compact",
            [&](CubCall& call) { cub_select(call, keep.data(), kept, count); });
    }

    void reduce(Queue& queue, Span<Uint8> scratch, ReduceInput input, Index count,
                Totals* result) const override {
        run(queue, scratch, count, "reduce",
            [&](CubCall& call) { cub_reduce(call, input, result); });
    }
};

} // namespace

const ArrayBackend* cuda_arrays() {
    static const CudaArrays arrays;
    return &arrays;
}

} // namespace baton::detail
