#pragma once

#include <baton/cuda/object.hpp>

namespace baton::cuda {

/// Work that runs in order. Wraps cuStreamCreate, cuStreamDestroy and cuStreamSynchronize.
class Stream : public Object<CUstream, &Driver::StreamDestroy> {
public:
    /// A stream with no implicit order against stream 0.
    explicit Stream(const Context& context, std::string label = "stream");

    /// Takes a `cudaStream_t` too, and `CU_STREAM_LEGACY` or `CU_STREAM_PER_THREAD`.
    static Stream borrow(const Context& context, CUstream handle, std::string label = "stream");

    void synchronize() const;

private:
    using Object::Object;
};

} // namespace baton::cuda
