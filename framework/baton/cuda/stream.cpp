#include <baton/cuda/stream.hpp>

namespace baton::cuda {

Stream::Stream(const Context& context, std::string label) : Object(context, std::move(label)) {
    create("create stream", &Driver::StreamCreate, CU_STREAM_NON_BLOCKING);
}

Stream Stream::borrow(const Context& context, CUstream handle, std::string label) {
    return {context, std::move(label), handle};
}

void Stream::synchronize() const {
    enter()->StreamSynchronize(handle()).check("wait for stream", label());
}

} // namespace baton::cuda
