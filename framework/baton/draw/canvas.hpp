#pragma once

#include <baton/draw/pixel_pass.hpp>
#include <baton/gl/framebuffer.hpp>

namespace baton {

/// How the light of a scene becomes a picture.
struct Look {
    Vec3 background{0.004f, 0.005f, 0.009f};
    float exposure = 1;
    float bloom = 0; ///< The share of all light that spreads into a glow, from 0 to 1.
    /// False shows values as they are: no exposure, bloom, tone curve or sRGB encoding.
    bool develop = true;
    /// Antialiases the edges of solid things. It would blur points.
    bool smooth_edges = false;
    /// False says that no renderer or GL call in a sample's frame tests depth. Then only a draw of
    /// the frame's own that does will clear it, which is slow on a data-centre GPU.
    bool uses_depth = true;
};

/// A scene in linear light of any brightness, and the 8-bit sRGB picture that is made from it.
class Canvas {
public:
    /// A framebuffer of half floats, with depth.
    class Scene : public gl::Framebuffer {
    public:
        Scene(const gl::Context& context, IVec2 size);
        /// As `gl::Framebuffer::clear`, but by a compute shader where that is quicker.
        void clear(Vec4 colour) const;
        void clear_colour(Vec4 colour) const;
        void clear_depth() const;

    private:
        friend Canvas;
        void resize(IVec2 size);

        mutable detail::PixelPass clear_;
    };

    Canvas(const gl::Context& context, IVec2 size);

    /// Keeps its compiled shaders. At a new size the scene is clear, the picture is undefined until
    /// `develop`, and both have new GL names. After a failure it is as it was.
    void resize(IVec2 size);

    IVec2 size() const { return scene_.size(); }
    const Scene& scene() const { return scene_; }
    const gl::Framebuffer& picture() const { return picture_; }

    /// Makes the picture from the scene.
    void develop(Painter& painter, const Look& look) const;

private:
    void blur_bloom(Painter& painter) const;

    Scene scene_;
    gl::Framebuffer picture_;
    std::vector<gl::Framebuffer> bloom_levels_; ///< A mip chain, from a quarter of the size.
    mutable detail::PixelPass blur_, develop_, develop_smoothed_, undeveloped_;
};

} // namespace baton
