#include "streams.hpp"

#include <baton/core/system.hpp>
#include <baton/cuda/event.hpp>

#include <fmt/core.h>

namespace baton::python {

struct SideQueue::Cuda {
    explicit Cuda(const cuda::Context& context)
        : stream(context, "Baton"), event(context, {.label = "order", .timing = false}) {}

    cuda::Stream borrow(Index handle) const {
        auto* const other = reinterpret_cast<CUstream>(handle);
        return cuda::Stream::borrow(stream.context(), other, "the array's");
    }

    void order(const cuda::Stream& earlier, const cuda::Stream& later) {
        event.record(earlier);
        later.wait(event);
    }

    cuda::Stream stream;
    cuda::Event event;
    Index checked = 0;
};

SideQueue::SideQueue(const Device& device)
    : cuda_(device.backend() == Backend::cuda ? std::make_shared<Cuda>(device.cuda()) : nullptr),
      queue_(cuda_ ? Queue{device, cuda_->stream} : Queue{device}) {}

Index SideQueue::handle() const {
    return reinterpret_cast<Index>(queue_.cuda().handle());
}

void SideQueue::follow(Index stream) {
    // Any but a default stream is an address, which the driver reads unchecked.
    if (stream > 2 && stream != cuda_->checked) {
        if (!detail::host_can_read(reinterpret_cast<const void*>(stream)))
            throw Error{Errc::bad_argument, "read an array", "",
                        fmt::format("its stream, {:#x}, is no CUDA stream", stream)};
        cuda_->checked = stream;
    }
    const cuda::Stream other = cuda_->borrow(stream);
    if (other.capturing())
        throw Error{Errc::unsupported, "read an array", "",
                    "its stream is being captured in a CUDA graph; draw it after the replay"};
    cuda_->order(other, cuda_->stream);
}

void SideQueue::hold_back(Index stream) {
    cuda_->order(cuda_->stream, cuda_->borrow(stream));
}

std::optional<int> current_cuda_device() {
    try {
        return cuda::Context::current().device().index();
    } catch (const Error&) {
        return std::nullopt;
    }
}

void finish_all_streams(const Device& device) {
    device.cuda().synchronize();
}

void ignore_other_captures(const Device& device) {
    CUstreamCaptureMode mode = CU_STREAM_CAPTURE_MODE_RELAXED;
    if (device.backend() == Backend::cuda)
        device.cuda().enter()->ThreadExchangeStreamCaptureMode(&mode).ignore();
}

} // namespace baton::python
