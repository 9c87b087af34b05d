#include <baton/algorithms/detail/arrays/array_backend.hpp>

const baton::detail::ArrayBackend* baton::detail::cuda_arrays() {
    return nullptr;
}
