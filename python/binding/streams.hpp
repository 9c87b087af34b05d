// The binding's only use of the driver layer: ordering its work against other libraries'.
#pragma once

#include <baton/compute/queue.hpp>

namespace baton::python {

/// A queue that runs independently of CUDA's default stream, so that it never holds the program up
/// by accident. Streams are named as DLPack names them.
class SideQueue {
public:
    explicit SideQueue(const Device& device);

    Queue& queue() { return queue_; }

    // These are for a CUDA device.
    Index handle() const;
    /// A queue for another library's stream, until the next call of any of these.
    Queue& queue_in(Index stream);
    /// Its later work waits for what is in `stream` now.
    void follow(Index stream);
    /// The other way round.
    void hold_back(Index stream);

private:
    struct Cuda;

    std::shared_ptr<Cuda> cuda_;
    Queue queue_;
};

/// The device of this thread's CUDA context, if it has one.
std::optional<int> current_cuda_device();
/// Waits for every stream, whoever made it.
void finish_all_streams(const Device& device);
/// Keeps this thread's calls from spoiling a graph that another thread is capturing.
void ignore_other_captures(const Device& device);

} // namespace baton::python
