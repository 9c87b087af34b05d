#pragma once

#include <baton/draw/draw_call.hpp>
#include <baton/gl/program.hpp>

#include <map>

namespace baton {

/// Where the scene is seen from. GLM's matrices convert.
struct Viewpoint {
    Mat4 view, projection;
};

struct PointStyle {
    std::string_view label = "draw points";
    float size = 0.009f; ///< The diameter, in the scene's units. Never less than a pixel is drawn.
    /// Linear, and may exceed 1. Left empty, colour follows height.
    std::optional<Vec3> colour;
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

    /// Runs a fragment shader over the viewport. It gets `vec2 uv`, from 0 to 1.
    void fill(const gl::Program& program, std::vector<Sampled> textures,
              gl::Blend blend = gl::Blend::none) const;
    /// The program for `fill` with this fragment shader, built once. `fragment` must outlive this.
    const gl::Program& fill_program(const Source& fragment);
    /// Any program, built once. The sources must outlive this.
    const gl::Program& program(const Source& vertex, const Source& fragment);

    const Interop& interop() const { return interop_; }

private:
    void draw_untimed(const gl::Program& program, const DrawCall& call) const;

    Interop interop_;
    std::map<std::pair<const Source*, const Source*>, gl::Program> programs_;
};

} // namespace baton
