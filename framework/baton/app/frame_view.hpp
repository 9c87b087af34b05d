// The draws, camera and pointer that a `Frame`, a `Viewer` and each part of them have.
#pragma once

#include <baton/app/camera.hpp>
#include <baton/draw/canvas.hpp>

namespace baton {

namespace detail {
class ViewSet;
struct ViewState;
} // namespace detail

/// A rectangle of a frame, with its own camera. It is a handle, which is valid for that frame.
/// The draws are those of `Painter`.
class FrameView {
public:
    /// In pixels.
    IVec2 size() const;
    /// From this view's corner. A drag belongs to the view in which it began.
    const Mouse& mouse() const;
    /// That of the whole frame.
    const Input& input() const;
    Camera& camera();
    Viewpoint viewpoint() const;
    Rays rays() const;
    /// Where the pointer is, on the plane through `anchor` that faces the camera.
    Vec3 point_under_mouse(Vec3 anchor = {}) const;
    /// Whether the camera or the size differs from the last frame's. True in the first.
    bool view_changed() const;
    /// Hides the cursor and keeps it in the window. Esc frees it until the next click.
    void capture_cursor(bool captured);

    /// A part of this view. `region` is x, y, width and height, from 0 to 1 and from the bottom
    /// left. The name keeps its camera between frames; that starts as `first`, or as this one's.
    FrameView view(std::string_view name, Vec4 region, const std::optional<Camera>& first = {});
    /// Equal parts, in reading order. Those of the whole frame keep clear of the overlay's panels.
    std::vector<FrameView> split(int columns, int rows = 1);
    /// Draws in the coordinates of a field or image that this view has drawn, and only on it.
    FrameView on(const GridPlacement& grid) const;
    /// While the result lives, other renderers and GL calls draw into this view.
    gl::DrawTarget bind() const;

    void draw_points(const Attribute& positions, const PointStyle& style = {});
    void draw_points(const DevicePoints& points, const PointStyle& style = {});
    void draw_lines(const StridedView& positions, const LineStyle& style = {});
    void draw_arrows(const StridedView& origins, const StridedView& vectors,
                     const ArrowStyle& style = {});
    /// It turns `Look::smooth_edges` on for this frame.
    void draw_mesh(const StridedView& positions, const StridedView& triangles,
                   const MeshStyle& style = {});
    void draw_volume(const StridedView& values, const VolumeStyle& style = {});
    void draw_splats(const Splats& splats, const SplatStyle& style = {});
    void draw_splats(const SplatArrays& arrays, const SplatStyle& style = {});
    GridPlacement draw_field(const Field& field, const FieldStyle& style = {});
    GridPlacement draw_image(const StridedView& image, const ImageStyle& style = {});
    void draw_caption(std::string_view text);
    /// Stretches a texture of linear light over the view.
    void draw_image(Sampled image);
    /// Draws with your own shaders, which get the uniforms `view`, `projection` and `viewport`.
    void draw(const gl::Program& program, const DrawCall& call);

protected:
    explicit FrameView(detail::ViewSet* views) : views_(views) {}
    void attach(detail::ViewSet& views) { views_ = &views; }

private:
    class Drawing;

    detail::ViewState& state() const;

    detail::ViewSet* views_;
    detail::ViewState* part_ = nullptr; ///< Null for the whole frame.
    std::optional<GridPlacement> grid_;
};

} // namespace baton
