#pragma once

#include "device_photo.hpp"
#include "jobs.hpp"

#include <baton/io/jpeg_codec.hpp>

#include <mutex>

namespace filters {

/// A queue, a chain and device memory, which threads take turns at. It opens at its first use.
class PhotoFilter {
public:
    explicit PhotoFilter(const JobOptions& options, PhotoFilter* sibling = nullptr)
        : options_(options), sibling_(sibling) {}

    /// Filters `photo` in place. Or, if a JPEG is wanted and the GPU can make it, gives that.
    std::optional<std::string> filter(baton::Photo& photo, bool wants_jpeg = false);
    /// From JPEG to JPEG, all on the GPU. Nothing if that cannot be done.
    std::optional<std::string> filter(const baton::PlainJpeg& file);

    /// Opens nvJPEG, which is shared with any sibling. Null if there is none.
    baton::JpegCodec* codec();

private:
    void open();
    void end_frame();

    const JobOptions& options_;
    PhotoFilter* sibling_;
    std::mutex mutex_;
    std::once_flag opened_, codec_opened_;
    std::optional<baton::Queue> queue_;
    std::optional<baton::FilterChain> chain_;
    std::optional<DevicePhoto> pixels_;
    std::optional<baton::JpegCodec> codec_;
};

} // namespace filters
