#pragma once

#include <baton/compute/queue.hpp>

namespace baton {

namespace detail {
/// Throws `bad_argument` for an image with no pixels.
ImageShape checked_shape(PixelFormat format, const Extent& extent, std::string_view label);
} // namespace detail

/// Pixels in a device's own layout: 2D, or 3D if the extent has depth. Kernels take it as a
/// `Surface` or `Texture`, or their 3D forms. It starts with unknown contents.
template <class Pixel> class Image {
public:
    using Element = Pixel;

    Image(const Device& device, const Extent& extent, std::string label = "image")
        : device_(device), extent_(extent), label_(std::move(label)),
          storage_(device.implementation().allocate_image(
              detail::checked_shape(format_of<Pixel>, extent, label_), label_)) {}

    const Extent& extent() const { return extent_; }
    const std::string& label() const { return label_; }

    detail::Pixels<Pixel> lend() {
        detail::check_present(storage_ != nullptr, "an image");
        return {storage_.get(), &device_, label_};
    }
    detail::Pixels<const Pixel> lend() const { return const_cast<Image&>(*this).lend(); }

private:
    Device device_;
    Extent extent_;
    std::string label_;
    std::unique_ptr<detail::ImageStorage> storage_;
};

} // namespace baton
