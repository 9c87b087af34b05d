#pragma once

#include <baton/draw/device_data.hpp>
#include <baton/draw/draw_call.hpp>
#include <baton/draw/host_framebuffer.hpp>
#include <baton/gl/program.hpp>

#include <map>

namespace baton {

class Queue;

namespace detail {
struct DepthScratch;
class PixelPass;
struct StagingBuffers;
} // namespace detail

/// Where the scene is seen from. GLM's matrices convert.
struct Viewpoint {
    Mat4 view, projection;
};

struct PointStyle {
    std::string_view label = "draw points";
    float size = 0.009f; ///< The diameter, in the scene's units. Never less than a pixel is drawn.
    /// Linear, and may exceed 1. Left empty, colour follows height.
    std::optional<Vec3> colour{};
};

/// Draws shared resources into the current framebuffer and viewport, and leaves GL's state as it
/// found it. Each draw is timed under its label.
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

    // These read the device's own memory, after the work that is in `queue`. On the map route
    // nothing passes through the host, or waits for the device.
    void draw_points(Queue& queue, const DevicePoints& points, const Viewpoint& viewpoint,
                     const PointStyle& style = {});
    /// Fits a grid and its legend into the viewport. It writes sRGB values, not linear light.
    void draw_field(Queue& queue, const Field& field, const FieldStyle& style = {});

    /// Copies a framebuffer into images, which take its size. Multisampled colour is
    /// averaged; for depth or integers, GL picks one sample.
    void resolve(const HostFramebuffer& from, const FramebufferImages& to);
    /// The other way: replaces the framebuffer's colour or depth, stretching if the sizes differ.
    void draw_back(const FramebufferImages& from, const HostFramebuffer& to);

    /// Runs a fragment shader over the viewport. It gets `vec2 uv`, from 0 to 1.
    void fill(const gl::Program& program, std::vector<Sampled> textures,
              gl::Blend blend = gl::Blend::none) const;
    /// The program for `fill` with this fragment shader, built once.
    const gl::Program& fill_program(const Source& fragment);
    /// Any program, built once for each pair of texts.
    const gl::Program& program(const Source& vertex, const Source& fragment);

    const Interop& interop() const { return interop_; }

private:
    void draw_untimed(const gl::Program& program, const DrawCall& call) const;
    void draw_first_points(const Attribute& positions, Index count, const Viewpoint& viewpoint,
                           const PointStyle& style);

    Interop interop_;
    std::map<std::string, gl::Program> programs_; ///< By the two texts, joined.
    // Made at their first use.
    std::shared_ptr<detail::StagingBuffers> staging_;
    std::shared_ptr<detail::DepthScratch> depth_scratch_;
    std::shared_ptr<detail::PixelPass> image_pass_;
};

} // namespace baton
