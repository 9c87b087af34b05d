#include "reader.hpp"

#include <baton/compute/internal/remedy.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace baton::python {
namespace {

Error on_other_device(std::string_view gpu, const Device& device) {
    return {Errc::wrong_device, "read an array", "",
            fmt::format("it is on {0}, and Baton is drawing with {1}; move it there, or pass "
                        "device=\"{0}\" to baton.Viewer or baton.configure",
                        gpu, name_of(device))};
}

} // namespace

Device open_device(std::string_view name) {
    DeviceOptions options = parse_device(name);
    if (options.backend != Backend::cpu && !options.index) options.index = current_cuda_device();
    if (options.backend) return Device{options};
    try {
        return Device{{Backend::cuda, options.index}};
    } catch (const Error& error) {
        print_notice(fmt::format("computing on the CPU: {}. {} device=\"cpu\" hides this notice.",
                                 error.cause(), detail::cuda_remedy(error)));
        return Device{DeviceOptions{Backend::cpu}};
    }
}

std::string name_of(const Device& device) {
    return device.index() ? fmt::format("cuda:{}", *device.index()) : "cpu";
}

Index Reader::stream_for(int gpu) {
    if (queue().device().index() != gpu)
        throw on_other_device(fmt::format("cuda:{}", gpu), queue().device());
    return side_.handle();
}

std::shared_ptr<Marker> Reader::read(std::span<const Array> arrays,
                                     const std::function<void()>& work) {
    bool must_wait = false;
    for (const Array& array : arrays) {
        if (array.on_gpu && !has_gpu()) throw on_other_device("cuda", queue().device());
        if (const auto [low, bytes] = array.span(); bytes > 0)
            detail::check_readable((array.on_gpu ? queue() : host_).device(),
                                   reinterpret_cast<const void*>(low), bytes, "read an array", "");
        if (array.stream) side_.follow(*array.stream);
        must_wait |= array.on_gpu && !array.stays_in_stream;
    }
    has_uploaded_ = false;
    try {
        work();
    } catch (...) {
        queue().finish(); // Some of it may be reading.
        throw;
    }
    for (const Array& array : arrays)
        if (array.stream && array.stays_in_stream) side_.hold_back(*array.stream);
    return must_wait || has_uploaded_ ? queue().mark() : nullptr;
}

Array Reader::copy(const Array& array, Storage& storage) {
    return storage.copy(array.on_gpu ? queue() : host_, array);
}

std::vector<StridedView> Reader::views_of(std::span<const Array> arrays) {
    staging_.resize(std::max(staging_.size(), arrays.size()));
    std::vector<StridedView> views;
    for (Array array : arrays) {
        Staging& staging = staging_[views.size()];
        const bool uploads = !array.on_gpu && has_gpu();
        if (!array.is_plain() || (uploads && !array.is_dense())) array = copy(array, staging.packed);
        if (uploads) array = staging.uploaded.copy(queue(), array);
        has_uploaded_ |= uploads; // From page-locked memory, the copy is still to come.
        views.push_back(array.view());
    }
    return views;
}

} // namespace baton::python
