#include "viewer.hpp"

#include "widgets.hpp"

#include <baton/app/chain_input.hpp>
#include <baton/app/widgets.hpp>

#include <fmt/core.h>
#include <imgui.h>

#include <algorithm>
#include <chrono>
#include <numeric>
#include <utility>

namespace filters {
namespace {

std::optional<Player> open_player(Setup& setup, const Job& job) {
    if (job.photo) return std::nullopt;
    return Player{job.input, [&setup](std::string_view text) { setup.notify(text); }};
}

float pixel_shape(const std::optional<Player>& player) {
    const Ratio shape = player ? player->format().pixel_shape : Ratio{};
    return shape.over > 0 && shape.under > 0 ? float(shape.value()) : 1;
}

std::vector<double> latest_times(const Timeline& timeline, const std::vector<std::string>& labels) {
    const std::vector<StageTimes> stages = timeline.stages(1);
    std::vector<double> times;
    for (const std::string& label : labels)
        if (const auto stage = std::ranges::find(stages, label, &StageTimes::label);
            stage != stages.end())
            times.push_back(stage->summary.median_us);
    return times;
}

} // namespace

Viewer::Viewer(Setup& setup, const Job& job, Filters chain, Controls controls)
    : setup_(setup), controls_(controls), photo_(job.photo), player_(open_player(setup, job)),
      chain_(std::move(chain)), worker_(setup.another_queue()),
      view_(setup.shared_image<Rgba8>({1, 1}, {.label = "view", .access = Access::write})),
      pan_zoom_(source().extent, pixel_shape(player_)), saver_(setup, job) {
    // Run an empty chain first, so that there is something to show while a slow chain runs.
    worker_.start(source(), true, {});
    worker_.collect({});
    setup.look.develop = false;
    setup.mouse_help = {{"Drag", "Pan, or move the split"},
                        {"Wheel", "Zoom"},
                        {"0, 1", "Fit, actual size"},
                        {"Drop a file", "Open it"}};
}

/// Restarts the worker if the chain or the video frame has changed. True if there is a new result.
bool Viewer::refresh(Frame& frame) {
    // A headless run, or one with --frames, must be reproducible, so it waits for each result. An
    // interactive window must stay responsive.
    const bool exact = !frame.has_window() || setup_.frames();
    if (player_ && frame.number() > 0) player_->advance(frame.delta());
    bool updated = worker_.collect(std::chrono::milliseconds{0});
    if (!worker_.busy()) {
        bool new_photo = false;
        try {
            new_photo = player_ && problem_.empty() && player_->catch_up(controls_.loop, exact);
        } catch (const Error& error) {
            if (!frame.has_window()) throw;
            print_notice(problem_ = error.what()); // The last frame stays.
        }
        if (new_photo || started_ != chain_) {
            frame.queue().finish();
            worker_.start(source(), new_photo, started_.emplace(chain_));
            if (player_) position_ = player_->frame().time;
        }
    }
    updated |= worker_.collect(exact ? std::nullopt : std::optional{std::chrono::milliseconds{10}});
    if (!updated) return false;

    const Words& stages = worker_.result().stage_labels;
    times_us_ = latest_times(*frame.queue().timer()->timeline(), stages);
    // A filter's first run also loads its kernels. Where that distorts the time, it runs again.
    if (std::exchange(timed_stages_, stages) != stages &&
        std::reduce(times_us_.begin(), times_us_.end()) < 100e3)
        started_.reset();
    return true;
}

void Viewer::compose_view(Frame& frame) {
    const FilterResult& result = worker_.result();
    frame.compute(write(view_), [&](auto& out) {
        const auto launch = [&]<class Pixel>(const auto& kernel, const Buffer<Pixel>& after) {
            frame.launch(kernel, out.extent(), std::get<Buffer<Pixel>>(*result.before), after,
                         pan_zoom_.transform(), out);
        };
        if (const auto* const deep = std::get_if<Buffer<Rgba16>>(result.after.get()))
            launch(compose_deep, *deep);
        else
            launch(compose, std::get<Buffer<Rgba8>>(*result.after));
    });
}

void Viewer::draw_panel(Frame& frame) {
    margin_ = (ImGui::GetWindowPos().x + ImGui::GetWindowWidth()) * float(frame.size().x) /
              ImGui::GetIO().DisplaySize.x;
    const Extent& extent = source().extent;
    ui::heading(player_ ? "Video" : "Picture");
    ui::figure(fmt::format("{} x {}, {} bits", extent.width, extent.height,
                           player_           ? player_->format().bits
                           : source().deep() ? 16
                                             : 8),
               fmt::format("{:.0f}%", 100 * pan_zoom_.transform().zoom));
    if (player_) {
        const VideoFormat& format = player_->format();
        const double rate = format.rate.value();
        const double seconds = format.seconds > 0 ? format.seconds : double(format.frames) / rate;
        ui::figure(fmt::format("{:.4g} frames a second", rate),
                   fmt::format("{:.1f} of {:.1f} s", position_, seconds));
    }
    const int buttons = player_ ? 3 : 2;
    if (row_button("Fit", 0, buttons)) pan_zoom_.fit();
    if (row_button("Actual size", 1, buttons)) pan_zoom_.show_actual_size();
    if (player_) {
        ImGui::SameLine();
        if (bool loop = controls_.loop; ImGui::Checkbox("Loop", &loop))
            setup_.edit("loop", loop ? "true" : "false");
    }
    draw_histogram(worker_.result().levels);

    ui::heading("Filters");
    const bool outdated = !player_ && worker_.busy();
    if (editor_.draw(chain_, outdated ? std::span<const double>{} : times_us_))
        setup_.edit("filter", chain_text(chain_));
    saver_.draw(chain_, controls_.quality);
}

void Viewer::show(Frame& frame) {
    margin_ = 0;
    frame.ui([&] { draw_panel(frame); });
    saver_.report(false);

    const ViewTransform old = pan_zoom_.transform();
    float split = controls_.split;
    pan_zoom_.update(frame, margin_, chain_.empty() ? nullptr : &split);
    if (split != controls_.split) setup_.edit("split", fmt::format("{}", split));
    frame.ui([&] { pan_zoom_.draw_handle(frame); });

    if (refresh(frame) || pan_zoom_.transform() != old ||
        view_.extent() != pan_zoom_.texture_extent()) {
        view_.resize(pan_zoom_.texture_extent());
        compose_view(frame);
    }
    frame.draw_image(view_);
    if (!problem_.empty()) frame.show_problem(problem_);
}

} // namespace filters
