// Programs compile this file and widgets.cpp themselves, so both include only installed headers.
#include <baton/app/timing_panel.hpp>

#include <baton/app/widgets.hpp>
#include <baton/core/system.hpp>
#include <baton/core/text.hpp>
#include <baton/launch/describe.hpp>

#include <imgui.h>

#include <cmath>

namespace baton {
namespace {

std::string rounded(double number) {
    return std::to_string(std::lround(number));
}

void draw_launches(const Queue& queue) {
    const std::vector<LaunchRecord> launches = queue.launches();
    if (launches.empty() || !ImGui::TreeNode("Launches")) return;
    for (const auto& [kernel, items, needs, plan] : launches) {
        const auto size = [](Dim3 d) { return to_string(Extent{d.x, d.y, d.z}); };
        ui::figure(kernel, rounded(100 * plan.occupancy.fraction) + "% occupancy");
        std::string shape = size(plan.grid) + " blocks of " + size(plan.block) + " threads, " +
                            std::to_string(needs.registers) + " registers; limited by ";
        ui::note(shape.append(to_string(plan.occupancy.limited_by)));
        std::vector<double> fractions;
        for (const OccupancyPoint& point :
             occupancy_curve(*queue.device().limits(), needs, {.shared_bytes = plan.shared_bytes}))
            fractions.push_back(point.occupancy.fraction);
        ui::plot(fractions);
        if (ImGui::IsItemHovered())
            ImGui::SetTooltip("Occupancy by block size, up to %d", needs.max_threads);
    }
    ImGui::TreePop();
}

} // namespace

TimingPanel::TimingPanel(const Interop& interop, Queue& queue) : interop_(interop), queue_(&queue) {
    interop_.time_into(timeline_);
    queue_->time_into(timeline_);
}

TimingPanel::~TimingPanel() {
    interop_.time_into(nullptr);
    queue_->time_into(nullptr);
}

void TimingPanel::draw() {
    interop_.collect_timings();
    if (StageTimer* timer = queue_->timer()) timer->collect();
    timeline_->next_frame();
    const double now = now_us();
    if (frame_start_us_) frame_times_.add(now - *frame_start_us_);
    frame_start_us_ = now;

    detail::draw_processors(interop_);
    ui::figure("Route", to_string(interop_.route()));
    detail::draw_frame_times(frame_times_, false, *timeline_, *queue_);
}

void detail::draw_processors(const Interop& interop) {
    const std::string& renderer = interop.context().renderer();
    ui::figure("Kernels", interop.device().name());
    ui::figure("GL", trim(renderer.substr(0, renderer.find_first_of("(/"))));
}

void detail::draw_frame_times(const History& frame_times, bool vsync, const Timeline& timeline,
                              const Queue& queue) {
    ui::heading("Frame");
    const double median = summarise(frame_times.latest(60)).median_us;
    ui::figure(rounded(median > 0 ? 1e6 / median : 0) + (vsync ? " a second, vsync" : " a second"),
               format_duration(median));
    ui::plot(frame_times.latest(240));
    ui::frame_lanes(timeline);
    ui::heading("Stages");
    ui::stage_bars(timeline);
    draw_launches(queue);
}

} // namespace baton
