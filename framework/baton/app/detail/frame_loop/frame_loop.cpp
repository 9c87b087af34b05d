#include <baton/app/detail/frame_loop/frame_loop.hpp>

#include <baton/app/progress.hpp>
#include <baton/core/error.hpp>
#include <baton/core/system.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace baton::detail {

Path unused_file_name(std::string_view name, std::string_view extension) {
    const std::string stem = "baton-" + Path{name}.filename().string();
    Path path = fmt::format("{}.{}", stem, extension);
    std::error_code unknown;
    for (int number = 2; std::filesystem::exists(path, unknown); ++number)
        path = fmt::format("{}-{}.{}", stem, number, extension);
    return path;
}

FrameLoop::FrameLoop(Gallery& gallery, Application& app)
    : gallery_(gallery), app_(app), window_(app.display()),
      last_frame_(app.options.frames.value_or(window_ ? INT64_MAX : default_frames)),
      show_overlay_(app.options.overlay.value_or(window_ != nullptr)),
      has_imgui_(window_ || show_overlay_ || !ImGuiSession::any_is_current()) {
    if (window_) window_->set_title("Baton: " + gallery.sample().name);
}

void FrameLoop::run() {
    Progress progress{gallery_.sample().name, window_ ? 0 : Index(last_frame_)};
    while (frames_ < last_frame_ && !quit_ && !interrupted()) {
        Input input = window_ ? window_->poll() : Input{};
        if (window_ && window_->wants_to_close()) break;
        if (window_ && window_->size().y == 0) continue;
        frame(std::move(input), !paused_ || single_step_);
        if (!route_checked_) check_route();
        progress.show(Index(frames_));
    }
}

void FrameLoop::check_route() {
    route_checked_ = true; // After one frame, as a sample may make its resources there.
    if (app_.options.interop.route == Route::exported && !app_.interop().uses(Route::exported))
        throw Error{Errc::unsupported, "use route", "export",
                    fmt::format("it serves data that kernels only write, and {} shares none",
                                gallery_.sample().name)};
}

void FrameLoop::ensure_picture() {
    if (last_frame_us_ == 0) frame({}, false);
}

float FrameLoop::advance_clock(FrameClock& clock, bool advancing) {
    const double now = now_us(), elapsed_us = last_frame_us_ > 0 ? now - last_frame_us_ : 0;
    last_frame_us_ = now;
    if (frame_start_us_ == 0) frame_start_us_ = now;

    clock.advancing = advancing;
    // Capped, so that a long stall does not make a simulation jump.
    const auto seconds = float(std::min(elapsed_us / 1e6, 0.1));
    if (unfinished_) return seconds;
    // A fixed step makes runs reproducible.
    const bool fixed =
        !window_ || app_.options.frames || single_step_ || !app_.options.record.empty();
    clock.delta = !advancing ? 0 : fixed ? 1.0f / 60 : seconds;
    clock.time += clock.delta;
    return seconds;
}

// A sample may call ImGui in any frame, so there is a context even where nothing of it is shown.
void FrameLoop::begin_imgui(IVec2 size, float seconds, Input& input) {
    const float scale = window_ ? window_->content_scale() : 1;
    if (!imgui_ || imgui_->scale() != scale)
        imgui_.emplace(app_.window(), scale, window_ || show_overlay_);
    imgui_->begin_frame(size, seconds, input);
}

