#include <baton/app/detail/frame_loop/application.hpp>

#include <baton/app/detail/output/screenshot.hpp>
#include <baton/app/sample.hpp>
#include <baton/core/error.hpp>
#include <baton/core/system.hpp>

#include <glad/gl.h>

namespace baton {
namespace detail {

Stage::Stage(RunOptions run_options)
    : options(std::move(run_options)),
      timeline(std::make_shared<Timeline>(
          TimelineOptions{.trace_capacity = options.trace.empty() ? 0 : Index{1} << 20})) {}

Stage::~Stage() = default;

const gl::Context& Stage::open_context() {
    Screen& screen = screen_.emplace(
        ScreenOptions{options.headless,
                      {.size = options.size, .notify = [this](auto text) { notify(text); }},
                      {.cuda_device = options.interop.device.index},
                      "; --headless hides this notice"});
    if (screen.window()) screen.window()->set_vsync(options.vsync);
    return screen.context();
}

Stage::Parts& Stage::open() {
    if (!parts_) {
        InteropOptions wanted = options.interop;
        wanted.device.notify = [this](std::string_view text) { notify(text); };
        parts_ = std::make_unique<Parts>(Parts{Interop{open_context(), wanted}});
        parts_->interop.time_into(timeline);
        parts_->queue.time_into(timeline);
        if (on_open) on_open(parts_->interop.device());
    }
    return *parts_;
}

bool Stage::skip_frames() {
    skips_frames_ =
        !parts_ && options.screenshot.empty() && options.record.empty() && !options.interop.route;
    return skips_frames_;
}

Queue& Stage::queue() {
    if (!skips_frames_) return open().queue;
    if (!queue_without_gl_)
        queue_without_gl_.emplace(Device{options.interop.device}).time_into(timeline);
    return *queue_without_gl_;
}

Window* Stage::window() {
    open();
    return screen_.value().window();
}

const Canvas& Stage::fit_canvas() {
    std::optional<Canvas>& canvas = open().canvas;
    IVec2 size = window() ? window()->size() : IVec2{};
    if (size.y == 0) size = canvas ? canvas->size() : options.size.value_or(IVec2{1280, 720});
    if (!canvas) canvas.emplace(interop().context(), size);
    canvas->resize(size);
    return *canvas;
}

void Stage::present() {
    Parts& parts = open();
    const auto stage = interop().time_host("present");
    if (window()) window()->show(parts.canvas.value().picture());
    std::deque<gl::Fence>& in_flight = parts.frames_in_flight;
    in_flight.emplace_back(interop().context());
    glFlush();
    if (in_flight.size() > 2) {
        in_flight.front().wait();
        in_flight.pop_front();
    }
    ++*presented;
}

void Stage::save_picture(const Path& path) {
    save_screenshot(open().canvas.value(), path);
}

void Stage::record() {
    if (options.record.empty()) return;
    Parts& parts = open();
    const gl::Framebuffer& picture = parts.canvas.value().picture();
    const auto stage = interop().time_host("record");
    if (!parts.recorder)
        parts.recorder =
            std::make_unique<Recorder>(interop().context(), picture.size(), options.record);
    parts.recorder->add(picture);
}

void Stage::finish_recording() {
    if (options.record.empty()) return;
    if (!open().recorder) record(); // No frame advanced, and a video needs one.
    open().recorder->finish();
}

void Stage::collect_timings(bool wait) {
    interop().collect_timings(wait);
    if (wait)
        queue().timer()->finish();
    else
        queue().timer()->collect();
}

void Stage::notify(std::string_view text) {
    if (!quiet) print_notice(text);
    last_notice = text;
    last_notice_us = now_us();
}

} // namespace detail

const Interop& Setup::interop() {
    return stage_->interop();
}

Queue& Setup::queue() {
    return stage_->queue();
}

Queue Setup::another_queue() {
    Queue another{device()};
    another.time_into(stage_->timeline);
    return another;
}

std::optional<std::int64_t> Setup::frames() const {
    return stage_->options.frames;
}

bool Setup::headless() const {
    return stage_->options.headless ||
           (!environment_flag("DISPLAY") && !environment_flag("WAYLAND_DISPLAY"));
}

bool Setup::skip_frames() {
    return stage_->skip_frames();
}

void Setup::fail_at_end(const Error& failure) {
    stage_->failure_at_end = failure;
}

Uint64 Setup::seed() const {
    return stage_->options.seed;
}

bool Setup::wants_results() const {
    return stage_->options.report.has_value();
}

void Setup::notify(std::string_view text) const {
    stage_->notify(text);
}

} // namespace baton
