#include <baton/app/detail/frame_loop/application.hpp>

#include <baton/app/detail/output/screenshot.hpp>
#include <baton/app/sample.hpp>
#include <baton/core/error.hpp>
#include <baton/core/system.hpp>

namespace baton {
namespace detail {

Application::Application(RunOptions run_options)
    : options(std::move(run_options)),
      timeline(std::make_shared<Timeline>(
          TimelineOptions{.trace_capacity = options.trace.empty() ? 0 : Index{1} << 20})) {}

Application::~Application() = default;

const gl::Context& Application::open_context() {
    ContextOwner& owner = context_owner_.emplace(
        ContextOwnerOptions{options.headless || is_served(),
                            {.size = options.size, .notify = [this](auto text) { notify(text); }},
                            {.cuda_device = options.interop.device.index},
                            "; --serve shows it in a browser, and --headless hides this notice"});
    if (owner.window()) owner.window()->set_vsync(options.vsync);
    return owner.context();
}

Application::Resources& Application::open() {
    if (!resources_) {
        InteropOptions interop_options = options.interop;
        interop_options.device.notify = [this](std::string_view text) { notify(text); };
        resources_ =
            std::make_unique<Resources>(Resources{Interop{open_context(), interop_options}});
        resources_->interop.time_into(timeline);
        resources_->queue.time_into(timeline);
        if (on_open) on_open(resources_->interop.device());
    }
    return *resources_;
}

bool Application::skip_frames() {
    skips_frames_ = !resources_ && options.screenshot.empty() && options.record.empty() &&
                    !options.interop.route && !is_served();
    return skips_frames_;
}

Queue& Application::queue() {
    if (!skips_frames_) return open().queue;
    if (!queue_without_gl_)
        queue_without_gl_.emplace(Device{options.interop.device}).time_into(timeline);
    return *queue_without_gl_;
}

Window* Application::window() {
    open();
    return context_owner_.value().window();
}

bool Application::is_served() {
    const bool served = serves_ || (expects_to_serve && expects_to_serve());
    assumed_serving_ |= served;
    return served;
}

Display* Application::display() {
    return remote() ? static_cast<Display*>(remote()) : window();
}

void Application::serve(const ServeOptions& where) {
    serves_ = true;
    Resources& resources = open();
    resources.remote = std::make_unique<RemoteWindow>(where, WindowOptions{.size = options.size},
                                                      resources.interop, resources.queue,
                                                      RemoteWindow::Pacing::own);
    resources.remote->set_vsync(options.vsync);
}

const Canvas& Application::fit_canvas() {
    std::optional<Canvas>& canvas = open().canvas;
    IVec2 size = display() ? display()->size() : IVec2{};
    if (size.y == 0) size = canvas ? canvas->size() : options.size.value_or(IVec2{1280, 720});
    if (!canvas) canvas.emplace(interop().context(), size);
    canvas->resize(size);
    return *canvas;
}

void Application::present() {
    Resources& resources = open();
    const auto stage = interop().time_host("present");
    if (display()) display()->show(resources.canvas.value().picture());
    resources.pacer.end_frame(interop().context());
    ++*presented;
}

void Application::save_picture(const Path& path) {
    save_screenshot(open().canvas.value(), path);
}

void Application::record() {
    if (options.record.empty()) return;
    Resources& resources = open();
    const gl::Framebuffer& picture = resources.canvas.value().picture();
    const auto stage = interop().time_host("record");
    if (!resources.recorder)
        resources.recorder =
            std::make_unique<Recorder>(interop().context(), picture.size(), options.record);
    resources.recorder->add(picture);
}

void Application::finish_recording() {
    if (options.record.empty()) return;
    if (!open().recorder) record(); // No frame advanced, and a video needs one.
    open().recorder->finish();
}

void Application::collect_timings(bool wait) {
    interop().collect_timings(wait);
    if (wait)
        queue().timer()->finish();
    else
        queue().timer()->collect();
}

void Application::notify(std::string_view text) {
    if (!quiet) print_notice(text);
    if (remote()) remote()->show_notice(text);
    last_notice = text;
    last_notice_us = now_us();
}

} // namespace detail

const Interop& Setup::interop() {
    return app_->interop();
}

Queue& Setup::queue() {
    return app_->queue();
}

Queue Setup::another_queue() {
    Queue another{device()};
    another.time_into(app_->timeline);
    return another;
}

std::optional<std::int64_t> Setup::frames() const {
    return app_->options.frames;
}

bool Setup::headless() const {
    const bool has_display = environment_flag("DISPLAY") || environment_flag("WAYLAND_DISPLAY");
    return !app_->is_served() && (app_->options.headless || !has_display);
}

bool Setup::skip_frames() {
    return app_->skip_frames();
}

void Setup::fail_at_end(const Error& failure) {
    app_->failure_at_end = failure;
}

Uint64 Setup::seed() const {
    return app_->options.seed;
}

bool Setup::wants_results() const {
    return app_->options.report.has_value();
}

void Setup::notify(std::string_view text) const {
    app_->notify(text);
}

} // namespace baton