void FrameLoop::frame(Input input, bool advancing) {
    Gallery::Instance& running = gallery_.running();
    const Canvas& canvas = app_.fit_canvas();
    const float seconds = advance_clock(running.clock, advancing);

    Requests requests;
    if (has_imgui_) begin_imgui(canvas.size(), seconds, input);
    for (const std::string& key : input.keys) {
        const bool is_shifted = std::ranges::count(input.shifted_keys, key) > 0;
        if (running.claims(key) || (is_shifted && running.claims("shift+" + key))) continue;
        for (const KeyBinding& binding : key_bindings)
            if (std::ranges::count(binding.keys, key) > 0)
                requests.commands.push_back(binding.command);
    }
    const std::vector<Path> dropped = input.dropped_files;
    const PanelPlace panel =
        show_overlay_ ? panels_.draw_sample(gallery_, paused_, requests) : PanelPlace{};

    // The export route may show an earlier frame's data, but not in a saved or paused picture.
    const bool is_saved = std::ranges::count(requests.commands, Command::screenshot) > 0 ||
                          frames_ + 1 >= last_frame_ || !app_.options.record.empty();
    app_.interop().allow_lag(advancing && !paused_ && !is_saved);
    app_.interop().drain_idle();

    running.views.begin_frame(
        {&app_.queue(), &app_.painter(), &canvas, std::move(input), seconds, panel.clear});
    Frame frame{{app_.queue(), app_.painter(), canvas, running.views, running.setup.look,
                 running.clock, window_ != nullptr, show_overlay_, panel.width}};
    {
        const gl::DrawTarget scene = canvas.scene().bind();
        running.function(frame);
    }
    running.views.end_frame();
    if (window_) window_->capture_cursor(running.views.wants_capture);

    if (show_overlay_) panels_.draw_timings(app_, frame_times_, running.setup, paused_, requests);
    if (show_help_) draw_help(running);
    if (show_overlay_ && app_.window()) draw_notice(app_);
    if (has_imgui_) imgui_->end_frame(app_.interop(), canvas.picture());
    if (advancing && !frame.unfinished_) app_.record();
    app_.present();
    app_.collect_timings(false);

    unfinished_ = frame.unfinished_;
    if (!unfinished_) { // A frame that `continue_later` splits up is timed as one.
        app_.timeline->next_frame();
        const double now = now_us();
        frame_times_.add(now - std::exchange(frame_start_us_, now));
    }
    if (advancing && !unfinished_) {
        ++frames_;
        ++running.clock.number;
        single_step_ = false;
    }
    requests.restart |= frame.restart_;
    execute(requests);
    if (!dropped.empty() && !gallery_.open_file(dropped.back()) && app_.remote())
        app_.remote()->discard(dropped.back());
}

void FrameLoop::execute(const Requests& requests) {
    const Index chosen = gallery_.chosen();
    try {
        for (const Command command : requests.commands) execute(command);
        if (requests.route) app_.interop().switch_to(*requests.route);
    } catch (const Error& error) {
        app_.notify(error.what()); // A key or button that fails should not end the run.
    }
    if (requests.restart) gallery_.restart();
    if (requests.sample) gallery_.choose(*requests.sample);
    if (window_ && gallery_.chosen() != chosen)
        window_->set_title("Baton: " + gallery_.sample().name);
}

void FrameLoop::execute(Command command) {
    Gallery::Instance& running = gallery_.running();
    switch (command) {
    case Command::pause: paused_ = !paused_; break;
    case Command::step: paused_ = single_step_ = true; break;
    case Command::reset: {
        const Camera camera = running.setup.camera;
        gallery_.restart();
        gallery_.running().setup.camera = camera;
        break;
    }
    case Command::next_sample: gallery_.step(1); break;
    case Command::previous_sample: gallery_.step(-1); break;
    case Command::recentre: running.views.recentre(); break;
    case Command::screenshot: {
        if (app_.remote()) return app_.remote()->save_screenshot();
        const Path path = unused_file_name(gallery_.sample().name, "png");
        app_.save_picture(path);
        app_.notify("saved " + path.string());
        break;
    }
    case Command::save_settings: {
        const Path path = unused_file_name(gallery_.sample().name, "ini");
        running.setup.save(path);
        app_.notify(fmt::format("saved {0}; use it with --config {0}", path.string()));
        break;
    }
    case Command::fullscreen: window_->set_fullscreen(!window_->fullscreen()); break;
    case Command::vsync: window_->set_vsync(!window_->vsync()); break;
    case Command::overlay: show_overlay_ = !show_overlay_; break;
    case Command::help: show_help_ = !show_help_; break;
    case Command::quit: quit_ = !app_.remote() || app_.remote()->confirm_quit(); break;
    }
}

} // namespace baton::detail
