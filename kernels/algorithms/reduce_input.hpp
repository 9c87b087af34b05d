#pragma once

#include <baton/algorithms/totals.hpp>

namespace baton::detail {

/// The input of a reduction. Its element type is a run-time value, so that CUB is compiled once.
struct ReduceInput {
    enum class Type { float32, float64, uint32 };
    const void* data;
    Type type;

    /// The totals of one element.
    BATON_FN Totals operator()(Index i) const {
        const double value = type == Type::float32   ? double(static_cast<const float*>(data)[i])
                             : type == Type::float64 ? static_cast<const double*>(data)[i]
                                                     : double(static_cast<const Uint32*>(data)[i]);
        return {value, value, value};
    }
};

} // namespace baton::detail
