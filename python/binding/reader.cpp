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

void Reader::check(std::span<const Array> arrays) {
    for (const Array& array : arrays) {
        if (array.gpu >= 0) stream_for(array.gpu); // Refuses another GPU.
        if (array.on_gpu && !has_gpu()) throw on_other_device("cuda", queue().device());
        if (const auto [low, bytes] = array.span(); bytes > 0)
            detail::check_readable(queue_for(array).device(), reinterpret_cast<const void*>(low),
                                   bytes, "read an array", "");
        if (array.stream) side_.queue_in(*array.stream);
    }
}

bool Reader::in_order(std::span<const Array> arrays, const std::function<void()>& work) {
    for (const Array& array : arrays)
        if (array.stream) side_.follow(*array.stream);
    try {
        work();
    } catch (...) {
        queue().finish(); // Some of it may be reading.
        throw;
    }
    bool must_wait = false;
    for (const Array& array : arrays) {
        if (array.stays_in_stream) side_.hold_back(array.stream.value());
        must_wait |= array.on_gpu && !array.stays_in_stream;
    }
    return must_wait;
}

std::shared_ptr<Marker>
Reader::read(std::span<const Array> arrays,
             const std::function<void(std::span<const StridedView>)>& work) {
    check(arrays);
    staging_.resize(std::max(staging_.size(), arrays.size()));
    bool has_uploaded = false; // From page-locked memory, the copy is then still to come.
    const bool must_wait = in_order(arrays, [&] {
        std::vector<StridedView> views;
        for (Array array : arrays) {
            Staging& staging = staging_[views.size()];
            const bool uploads = !array.on_gpu && has_gpu();
            if (!array.is_plain() || (uploads && !array.is_dense()))
                array = staging.packed.copy(queue_for(array), array);
            if (uploads) array = staging.uploaded.copy(queue(), array);
            has_uploaded |= uploads;
            views.push_back(array.view());
        }
        work(views);
    });
    return must_wait || has_uploaded ? queue().mark() : nullptr;
}

Reader::Copying Reader::copy(std::span<Array> arrays, std::deque<Storage>& storage,
                             const Copying& before) {
    const std::vector<Array> originals(arrays.begin(), arrays.end());
    storage.resize(arrays.size());
    const auto copy_in = [&](Queue& on_gpu) {
        for (Index i = 0; i < arrays.size(); ++i)
            arrays[i] = storage[i].copy(arrays[i].on_gpu ? on_gpu : host_, originals[i]);
    };
    if (std::ranges::none_of(arrays, &Array::on_gpu)) return copy_in(host_), Copying{};

    // A copy in the producer's own stream needs no events to order it.
    std::optional<Index> stream = arrays[0].stream;
    for (const Array& array : arrays)
        if (!array.stays_in_stream || array.stream != stream) stream.reset();
    if (before.done && before.stream != stream) before.done->wait();
    Queue& used = stream ? side_.queue_in(*stream) : queue();
    if (stream) copy_in(used);
    const bool must_wait = !stream && in_order(originals, [&] { copy_in(used); });
    return {used.mark(), stream, must_wait};
}

} // namespace baton::python
