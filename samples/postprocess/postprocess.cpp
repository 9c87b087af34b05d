#include "round_trip.hpp"

#include <filters/chain_editor.hpp>
#include <filters/chain_text.hpp>
#include <samples.hpp>

#include <baton/app.hpp>

#include <imgui.h>

#include <algorithm>

namespace postprocess {
namespace {

using namespace baton;

constexpr int rows_on_cpu = 360;
constexpr float nearest_focus = 0.5f, farthest_focus = 100;

struct Controls {
    const bool& effects;
    const float &aperture, &focus, &bloom;
    const bool& film;
    const float& speed;
    const int& rows;
};

/// On the picture, and not the end of a drag. ImGui also sees a tap that is shorter than a frame.
bool was_clicked(const Frame& frame) {
    if (!frame.has_window()) return false;
    const ImGuiIO& io = ImGui::GetIO();
    return ImGui::IsMouseReleased(ImGuiMouseButton_Left) && !io.MouseDownOwned[0] &&
           io.MouseDragMaxDistanceSqr[0] < io.MouseDragThreshold * io.MouseDragThreshold;
}

void keep_above_floor(Camera& camera) {
    camera.pitch = std::max(camera.pitch, 0.0f);
    camera.target.y = std::max(camera.target.y, 0.1f);
    camera.distance = std::clamp(camera.distance, 1.5f, 50.0f);
}

class View {
public:
    View(Setup& setup, const Controls& controls, filters::Filters chain)
        : setup_(setup), controls_(controls), scene_(setup.interop(), setup.queue(), setup.seed()),
          chain_(setup.device(), std::move(chain)) {}

    void operator()(Frame& frame) {
        keep_above_floor(frame.camera());
        if (const IVec2 size = drawn_size(frame); !trip_ || trip_->target().size() != size) {
            trip_.reset(); // So that both sizes are never held at once.
            trip_ = std::make_unique<RoundTrip>(setup_.interop(), size);
        }
        pull_focus(frame);
        time_ += controls_.speed * frame.delta();
        const Effects effects{controls_.aperture, focus_, controls_.bloom, controls_.film};

        trip_->draw(frame.painter(), scene_, frame.camera());
        trip_->process(frame.queue(), controls_.effects ? effects : Effects{}, chain_, scene_,
                       float(time_));
        frame.draw_image(trip_->picture());

        if (was_clicked(frame)) pick_focus(frame);
        frame.ui([&] { edit_chain(frame); });
    }

    void finish(Json& results) const {
        results.set("focus", double(focus_));
        results.set("filters", filters::chain_text(chain_.filters()));
    }

private:
    IVec2 drawn_size(Frame& frame) const {
        const IVec2 size = frame.size();
        const int usual = frame.queue().device().backend() == Backend::cpu ? rows_on_cpu : size.y;
        const int rows = std::min(controls_.rows > 0 ? controls_.rows : usual, size.y);
        return {std::max(size.x * rows / size.y, 1), rows};
    }

    /// Glides as a lens would, evenly in the inverse of the distance.
    void pull_focus(Frame& frame) {
        const float automatic = frame.camera().distance - 0.6f; // The great ball's near side.
        const float wanted =
            std::max(controls_.focus > 0 ? controls_.focus : automatic, nearest_focus);
        focus_ = focus_ > 0 && frame.advancing()
                     ? 1 / mix(1 / wanted, 1 / focus_, std::exp(-9 * frame.delta()))
                     : wanted;
    }

    void pick_focus(Frame& frame) {
        const Vec2 place = frame.mouse().position / Vec2(frame.size());
        const float distance = trip_->optics().distance_at(frame.queue(), place);
        setup_.edit("focus", std::to_string(clamp(distance, nearest_focus, farthest_focus)));
    }

    void edit_chain(Frame& frame) {
        std::vector<double> times_us;
        const std::vector<StageTimes> stages = frame.queue().timer()->timeline()->stages(30);
        for (Index i = 0; i < chain_.filters().size(); ++i)
            if (const auto stage = std::ranges::find(stages, chain_.label(i), &StageTimes::label);
                stage != stages.end())
                times_us.push_back(stage->summary.median_us);
        ui::heading("Filters");
        const filters::Filters before = chain_.filters();
        editor_.draw(chain_.filters(), times_us);
        if (chain_.filters() != before)
            setup_.edit("filter", filters::chain_text(chain_.filters()));
    }

    Setup& setup_;
    Controls controls_;
    Scene scene_;
    FilterChain chain_;
    std::unique_ptr<RoundTrip> trip_;
    filters::ChainEditor editor_;
    double time_ = 0;
    float focus_ = 0;
};

FrameFunction set_up(Setup& setup) {
    const Controls controls{
        setup.toggle("effects", true, {.help = "Depth of field, bloom and film"}),
        setup.parameter("aperture", 1.5f, {0, 4}, {.help = "How soon things blur; 0 is all sharp"}),
        setup.parameter("focus", 0.0f, {0, farthest_focus},
                        {.help = "The distance that is sharp; 0 follows the camera's target",
                         .slider = Range{0, 20}}),
        setup.parameter("bloom", 0.6f, {0, 3}, {.help = "The glow around bright things"}),
        setup.toggle("film", true, {.help = "Smooth edges, soft highlights and darker corners"}),
        setup.parameter("speed", 1.0f, {0, 5}, {.help = "How fast the scene moves"}),
        setup.parameter("rows", 0, {0, 16384},
                        {.help = "The most rows to draw; 0 is all on CUDA, and 360 on the CPU",
                         .slider = Range{0, 2160}})};
    filters::Filters chain = filters::parse_chain(
        setup.texts("filter", "NAME or NAME:PARAMETER=VALUE,...; repeat it for a chain\n" +
                                  describe_filters()));
    // A settings file holds a chain as one value.
    if (!chain.empty()) setup.edit("filter", filters::chain_text(chain));

    setup.camera = {.target = {0, 0.75f, 0},
                    .distance = 7.6f,
                    .yaw = 0.5f,
                    .pitch = 0.17f,
                    .field_of_view = 0.6f};
    setup.look.develop = false; // The kernels' picture is final.
    setup.mouse_help.insert(setup.mouse_help.begin(), {"Click", "Focus there"});
    return View{setup, controls, std::move(chain)};
}

} // namespace

const Sample sample{"postprocess", "GL draws a frame, kernels add lens effects, and GL shows it",
                    set_up};

} // namespace postprocess
