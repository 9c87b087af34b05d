#pragma once

#include <baton/algorithms/filters.hpp>
#include <baton/io/photo.hpp>

namespace filters {

/// A photo's pixels in device memory, with 8 or 16 bits a channel.
using DevicePhoto = std::variant<baton::Buffer<baton::Rgba8>, baton::Buffer<baton::Rgba16>>;

/// Allocates device memory for a photo of this size and depth.
inline DevicePhoto allocate_like(const baton::Photo& photo, const baton::Device& device) {
    if (photo.deep()) return baton::Buffer<baton::Rgba16>{device, photo.extent, "photo"};
    return baton::Buffer<baton::Rgba8>{device, photo.extent, "photo"};
}

inline void upload(baton::Queue& queue, const baton::Photo& from, DevicePhoto& to) {
    std::visit(
        [&]<class Pixel>(baton::Buffer<Pixel>& buffer) {
            queue.copy(std::get<std::vector<Pixel>>(from.pixels), buffer);
        },
        to);
}

inline void download(baton::Queue& queue, const DevicePhoto& from, baton::Photo& to) {
    std::visit(
        [&]<class Pixel>(const baton::Buffer<Pixel>& buffer) {
            queue.copy(buffer, std::get<std::vector<Pixel>>(to.pixels));
        },
        from);
}

inline void apply(baton::Queue& queue, baton::FilterChain& chain, const DevicePhoto& from,
                  DevicePhoto& to) {
    std::visit([&](const auto& in, auto& out) { chain.apply(queue, in, out); }, from, to);
}

} // namespace filters
