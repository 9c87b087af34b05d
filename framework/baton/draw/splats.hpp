// 3D Gaussian splats on a device, and their renderer: see docs/guide/splats.md.
#pragma once

#include <baton/compute/buffer.hpp>
#include <baton/draw/lighting.hpp>
#include <baton/draw/splat_scene.hpp>
#include <baton/draw/styles.hpp>

namespace baton {

namespace detail {
struct StoredSplats;
} // namespace detail

/// A trainer's own arrays, in a device's memory.
struct SplatArrays {
    StridedView positions;
    StridedView rotations; ///< w, x, y and z, at any length.
    StridedView scales;    ///< Logarithms, unless `activated`.
    StridedView opacities; ///< Logits, unless `activated`.
    /// For each splat, a row of 1, 4, 9 or 16 RGB terms: an extent of `{terms, count}`.
    StridedView harmonics;
    OptionalView rest{}; ///< The later terms, where a trainer keeps them apart from the first.
    bool activated = false;
};

/// Splats in the form that is drawn. One whose place or shape is not finite is never seen.
class Splats {
public:
    static constexpr Index most = 1 << 29;
    /// 48 at degree 0, and 128 at degree 3.
    static Index bytes_each(int degree);

    /// Throws `size_mismatch` unless the scene's arrays agree.
    Splats(Queue& queue, const SplatScene& scene);
    /// With unknown contents.
    Splats(const Device& device, Index count, int degree);

    Index size() const { return count_; }
    int degree() const { return degree_; }
    /// Whether the scene says that it was trained with antialiasing.
    bool antialiased() const { return antialiased_; }
    /// A box around most of them, which leaves out strays. It waits for the device.
    std::optional<Bounds> bulk(Queue& queue) const;
    /// Throws `wrong_device` unless they are on `device`.
    detail::StoredSplats stored(const Device& device) const;

private:
    Index count_;
    int degree_;
    bool antialiased_ = false;
    Buffer<Vec4> memory_;
};

struct SplatStyle {
    enum class View {
        colour,
        depth, ///< From red to blue, over three octaves about `middle_depth`.
        work,  ///< How many splats each tile of 8x8 pixels blends, up to white for 4096.
    };

    std::string_view label = "draw splats";
    int degree = 3;                    ///< The highest harmonics to use.
    float scale = 1;                   ///< Multiplies each splat's size.
    std::optional<bool> antialiased{}; ///< Left empty, as the scene says.
    std::optional<Bounds> crop{};      ///< Only splats with their centres in it are drawn.
    View view = View::colour;
    float middle_depth = 1;
    /// Whether what GL has drawn hides them. That needs a copy of the depth buffer.
    bool depth_test = true;
};

/// What a `SplatRenderer` writes: an `Image` or a mapped `SharedImage` each. Row 0 is the bottom
/// one.
struct SplatImages {
    /// Display values, premultiplied by the alpha.
    detail::Argument<Surface<Rgba16f>> colour;
    /// The distance ahead of the camera, as a mean by the same weights; 0 where the alpha is.
    detail::Argument<Surface<float>> depth = Surface<float>{};
    /// Read, not written: the window depths of solid things, which hide the splats behind them.
    detail::Argument<Span2<const float>> hiders = Span2<const float>{};
};

/// Draws splats into images, with no need of GL. `Painter::draw_splats` draws them into a
/// framebuffer.
class SplatRenderer {
public:
    explicit SplatRenderer(const Device& device);

    /// The device never waits for the host. The host waits until the splats have been projected,
    /// to learn whether the lists were long enough; if not, it grows them and draws again.
    void render(Queue& queue, const Splats& splats, const Viewpoint& viewpoint,
                const SplatImages& images, const SplatStyle& style = {});

private:
    struct State;
    std::shared_ptr<State> state_;
};

} // namespace baton
