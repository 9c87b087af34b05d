// The only code that uses the CUDA runtime. It is slow to compile, so it includes little of ours.

// Keeps these kernels apart from those of a program's own CUB, which may be another version.
#define THRUST_CUB_WRAPPED_NAMESPACE baton_cccl
#define CCCL_DISABLE_NVTX

#include "cub.hpp"

#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_scan.cuh>
#include <cub/device/device_select.cuh>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/transform_iterator.h>

namespace baton::detail {
namespace {

namespace cub = baton_cccl::cub;
namespace thrust = baton_cccl::thrust;

void record_error(CubCall& call, cudaError_t status) {
    if (status != cudaSuccess) call.failure = cudaGetErrorString(status);
}

struct Add {
    __host__ __device__ Totals operator()(const Totals& a, const Totals& b) const { return a + b; }
};

} // namespace

void cub_scan(CubCall& call, const Uint32* from, Uint32* to) {
    record_error(call, cub::DeviceScan::ExclusiveSum(call.scratch, call.bytes, from, to, call.count,
                                                     call.stream));
}

template <class Key>
bool cub_sort(CubCall& call, Key* keys, Uint32* values, Key* spare_keys, Uint32* spare_values,
              int bits) {
    cub::DoubleBuffer<Key> both_keys{keys, spare_keys};
    cub::DoubleBuffer<Uint32> both_values{values, spare_values};
    record_error(call,
                 cub::DeviceRadixSort::SortPairs(call.scratch, call.bytes, both_keys, both_values,
                                                 call.count, 0, bits, call.stream));
    return both_keys.selector != 0;
}
template bool cub_sort(CubCall&, Uint32*, Uint32*, Uint32*, Uint32*, int);
template bool cub_sort(CubCall&, Uint64*, Uint32*, Uint64*, Uint32*, int);

void cub_select(CubCall& call, const Uint8* keep, Uint32* kept, Uint32* count) {
    record_error(call, cub::DeviceSelect::Flagged(call.scratch, call.bytes,
                                                  thrust::counting_iterator<Uint32>{0}, keep, kept,
                                                  count, call.count, call.stream));
}

void cub_reduce(CubCall& call, ReduceInput input, Totals* result) {
    const auto totals =
        thrust::make_transform_iterator(thrust::counting_iterator<Uint32>{0}, input);
    record_error(call, cub::DeviceReduce::Reduce(call.scratch, call.bytes, totals, result,
                                                 call.count, Add{}, Totals{}, call.stream));
}

} // namespace baton::detail
