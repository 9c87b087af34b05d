// Reads other libraries' arrays, in order with their work.
#pragma once

#include "array.hpp"
#include "streams.hpp"

#include <deque>

namespace baton::python {

/// "auto", "cpu", "cuda" or "cuda:N". Unless it names one, the GPU is that of the current context.
Device open_device(std::string_view name);
/// "cpu" or "cuda:N".
std::string name_of(const Device& device);

class Reader {
public:
    explicit Reader(const Device& device) : side_(device) {}

    Queue& queue() { return side_.queue(); }
    /// The stream in which a producer on that GPU is to make its array ready.
    Index stream_for(int gpu);

    /// Checks the arrays, and queues `work` after the work that made them. They must stay as they
    /// are until the marker is passed, if there is one.
    [[nodiscard]] std::shared_ptr<Marker> read(std::span<const Array> arrays,
                                               const std::function<void()>& work);

    // For use within `read`.
    /// A copy, on the host or the GPU as the array is.
    Array copy(const Array& array, Storage& storage);
    /// As draws on this device can take them, until the next call.
    std::vector<StridedView> views_of(std::span<const Array> arrays);

private:
    struct Staging {
        Storage packed, uploaded;
    };

    bool has_gpu() { return queue().device().backend() == Backend::cuda; }

    SideQueue side_;
    Queue host_{Device{DeviceOptions{Backend::cpu}}};
    std::deque<Staging> staging_;
    bool has_uploaded_ = false;
};

} // namespace baton::python
