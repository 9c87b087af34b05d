#pragma once

#include <baton/draw/painter.hpp>

namespace baton::detail {

/// As `Painter::fill`, but by a compute shader where the target allows. Data-centre GPUs run
/// fragments on a few of their multiprocessors, and compute shaders on all of them.
///
/// The shader reads `uv` and the `vec4 settings`, and writes `colour`. It has no other use for the
/// words `in` and `out`, and none for `discard`, derivatives or `gl_FragCoord`.
class PixelPass {
public:
    /// `fragment` must outlive this.
    explicit PixelPass(const Source& fragment) : fragment_(&fragment) {}

    void run(Painter& painter, std::vector<Sampled> textures, Vec4 settings = {},
             gl::Blend blend = gl::Blend::none);

    /// The compute shader alone. False, with nothing done, where that does not suit.
    bool dispatch(const gl::Context& context, const std::vector<Sampled>& textures, Vec4 settings,
                  gl::Blend blend = gl::Blend::none);

    /// Software rasterisers are quicker with fragments, so they get compute shaders only this way.
    void prefer_compute() { prefers_compute_ = true; }

private:
    unsigned compute_program(const gl::Context& context, unsigned format);

    const Source* fragment_;
    bool prefers_compute_ = false;
    std::map<unsigned, gl::Object> programs_; ///< By the target's format.
};

} // namespace baton::detail
