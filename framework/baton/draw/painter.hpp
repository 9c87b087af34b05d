#pragma once

#include <baton/draw/device_data.hpp>
#include <baton/draw/draw_call.hpp>
#include <baton/draw/grid_placement.hpp>
#include <baton/draw/host_framebuffer.hpp>
#include <baton/draw/splats.hpp>
#include <baton/gl/program.hpp>

#include <functional>
#include <map>

namespace baton {

namespace detail {
class ArrayDraw;
struct ArrayScratch;
struct DepthScratch;
class PixelPass;
} // namespace detail

/// What `Painter::shade` gives its shader, and how it blends the result.
struct ShadeInputs {
    std::vector<Sampled> textures{};
    std::vector<const AnySharedBuffer*> storage{}; ///< Each from the start of its GL buffer.
    gl::Blend blend = gl::Blend::none;
    std::function<void(const gl::Program&)> set_uniforms{};
};

/// Draws shared resources and device data into the current framebuffer and viewport, and leaves
/// GL's state as it found it. Each draw is timed under its label.
class Painter {
public:
    explicit Painter(const Interop& interop) : interop_(interop) {}

    void draw(const gl::Program& program, const DrawCall& call) const;
    /// Also sets the uniforms `mat4 view`, `mat4 projection` and `vec2 viewport` (in pixels).
    void draw(const gl::Program& program, const DrawCall& call, const Viewpoint& viewpoint) const;

    /// Round points. `positions` has two to four numbers; a fourth is ignored.
    void draw_points(const Attribute& positions, const Viewpoint& viewpoint,
                     const PointStyle& style = {});
    /// Stretches a 2D image over the viewport.
    void draw_image(Sampled image, std::string_view label = "draw image");

    // These read their arrays after the work that is in `queue`. On the map route nothing passes
    // through the host. Elements with a NaN position or an index past the end are left out.
    void draw_points(Queue& queue, const DevicePoints& points, const Viewpoint& viewpoint,
                     const PointStyle& style = {});
    void draw_points(Queue& queue, const Attribute& positions, const Viewpoint& viewpoint,
                     const PointStyle& style = {});
    void draw_lines(Queue& queue, const StridedView& positions, const Viewpoint& viewpoint,
                    const LineStyle& style = {});
    void draw_arrows(Queue& queue, const StridedView& origins, const StridedView& vectors,
                     const Viewpoint& viewpoint, const ArrowStyle& style = {});
    /// `triangles` has three integers for each.
    void draw_mesh(Queue& queue, const StridedView& positions, const StridedView& triangles,
                   const Viewpoint& viewpoint, const MeshStyle& style = {});
    /// A 3D grid of scalars. Draw solid things first: they hide it, and it hides nothing.
    void draw_volume(Queue& queue, const StridedView& values, const Viewpoint& viewpoint,
                     const VolumeStyle& style = {});
    /// 3D Gaussians. As with a volume, draw solid things first.
    void draw_splats(Queue& queue, const Splats& splats, const Viewpoint& viewpoint,
                     const SplatStyle& style = {});
    void draw_splats(Queue& queue, const SplatArrays& arrays, const Viewpoint& viewpoint,
                     const SplatStyle& style = {});
    /// Fits a grid of scalars and its legend into the viewport.
    GridPlacement draw_field(Queue& queue, const Field& field, const FieldStyle& style = {},
                             const GridZoom& zoom = {});
    /// Fits a grid of greys, greys with alpha, RGB or RGBA into the viewport.
    GridPlacement draw_image(Queue& queue, const StridedView& image, const ImageStyle& style = {},
                             const GridZoom& zoom = {});

    /// One line of UTF-8, in the top left corner.
    void draw_caption(std::string_view text);

    /// The corners of the box around the finite positions, and any arrows from them, if there are
    /// any. It waits for the device.
    std::optional<std::array<Vec3, 2>> find_bounds(Queue& queue, const StridedView& positions,
                                                   const OptionalView& vectors = {},
                                                   float scale = 1);

    /// As `Splats::bulk`, for any positions.
    std::optional<Bounds> find_bulk(Queue& queue, const StridedView& positions);

    /// Those draws write sRGB values. Name a canvas's scene, by its id, and there they write what
    /// `Canvas::develop` turns into the same colours. 0 names none.
    void set_scene(unsigned framebuffer) { scene_ = framebuffer; }
    /// Legends, and fields that have one, keep within this part of the framebuffer, in pixels.
    void set_clear_area(std::optional<IVec4> area) { clear_area_ = area; }

    /// Copies a framebuffer into images, which take its size. Multisampled colour is
    /// averaged; for depth or integers, GL picks one sample.
    void resolve(const HostFramebuffer& from, const FramebufferImages& to);
    /// The other way: replaces the framebuffer's colour or depth, stretching if the sizes differ.
    void draw_back(const FramebufferImages& from, const HostFramebuffer& to);

    /// Runs a fragment shader over the viewport. It gets `vec2 uv`, from 0 to 1.
    void fill(const gl::Program& program, std::vector<Sampled> textures,
              gl::Blend blend = gl::Blend::none) const;
    /// As `fill`, for a shader that defines `vec4 shade(vec2 uv)` in place of a `main`, and uses no
    /// `discard`, derivatives or `gl_FragCoord`. Where the target allows, it runs as a compute
    /// shader, which is many times faster on a data-centre GPU.
    void shade(const Source& shader, const ShadeInputs& inputs = {});
    /// The program for `fill` with this fragment shader, built once.
    const gl::Program& fill_program(const Source& fragment);
    /// Any program, built once for each pair of texts.
    const gl::Program& program(const Source& vertex, const Source& fragment);

    const Interop& interop() const { return interop_; }

private:
    friend class detail::ArrayDraw;
    friend class detail::PixelPass;

    void draw_untimed(const gl::Program& program, const DrawCall& call) const;

    Interop interop_;
    unsigned scene_ = 0;
    std::optional<IVec4> clear_area_;
    std::map<std::string, gl::Program> programs_; ///< By the two texts, joined.
    // Made at their first use.
    std::shared_ptr<detail::ArrayScratch> array_scratch_;
    std::shared_ptr<detail::DepthScratch> depth_scratch_;
    std::map<std::string, std::shared_ptr<detail::PixelPass>, std::less<>> passes_; ///< By text.
};

} // namespace baton
