#include "photo_filter.hpp"

#include <fmt/core.h>

#include <utility>

namespace filters {

using namespace baton;

JpegEncoder* PhotoFilter::encoder() {
    if (queue_->device().backend() == Backend::cuda && !std::exchange(has_tried_encoder_, true)) {
        try {
            encoder_.emplace(*queue_);
        } catch (const Error& error) {
            if (error.code() != Errc::unavailable) throw;
            options_.notify(fmt::format("encoding JPEGs on the CPU: {}", error.cause()));
        }
    }
    return encoder_ ? &*encoder_ : nullptr;
}

std::optional<std::string> PhotoFilter::filter(Photo& photo, bool wants_jpeg) {
    const std::scoped_lock lock{mutex_};
    if (!queue_) queue_.emplace(options_.open_queue());
    if (!chain_) chain_.emplace(queue_->device(), options_.filters);
    // For a small picture, opening nvJPEG would cost more than it saves.
    constexpr Index least_pixels = 1 << 20;
    const bool encodes =
        wants_jpeg && !photo.deep() && !photo.grey && photo.extent.count() >= least_pixels &&
        std::max(photo.extent.width, photo.extent.height) <= JpegEncoder::longest_side && encoder();

    std::optional<std::string> jpeg;
    if (encodes || !options_.filters.empty()) {
        const auto extent_of = [](const auto& buffer) { return buffer.extent(); };
        if (!pixels_ || pixels_->index() != photo.pixels.index() ||
            std::visit(extent_of, *pixels_) != photo.extent)
            pixels_ = allocate_like(photo, queue_->device());
        upload(*queue_, photo, *pixels_);
        if (!options_.filters.empty()) apply(*queue_, *chain_, *pixels_, *pixels_);
        if (encodes) jpeg = encoder_->encode(std::get<0>(*pixels_), photo.tags, options_.quality);
        if (!jpeg) download(*queue_, *pixels_, photo);
    }
    if (StageTimer* const timer = queue_->timer()) {
        timer->finish();
        timer->timeline()->next_frame();
    }
    return jpeg;
}

} // namespace filters
