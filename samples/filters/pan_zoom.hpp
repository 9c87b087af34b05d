#pragma once

#include "compose.cuh"

#include <baton/app/frame.hpp>

namespace filters {

/// Zoom, pan and the before-and-after split. Lengths are window pixels from the top left.
class PanZoom {
public:
    /// `pixel_shape` is the width of the photo's pixels over their height.
    PanZoom(const Extent& photo, float pixel_shape);

    /// Handles the mouse and keys. The panel takes `margin` on the left. `split` is a fraction of
    /// the photo's visible width, and is null while there is nothing to compare.
    void update(const Frame& frame, float margin, float* split);
    /// The size of the texture that `compose` fills and GL draws over the whole window. It is
    /// smaller along one side if pixels are not square, so that drawing stretches them.
    const Extent& texture_extent() const { return texture_extent_; }
    /// In the pixels of that texture.
    const ViewTransform& transform() const { return transform_; }

    void fit() { fitted_ = true; }
    void show_actual_size() { zoom_to(1, (area_min_ + area_max_) / 2); }

    /// Draws the split's handle and captions, behind the overlay's windows.
    void draw_handle(const Frame& frame) const;

private:
    void zoom_to(float zoom, Vec2 pivot);
    /// The corners of the photo's visible part.
    Vec2 visible_min() const { return max(corner_, area_min_); }
    Vec2 visible_max() const { return min(corner_ + photo_size_ * zoom_, area_max_); }

    Vec2 stretch_, photo_size_, area_min_{}, area_max_{}, corner_{};
    float zoom_ = 1;
    bool fitted_ = true, was_pressed_ = false, dragging_split_ = false, near_split_ = false;
    int split_ = -1;
    Extent texture_extent_;
    ViewTransform transform_{};
};

} // namespace filters
