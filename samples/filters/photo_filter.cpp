#include "photo_filter.hpp"

#include <fmt/core.h>

namespace filters {

using namespace baton;

void PhotoFilter::open() {
    std::call_once(opened_, [&] {
        queue_.emplace(options_.open_queue());
        chain_.emplace(queue_->device(), options_.filters);
    });
}

JpegCodec* PhotoFilter::codec() {
    open();
    std::call_once(codec_opened_, [&] {
        try {
            if (queue_->device().backend() == Backend::cuda)
                codec_.emplace(*queue_, sibling_ ? sibling_->codec() : nullptr);
        } catch (const Error& error) {
            if (error.code() != Errc::unavailable) throw;
            options_.notify(fmt::format("coding JPEGs on the CPU: {}", error.cause()));
        }
    });
    return codec_ ? &*codec_ : nullptr;
}

void PhotoFilter::end_frame() {
    if (StageTimer* const timer = queue_->timer()) {
        timer->finish();
        timer->timeline()->next_frame();
    }
}

std::optional<std::string> PhotoFilter::filter(const PlainJpeg& file) {
    const std::scoped_lock lock{mutex_};
    if (!codec()) return std::nullopt;
    if (!pixels_ || pixels_->index() != 0) pixels_ = Buffer<Rgba8>{queue_->device(), 0, "photo"};
    try {
        codec_->decode(file, std::get<0>(*pixels_));
    } catch (const Error& error) {
        if (error.code() != Errc::driver_failed) throw;
        return std::nullopt; // nvJPEG refuses some files that libjpeg takes.
    }
    if (!options_.filters.empty()) apply(*queue_, *chain_, *pixels_, *pixels_);
    std::optional jpeg = codec_->encode(std::get<0>(*pixels_), file.tags(), options_.quality);
    end_frame();
    return jpeg;
}

std::optional<std::string> PhotoFilter::filter(Photo& photo, bool wants_jpeg) {
    const std::scoped_lock lock{mutex_};
    open();
    const bool encodes =
        wants_jpeg && !photo.deep() && !photo.grey &&
        photo.extent.count() >= JpegCodec::least_pixels &&
        std::max(photo.extent.width, photo.extent.height) <= JpegCodec::longest_side && codec();

    std::optional<std::string> jpeg;
    if (encodes || !options_.filters.empty()) {
        const auto extent_of = [](const auto& buffer) { return buffer.extent(); };
        if (!pixels_ || pixels_->index() != photo.pixels.index() ||
            std::visit(extent_of, *pixels_) != photo.extent)
            pixels_ = allocate_like(photo, queue_->device());
        upload(*queue_, photo, *pixels_);
        if (!options_.filters.empty()) apply(*queue_, *chain_, *pixels_, *pixels_);
        if (encodes) jpeg = codec_->encode(std::get<0>(*pixels_), photo.tags, options_.quality);
        if (!jpeg) download(*queue_, *pixels_, photo);
    }
    end_frame();
    return jpeg;
}

} // namespace filters
