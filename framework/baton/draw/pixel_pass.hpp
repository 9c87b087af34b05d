#pragma once

#include <baton/draw/painter.hpp>

namespace baton::detail {

/// As `Painter::fill`, but by a compute shader where the target allows. Data-centre GPUs run
/// fragments on a few of their multiprocessors, and compute shaders on all of them.
///
/// The shader starts with `#version`, defines `vec4 shade(vec2 uv)`, and may declare the uniform
/// `vec4 settings`. The `main` of pixel_pass.frag or pixel_pass.comp is appended to it, so it
/// cannot use what only fragments have: `discard`, derivatives or `gl_FragCoord`.
class PixelPass {
public:
    /// `shader` must outlive this.
    explicit PixelPass(const Source& shader);

    void run(Painter& painter, std::vector<Sampled> textures, Vec4 settings = {},
             gl::Blend blend = gl::Blend::none);

    /// Runs it as a fragment shader, which any target allows.
    void draw(Painter& painter, std::vector<Sampled> textures, Vec4 settings,
              gl::Blend blend) const;

    /// Runs it as a compute shader. Returns false, having done nothing, where that would be slower
    /// or would give other pixels.
    bool dispatch(const gl::Context& context, const std::vector<Sampled>& textures, Vec4 settings,
                  gl::Blend blend = gl::Blend::none);

    /// Software rasterisers are quicker with fragments, so they get compute shaders only this way.
    void prefer_compute() { prefers_compute_ = true; }

private:
    unsigned compute_program(const gl::Context& context, unsigned format);

    const Source* shader_;
    std::string fragment_text_; ///< The shader, and the fragment `main`.
    bool prefers_compute_ = false;
    std::map<unsigned, gl::Object> programs_; ///< Compute programs, by the target's format.
};

} // namespace baton::detail
