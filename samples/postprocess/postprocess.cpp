// The postprocess sample: its parameters, its focus and its chain of filters.
#include "round_trip.hpp"

#include <baton/app.hpp>
#include <baton/app/chain_editor.hpp>
#include <baton/app/chain_input.hpp>

#include <samples.hpp>

#include <algorithm>

namespace postprocess {
namespace {

using namespace baton;

constexpr float nearest_focus = 0.5f, farthest_focus = 100;

struct Controls {
    Setup& setup;

    const bool& effects = setup.toggle("effects", true, {.help = "Depth of field, bloom and film"});
    const float& aperture =
        setup.parameter("aperture", 1.5f, {0, 4}, {.help = "How soon things blur; 0 is all sharp"});
    const float& focus =
        setup.parameter("focus", 0.0f, {0, farthest_focus},
                        {.help = "The distance that is sharp; 0 follows the camera's target",
                         .slider = Range{0, 20}});
    const float& bloom =
        setup.parameter("bloom", 0.6f, {0, 3}, {.help = "The glow around bright things"});
    const bool& film =
        setup.toggle("film", true, {.help = "Smooth edges, soft highlights and darker corners"});
    const float& speed =
        setup.parameter("speed", 1.0f, {0, 5}, {.help = "How fast the scene moves"});
    const int& rows =
        setup.parameter("rows", 0, {0, 16384},
                        {.help = "The most rows to draw; 0 is all on CUDA, and 360 on the CPU",
                         .slider = Range{0, 2160}});
};

FilterChain choose_chain(Setup& setup) {
    std::vector<Filter> filters = chain_input(setup); // Parsed before the device is opened.
    return FilterChain{setup.device(), std::move(filters)};
}

void keep_above_floor(Camera& camera) {
    camera.pitch = std::max(camera.pitch, 0.0f);
    camera.target.y = std::max(camera.target.y, 0.1f);
    camera.distance = std::clamp(camera.distance, 1.5f, 50.0f);
}

class Run {
public:
    explicit Run(Setup& setup)
        : setup_(setup), controls_{setup}, chain_(choose_chain(setup)),
          scene_(setup.interop(), setup.queue(),
                 {.seed = setup.seed(),
                  .floor_texels = setup.gpu_or_cpu<Index>(512, 80),
                  .sky_texels = setup.gpu_or_cpu<Index>(512, 112)}) {
        setup.camera = {.target = {0, 0.75f, 0},
                        .distance = 7.6f,
                        .yaw = 0.5f,
                        .pitch = 0.17f,
                        .field_of_view = 0.6f};
        setup.look.develop = false;    // The kernels' picture is final.
        setup.look.uses_depth = false; // Its scene has a framebuffer of its own.
        setup.mouse_help.insert(setup.mouse_help.begin(), {"Click", "Focus there"});
    }

    void operator()(Frame& frame) {
        keep_above_floor(frame.camera());
        if (const IVec2 size = drawn_size(frame.size());
            !round_trip_ || round_trip_->target().size() != size) {
            round_trip_.reset(); // So that both sizes are never held at once.
            round_trip_ = std::make_unique<RoundTrip>(setup_.interop(), size);
        }
        ease_focus(frame);
        time_ += controls_.speed * frame.delta();
        const Effects effects{controls_.aperture, focus_, controls_.bloom, controls_.film};

        round_trip_->draw(frame.painter(), scene_, frame.camera());
        round_trip_->process(frame.queue(), controls_.effects ? effects : Effects{}, chain_, scene_,
                             float(time_));
        frame.draw_image(round_trip_->picture());

        if (!frame.mouse().clicks.empty()) pick_focus(frame);
        frame.ui([&] { edit_chain(frame); });
    }

    void finish(Json& results) const {
        results.set("focus", double(focus_));
        results.set("filters", chain_text(chain_.filters()));
    }

private:
    IVec2 drawn_size(IVec2 size) const {
        const int usual = setup_.gpu_or_cpu(size.y, 360);
        const int rows = std::min(controls_.rows > 0 ? controls_.rows : usual, size.y);
        return {std::max(size.x * rows / size.y, 1), rows};
    }

    /// Eases the focus toward its target as a lens would, evenly in the inverse of the distance.
    void ease_focus(Frame& frame) {
        const float automatic = frame.camera().distance - 0.6f; // The centre ball's near side.
        const float wanted =
            std::max(controls_.focus > 0 ? controls_.focus : automatic, nearest_focus);
        focus_ = focus_ > 0 && frame.advancing()
                     ? 1 / mix(1 / wanted, 1 / focus_, std::exp(-9 * frame.delta()))
                     : wanted;
    }

    void pick_focus(Frame& frame) {
        const Vec2 uv = frame.mouse().clicks.back() / Vec2(frame.size());
        const float distance = round_trip_->optics().distance_at(frame.queue(), uv);
        setup_.edit("focus", std::to_string(clamp(distance, nearest_focus, farthest_focus)));
    }

    void edit_chain(Frame& frame) {
        ui::heading("Filters");
        if (editor_.draw(chain_, *frame.queue().timer()->timeline()))
            setup_.edit("filter", chain_text(chain_.filters()));
    }

    Setup& setup_;
    Controls controls_;
    FilterChain chain_;
    Scene scene_;
    std::unique_ptr<RoundTrip> round_trip_;
    ui::ChainEditor editor_;
    double time_ = 0;
    float focus_ = 0;
};

} // namespace

const Sample sample{"postprocess", "GL draws a frame, kernels add lens effects, and GL shows it",
                    [](Setup& setup) { return Run{setup}; }};

} // namespace postprocess
