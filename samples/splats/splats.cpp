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
        std::optional<Progress> bar{std::in_place, "reading", steps};
        scene = read_splats(
            input, {[&](std::string_view text) { setup.notify(text); },
                    [&](Index done, Index total) { bar->show(steps * done / max(total, 1)); }});
    }
    before_opening();
    const int count =
        setup.parameter("splats", setup.gpu_or_cpu(900'000, 40'000), {1000, 100'000'000},
                        {.help = "About how many, without --input",
                         .restarts = true,
                         .slider = Range{1000, setup.gpu_or_cpu(8e6, 2e5)}});
    if (scene) setup.set_aside({"splats"}, "the scene comes from " + input);
    return {setup.queue(), scene ? std::move(*scene) : make_bonsai(Index(count), setup.seed())};
}

/// Each side of the box crops only once it has been set.
class CropBox {
public:
    CropBox(Setup& setup, const Bounds& bulk) : setup_(setup) {
        for (int axis = 0; axis < 3; ++axis) {
            const float margin = 0.25f * length(bulk.high - bulk.low);
            const Range slider{bulk.low[axis] - margin, bulk.high[axis] + margin};
            for (const int side : {0, 1})
                sides_[axis][side] = &setup.parameter(
                    name(axis, side), float(side ? slider.high : slider.low), {-3e38, 3e38},
                    {.help = "Crop the scene here, in its own units",
                     .slider = slider,
                     .follows_input = true});
        }
    }

    Bounds bounds() const {
        Bounds box{Vec3(-INFINITY), Vec3(INFINITY)};
        for (int axis = 0; axis < 3; ++axis)
            for (const int side : {0, 1})
                if (setup_.is_given(name(axis, side)))
                    (side ? box.high : box.low)[axis] = *sides_[axis][side];
        return box;
    }

private:
    static std::string name(int axis, int side) {
        return fmt::format("{}-{}", side ? "max" : "min", "xyz"[axis]);
    }

    const Setup& setup_;
    const float* sides_[3][2]{};
};

Bounds bulk_of(Queue& queue, const Splats& splats) {
    Bounds bulk = splats.bulk(queue).value_or(Bounds{});
    if (bulk.low == bulk.high) bulk = {bulk.low - 1, bulk.high + 1};
    return bulk;
}

class Run {
public:
    explicit Run(Setup& setup)
        : setup_(setup), input_(setup.input_file("input", "PLY, .splat, .spz or SOG")),
          views_(setup),
          splats_(choose_splats(setup, input_, [&] { views_.skip_frames_if_unseen(); })),
          bulk_(bulk_of(setup.queue(), splats_)),
          navigator_(setup, views_.cameras(), bulk_, input_.empty()),
          view_(setup.choice("view", "colour", {"colour", "depth", "work"},
                             {.help = "Work is how many splats each tile blends"})),
          degree_(setup.parameter("degree", 3, {0, 3}, {.help = "The highest harmonics to use"})),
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
