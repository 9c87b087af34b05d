#pragma once

#include "device_photo.hpp"
#include "jobs.hpp"

#include <baton/io/jpeg_encoder.hpp>

#include <mutex>

namespace filters {

/// A queue, a chain and device memory, which threads take turns at. It opens at its first use.
class PhotoFilter {
public:
    explicit PhotoFilter(const JobOptions& options) : options_(options) {}

    /// Filters `photo` in place. Or, if a JPEG is wanted and the GPU can make it, gives that.
    std::optional<std::string> filter(baton::Photo& photo, bool wants_jpeg = false);

private:
    baton::JpegEncoder* encoder();

    const JobOptions& options_;
    std::mutex mutex_;
    std::optional<baton::Queue> queue_;
    std::optional<baton::FilterChain> chain_;
    std::optional<DevicePhoto> pixels_;
    std::optional<baton::JpegEncoder> encoder_;
    bool has_tried_encoder_ = false;
};

} // namespace filters
