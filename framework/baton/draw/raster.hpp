// The two ways to turn particles into pixels, and the choice between them.
#pragma once

#include <baton/compute/queue.hpp>
#include <baton/draw/painter.hpp>
#include <baton/gl/framebuffer.hpp>

namespace baton {

enum class Raster {
    automatic, ///< The faster of the two, as measured while drawing.
    compute,   ///< Kernels write the pixels with atomics, and GL takes one image.
    gl,        ///< Kernels fill a vertex buffer, and GL rasterises it.
};

/// "auto", "compute" or "gl".
std::string_view to_string(Raster raster);
/// Those names, for a parameter's choices.
std::vector<std::string> raster_names();
/// Throws `bad_usage`.
Raster parse_raster(std::string_view name);

/// Finds the faster path by a contest that does not change the picture. The path in use is timed.
/// Then the other, the challenger, draws a growing fraction of the particles off screen, one step
/// in each frame, until it has clearly lost or has drawn them all. So a path that is a hundred
/// times slower is never run in full. On a GPU, the first frame takes all the steps of its contest.
class RasterChoice {
public:
    /// Draws the first `count` particles into the current framebuffer.
    using Draw = std::function<void(Raster path, Index count)>;

    explicit RasterChoice(const Interop& interop);

    /// Draws one frame's particles, by the path that is `wanted` or else by the faster.
    void draw(Queue& queue, Raster wanted, Index count, const Viewpoint& viewpoint,
              const Draw& draw);

    /// The path of the last frame: never `automatic`.
    Raster path() const { return shown_; }
    /// What a path took in the last contest, in microseconds; an estimate if it lost early. Empty
    /// until it has been measured.
    std::optional<double> cost_us(Raster path) const { return costs_[path == Raster::gl]; }

private:
    /// What the costs depend on. A contest is held again when any of it has doubled or halved.
    struct Workload {
        double count = 0, pixels = 0, distance = 0;
        Route route{};

        bool is_similar_to(const Workload& other) const;
    };
    struct Contest {
        int runs = 0;            ///< Done so far; a measurement is the fastest of several runs.
        double least_us = 0;     ///< The fastest of those runs.
        double fraction = 0;     ///< Of the particles that the challenger draws; 0 until it starts.
        double previous_us = -1; ///< The challenger's time at a quarter of this fraction.
        std::optional<gl::Framebuffer> scratch;
    };

    Raster challenger() const { return best_ == Raster::gl ? Raster::compute : Raster::gl; }
    std::optional<double> measure(Queue& queue, Raster path, Index count, const Draw& draw);
    void measure_incumbent(Queue& queue, Index count, const Draw& draw);
    gl::DrawTarget bind_scratch(IVec2 size);
    void measure_challenger(Queue& queue, Index count, IVec2 size, const Draw& draw);
    void record_challenger_time(double us);

    Interop interop_;
    Raster best_, shown_;
    std::optional<double> costs_[2];
    Workload workload_;
    std::optional<Contest> contest_;
    Index frames_ = 0;
};

namespace detail {
/// The current viewport's corner and size.
IVec4 current_viewport(const gl::Context& context, std::string_view label);
} // namespace detail

} // namespace baton
