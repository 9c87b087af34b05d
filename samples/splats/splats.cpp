// The splats sample: its parameters, its frame and its results.
#include "bonsai.hpp"
#include "navigator.hpp"
#include "views.hpp"

#include <baton/app/progress.hpp>

#include <samples.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace splats {
namespace {

using namespace baton;

Splats choose_splats(Setup& setup, const std::string& input,
                     const std::function<void()>& before_opening) {
    std::optional<SplatScene> scene;
    if (!input.empty()) {
        constexpr Index steps = 1000;
        Progress bar{"reading", steps};
        scene = read_splats(
            input, {[&](std::string_view text) { setup.notify(text); },
                    [&](Index done, Index total) { bar.show(steps * done / max(total, 1)); }});
    }
    before_opening();
    const int count =
        setup.parameter("splats", setup.gpu_or_cpu(900'000, 40'000), {1000, 100'000'000},
                        {.help = "About how many, without --input",
                         .restarts = true,
                         .slider = Range{1000, setup.gpu_or_cpu(8e6, 2e5)}});
    if (scene) setup.set_aside({"splats"}, "the scene comes from " + input);
    if (!scene) scene = make_bonsai(Index(count), setup.seed());
    return {setup.queue(), *scene};
}

/// A side crops nothing while it is at its default, which is also the outer end of its slider.
class CropBox {
public:
    CropBox(Setup& setup, const Bounds& bulk) {
        const float margin = 0.25f * length(bulk.high - bulk.low);
        open_ = {bulk.low - margin, bulk.high + margin};
        for (int axis = 0; axis < 3; ++axis) {
            const auto declare = [&](const char* side, float open) {
                return &setup.parameter(fmt::format("{}-{}", side, "xyz"[axis]), open,
                                        {-3e38, 3e38},
                                        {.help = "Crop here, in the scene's units; the default, "
                                                 "which suits the scene, crops nothing",
                                         .slider = Range{open_.low[axis], open_.high[axis]},
                                         .follows_input = true});
            };
            low_[axis] = declare("min", open_.low[axis]);
            high_[axis] = declare("max", open_.high[axis]);
            if (bounds().low[axis] > bounds().high[axis])
                setup.notify(
                    fmt::format("--min-{0} is above --max-{0}, so nothing is left", "xyz"[axis]));
        }
    }

    Bounds bounds() const {
        // A slider rounds its value, so its end need not be exact.
        const Vec3 slack = 2e-3f * (open_.high - open_.low);
        const auto side = [&](const std::array<const float*, 3>& values, Vec3 open,
                              float unbounded) {
            return per_component<float, 3>([&](int axis) {
                return values[axis] && std::abs(*values[axis] - open[axis]) > slack[axis]
                           ? *values[axis]
                           : unbounded;
            });
        };
        return {side(low_, open_.low, -INFINITY), side(high_, open_.high, INFINITY)};
    }

private:
    Bounds open_;
    std::array<const float*, 3> low_{}, high_{};
};

Bounds bulk_of(Setup& setup, const Splats& splats) {
    const std::optional<Bounds> found = splats.bulk(setup.queue());
    if (!found) setup.notify("the scene has no splats with a finite place and shape");
    Bounds bulk = found.value_or(Bounds{});
    if (bulk.low == bulk.high) bulk = {bulk.low - 1, bulk.high + 1};
    return bulk;
}

class Run {
public:
    explicit Run(Setup& setup)
        : setup_(setup), input_(setup.input_file("input", "PLY, .splat, .spz or SOG")),
          views_(setup),
          splats_(choose_splats(setup, input_, [&] { views_.skip_frames_if_unseen(); })),
          bulk_(bulk_of(setup, splats_)),
          navigator_(setup, views_.cameras(), bulk_, input_.empty()),
          view_(setup.choice("view", "colour", {"colour", "depth", "work"},
                             {.help = "Work is how many splats each tile blends"})),
          degree_(setup.parameter(
              "degree", splats_.degree(), {0, 3},
              {.help = "The highest harmonics to use; by default, all that the scene has",
               .follows_input = true})),
          scale_(setup.parameter("scale", 1.0f, {0, 1000},
                                 {.help = "Of each splat", .slider = Range{0, 2}})),
          antialiased_(
              setup.toggle("antialiased", splats_.antialiased(),
                           {.help = "For a scene that was trained so", .follows_input = true})),
          crop_(setup, bulk_) {
        setup.look = {.background = {}, .develop = false, .uses_depth = false};
    }

    void operator()(Frame& frame) {
        const Viewpoint viewpoint = navigator_.update(frame, splats_, style());
        frame.painter().draw_splats(frame.queue(), splats_, viewpoint, style());
        frame.ui([&] {
            ui::heading("Scene");
            ui::figure("Splats", std::to_string(splats_.size()));
            ui::figure("Degree", std::to_string(splats_.degree()));
            navigator_.show_figures();
        });
    }

    void finish(Json& results) {
        results.set("splats", splats_.size());
        results.set("degree", splats_.degree());
        views_.write(splats_, style(), results);
    }

private:
    SplatStyle style() const {
        using enum SplatStyle::View;
        return {.degree = degree_,
                .scale = scale_,
                .antialiased = antialiased_,
                .crop = crop_.bounds(),
                .view = view_ == "depth"  ? depth
                        : view_ == "work" ? work
                                          : colour,
                .middle_depth = setup_.camera.distance,
                .depth_test = false};
    }

    Setup& setup_;
    const std::string& input_;
    Views views_;
    Splats splats_;
    Bounds bulk_;
    Navigator navigator_;
    const std::string& view_;
    const int& degree_;
    const float& scale_;
    const bool& antialiased_;
    CropBox crop_;
};

} // namespace

const Sample sample{"splats", "3D Gaussian splats: your own captures, sorted and blended by tiles",
                    [](Setup& setup) { return Run{setup}; }};

} // namespace splats
