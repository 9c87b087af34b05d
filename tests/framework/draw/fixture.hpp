// A small scene to draw into, and ways to compare what was drawn.
#pragma once

#include <support/errors.hpp>
#include <support/sharing.hpp>

#include <baton/app/camera.hpp>
#include <baton/draw.hpp>

namespace baton::test {

/// Linear light, row by row from the bottom.
struct Shot {
    IVec2 size;
    std::vector<Vec4> pixels;

    Vec3 at(IVec2 pixel) const { return pixels.at(Index(pixel.y) * size.x + pixel.x).xyz(); }
    Vec3 sum() const {
        DVec3 total{};
        for (const Vec4 pixel : pixels) total += DVec3(pixel.xyz());
        return Vec3(total);
    }
};

class Scene : public OnEachRoute {
protected:
    static constexpr IVec2 size{161, 119}; // No multiple of any tile.
    static constexpr Raster paths[]{Raster::compute, Raster::gl};

    Viewpoint viewpoint() const { return {camera.view(), camera.projection(size)}; }

    IVec2 pixel_of(Vec3 point) const {
        const Vec4 clip = viewpoint().projection * (viewpoint().view * Vec4{point, 1});
        return IVec2((clip.xy() / clip.w + 1) * 0.5f * Vec2(size));
    }

    Shot shoot(const std::function<void()>& draw) {
        if (!canvas_) canvas_.emplace(context(), size);
        canvas_->scene().clear({});
        const gl::DrawTarget target = canvas_->scene().bind();
        draw();
        std::vector<Rgba16f> halves(Index(size.x) * size.y);
        canvas_->scene().colour().download({}, halves.data());
        return {size, {halves.begin(), halves.end()}};
    }

    /// The last shot, as it would be shown.
    std::vector<Uint32> developed() {
        Painter painter{interop()};
        canvas_->develop(painter, {});
        return pixels_of(canvas_->picture().colour());
    }

    /// The tolerance that docs/guide/drawing.md states. A pixel's centre can lie within rounding of
    /// an outline, or of the line where two spheres meet, and then belongs to either.
    void expect_same_picture(const std::function<void(Raster)>& draw) {
        EXPECT_GT(length(shoot([&] { draw(Raster::compute); }).sum()), 100);
        const std::vector<Uint32> ours = developed();
        shoot([&] { draw(Raster::gl); });
        const std::vector<Uint32> theirs = developed();
        double sum = 0, outliers = 0;
        for (Index i = 0; i < ours.size(); ++i) {
            int worst = 0;
            for (const int shift : {0, 8, 16}) {
                const int gap =
                    std::abs(int(ours[i] >> shift & 255) - int(theirs[i] >> shift & 255));
                worst = std::max(worst, gap);
                sum += gap;
            }
            outliers += worst > 2;
        }
        EXPECT_LT(sum / double(3 * ours.size()), 0.25);
        EXPECT_LT(outliers / double(ours.size()), 0.002);
    }

    Buffer<Vec4> upload(const std::vector<Vec4>& values) { return {queue(), values}; }

    /// Random positions in a cube, with w from `low` to `high`.
    Buffer<Vec4> scatter(Index count, float reach, float low, float high) {
        std::vector<Vec4> places(count);
        for (Vec4& place : places)
            place = {reach * Vec3{random_.uniform(-1, 1), random_.uniform(-1, 1),
                                  random_.uniform(-1, 1)},
                     random_.uniform(low, high)};
        return upload(places);
    }

    Buffer<Vec4> tints(Index count, float opacity) {
        std::vector<Vec4> colours(count);
        for (Vec4& colour : colours)
            colour = {random_.uniform(), random_.uniform(), random_.uniform(), opacity};
        return upload(colours);
    }

    Camera camera{.distance = 4, .yaw = 0, .pitch = 0};

private:
    std::optional<Canvas> canvas_;
    Random random_{7};
};

} // namespace baton::test
