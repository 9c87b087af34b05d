#include "streams.hpp"

#include <baton/core/system.hpp>
#include <baton/cuda/event.hpp>

#include <fmt/core.h>

namespace baton::python {

struct SideQueue::Cuda {
    explicit Cuda(const cuda::Context& context)
        : stream(context, "Baton"), event(context, {.label = "order", .timing = false}) {}

    void order(const cuda::Stream& earlier, const cuda::Stream& later) {
        event.record(earlier);
        later.wait(event);
    }

    cuda::Stream stream;
    cuda::Event event;
    std::optional<Queue> borrowed;
};

SideQueue::SideQueue(const Device& device)
    : cuda_(device.backend() == Backend::cuda ? std::make_shared<Cuda>(device.cuda()) : nullptr),
      queue_(cuda_ ? Queue{device, cuda_->stream} : Queue{device}) {}

Index SideQueue::handle() const {
    return reinterpret_cast<Index>(queue_.cuda().handle());
}

Queue& SideQueue::queue_in(Index stream) {
    auto* const handle = reinterpret_cast<CUstream>(stream);
    std::optional<Queue>& borrowed = cuda_->borrowed;
    if (!borrowed || borrowed->cuda().handle() != handle) {
        // Any but a default stream is an address, which the driver reads unchecked.
        if (stream > 2 && !detail::host_can_read(handle))
            throw Error{Errc::bad_argument, "read an array", "",
                        fmt::format("its stream, {:#x}, is no CUDA stream", stream)};
        borrowed.emplace(queue_.device(),
                         cuda::Stream::borrow(cuda_->stream.context(), handle, "the array's"));
    }
    if (borrowed->cuda().capturing())
        throw Error{Errc::unsupported, "read an array", "",
                    "its stream is being captured in a CUDA graph; draw it after the replay"};
    return *borrowed;
}

void SideQueue::follow(Index stream) {
    cuda_->order(queue_in(stream).cuda(), cuda_->stream);
}

void SideQueue::hold_back(Index stream) {
    cuda_->order(cuda_->stream, queue_in(stream).cuda());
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
