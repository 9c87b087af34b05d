// CUB's algorithms for fixed types. They run in the context that is current.
#pragma once

#include <kernels/algorithms/reduce_input.hpp>

struct CUstream_st;

namespace baton::detail {

struct CubCall {
    void* scratch = nullptr; ///< If null, the call only sets `bytes` to the size that it needs.
    Index bytes = 0;
    CUstream_st* stream = nullptr;
    int count = 0;
    const char* failure = nullptr; ///< Set to the runtime's description of any error.
};

void cub_scan(CubCall& call, const Uint32* from, Uint32* to);
/// True if the result is in `spare_keys` and `spare_values`.
template <class Key>
bool cub_sort(CubCall& call, Key* keys, Uint32* values, Key* spare_keys, Uint32* spare_values,
              int bits);
void cub_select(CubCall& call, const Uint8* keep, Uint32* kept, Uint32* count);
void cub_reduce(CubCall& call, ReduceInput input, Totals* result);

} // namespace baton::detail
