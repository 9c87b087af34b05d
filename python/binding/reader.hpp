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

    /// Checks the arrays, and calls `work` with views that draws in `queue()` can take. The arrays
    /// must stay as they are until the marker is passed, if there is one.
    [[nodiscard]] std::shared_ptr<Marker>
    read(std::span<const Array> arrays,
         const std::function<void(std::span<const StridedView>)>& work);

    /// Throws unless each can be read.
    void check(std::span<const Array> arrays);
    struct Copying {
        std::shared_ptr<Marker> done; ///< Null if all were on the host.
        std::optional<Index> stream;  ///< The producer's, if the copies are made there.
        bool must_wait = false;       ///< Whether the originals must stay as they are until then.
    };
    /// Replaces checked arrays with copies, each on the host or the GPU as it was. `before` is the
    /// last copy into that storage.
    [[nodiscard]] Copying copy(std::span<Array> arrays, std::deque<Storage>& storage,
                               const Copying& before);

private:
    struct Staging {
        Storage packed, uploaded;
    };

    bool has_gpu() { return queue().device().backend() == Backend::cuda; }
    Queue& queue_for(const Array& array) { return array.on_gpu ? queue() : host_; }
    /// Runs `work` between the producers' earlier and later work. True if the host must wait too.
    bool in_order(std::span<const Array> arrays, const std::function<void()>& work);

    SideQueue side_;
    Queue host_{Device{DeviceOptions{Backend::cpu}}};
    std::deque<Staging> staging_;
};

} // namespace baton::python
