#include <baton/app/detail/viewer/viewer_state.hpp>

#include <baton/core/system.hpp>

#include <utility>

namespace baton::detail {
namespace {

bool has_events(const Input& input, const Input& before) {
    const Mouse& mouse = input.mouse;
    const auto any = [](Mouse::Buttons buttons) {
        return buttons.left || buttons.right || buttons.middle;
    };
    return mouse.moved || mouse.wheel != 0 || any(mouse.pressed) || any(mouse.released) ||
           mouse.hovering != before.mouse.hovering || !input.held_keys.empty() ||
           !input.released_keys.empty() || !input.text.empty() || !input.dropped_files.empty();
}

} // namespace

ViewerState::ViewerState(Viewer& owner, const Queue& user_queue, const ViewerOptions& options)
    : viewer(owner), notify(options.notify),
      context_owner({options.headless || (options.serve && !options.prefers_window),
                     {options.title, options.size, notify},
                     {.cuda_device = user_queue.device().index()},
                     options.serve ? "" : "; the option `serve` shows it in a browser"}),
      size(options.size.value_or(IVec2{1280, 720})), queue(user_queue.share()),
      painter(Interop{context_owner.context(), user_queue.device(), {}, notify}),
      views(viewer.camera, viewer.look), frame_start_us_(now_us()) {
    views.frames_data = options.frames_data;
    views.follows_data = options.follows_data;
    views.before_use = [this] { begin_frame(); };
    if (options.serve && !context_owner.window())
        remote.emplace(*options.serve, WindowOptions{options.title, size, notify},
                       painter.interop(), queue, RemoteWindow::Pacing::programs);
    viewer.overlay = display() != nullptr;
}

Display* ViewerState::display() {
    return remote ? static_cast<Display*>(&*remote) : context_owner.window();
}

void ViewerState::bind_context() const {
    if (!in_frame || !context_owner.context().is_current()) context_owner.make_current();
}

Input ViewerState::take_input() {
    if (polled_) return *std::exchange(polled_, std::nullopt);
    return display() ? display()->poll() : Input{};
}

bool ViewerState::poll() {
    if (!display() || in_frame) return in_frame;
    if (polled_) return true;
    Input input = take_input();
    const IVec2 wanted = display()->size();
    if (has_events(input, views.frame.input) || (wanted.y > 0 && wanted != size)) {
        polled_ = std::move(input);
        return true;
    }
    // Without a compositor, a window forgets what another has covered.
    if (context_owner.window() && has_picture && now_us() > presented_us_ + 500e3) {
        bind_context();
        display()->show(canvas->picture());
        presented_us_ = now_us();
    }
    return false;
}

void ViewerState::begin_frame() {
    bind_context();
    if (in_frame) return;
    Input input = take_input();
    if (display() && display()->size().y > 0) size = display()->size();
    if (!canvas) canvas.emplace(context_owner.context(), size);
    if (canvas->size() != size) has_picture = false;
    canvas->resize(size);
    const double now = now_us(), elapsed_us = now - std::exchange(frame_start_us_, now);
    ViewFrame frame{&queue, &painter, &*canvas, std::move(input),
                    float(min(elapsed_us / 1e6, 0.1))};
    if (overlay) overlay->begin_frame(frame);

    escape_pressed |= frame.input.pressed("escape") && (!remote || remote->confirm_quit());
    if (remote && frame.input.pressed("p")) remote->save_screenshot();
    if (frame.input.pressed("home")) views.recentre();
    views.begin_frame(std::move(frame));
    in_frame = true;
}

void ViewerState::end_frame() {
    begin_frame();
    in_frame = false;
    views.end_frame();
    if (overlay) overlay->end_frame();
    has_picture = true;
    // After the display, its fence would cost a GPU that is busy with CUDA one more turn for GL.
    pacer_.end_frame(context_owner.context());
    if (Display* const window = display()) {
        window->show(canvas->picture());
        window->capture_cursor(views.wants_capture);
        presented_us_ = now_us();
    }
    if (recorder) recorder->add(canvas->picture());
}

} // namespace baton::detail
