#pragma once

#include <baton/draw/painter.hpp>

namespace baton::detail {

/// The text, with any of Baton's own shaders that it includes.
std::string with_includes(const Source& shader);

/// What `Painter::shade` runs. Data-centre GPUs run fragments on a few of their multiprocessors,
/// and compute shaders on all of them. The `main` of pixel_pass.frag or pixel_pass.comp is appended
/// to the shader, which may declare the uniform `vec4 settings`.
class PixelPass {
public:
    using Inputs = ShadeInputs;

    explicit PixelPass(const Source& shader);

    void run(Painter& painter, std::vector<Sampled> textures, Vec4 settings = {},
             gl::Blend blend = gl::Blend::none);
    void run(Painter& painter, const Inputs& inputs);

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
    const gl::Program& compute_program(const gl::Context& context, unsigned format);
    void run_fragments(Painter& painter, const Inputs& inputs) const;
    bool run_compute(const gl::Context& context, const Inputs& inputs);

    std::string name_, text_;
    std::string fragment_text_; ///< The shader, and the fragment `main`.
    bool prefers_compute_ = false;
    std::map<unsigned, gl::Program> programs_; ///< Compute programs, by the target's format.
};

} // namespace baton::detail
