#pragma once

#include "compose.cuh"

#include <baton/app/frame.hpp>

namespace filters {

/// Zoom, pan and the before-and-after split. Lengths are window pixels from the top left.
class Loupe {
public:
    /// `pixel_shape` is the width of the photo's pixels over their height.
    Loupe(const Extent& photo, float pixel_shape);

    /// Follows the mouse and keys. The panel takes `margin` on the left. `split` is a share of the
    /// photo's visible width, and is null while there is nothing to compare.
    void follow(const Frame& frame, float margin, float* split);
    /// The texture to compose, which is drawn over the whole window. It is smaller along one side
    /// if pixels are not square, so that drawing stretches them.
    const Extent& view() const { return view_; }
    /// In the pixels of that texture.
    const Lens& lens() const { return lens_; }

    void fit() { fitted_ = true; }
    void show_actual_size() { zoom_to(1, (low_ + high_) / 2); }

    /// The split's handle and captions, behind the overlay's windows.
    void draw_handle(const Frame& frame) const;

private:
    void zoom_to(float zoom, Vec2 fixed);
    /// The corners of what shows of the photo.
    Vec2 visible_low() const { return max(corner_, low_); }
    Vec2 visible_high() const { return min(corner_ + photo_ * zoom_, high_); }

    Vec2 stretch_, photo_, low_{}, high_{}, corner_{};
    float zoom_ = 1;
    bool fitted_ = true, was_pressed_ = false, holds_split_ = false, near_split_ = false;
    int split_ = -1;
    Extent view_;
    Lens lens_{};
};

} // namespace filters
