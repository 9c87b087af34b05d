#include <baton/app/viewer.hpp>

#include <baton/app/detail/output/context_owner.hpp>
#include <baton/app/detail/output/screenshot.hpp>
#include <baton/app/detail/serve/remote_window.hpp>
#include <baton/app/detail/views/view_set.hpp>
#include <baton/core/error.hpp>
#include <baton/core/system.hpp>

#include <utility>

namespace baton {

struct Viewer::Impl {
    Impl(Viewer& viewer, const Queue& user_queue, const ViewerOptions& options)
        : context_owner({options.headless || options.serve,
                         {options.title, options.size, options.notify},
                         {.cuda_device = user_queue.device().index()},
                         "; the option `serve` shows it in a browser"}),
          size(options.size.value_or(IVec2{1280, 720})), queue(user_queue.share()),
          painter(Interop{context_owner.context(), user_queue.device(), {}, options.notify}),
          views(viewer.camera, viewer.look) {
        views.frames_data = options.frames_data;
        views.before_use = [this] { begin_frame(); };
        if (options.serve)
            remote.emplace(*options.serve, WindowOptions{options.title, size, options.notify},
                           painter.interop(), queue, detail::RemoteWindow::Pacing::programs);
    }

    detail::Display* display() {
        return remote ? static_cast<detail::Display*>(&*remote) : context_owner.window();
    }

    /// Does nothing more than bind the context, if the frame has begun.
    void begin_frame() {
        if (!in_frame || !context_owner.context().is_current()) context_owner.make_current();
        if (in_frame) return;
        Input input;
        if (detail::Display* const window = display()) {
            input = window->poll();
            if (window->size().y > 0) size = window->size();
        }
        escape_pressed |= input.pressed("escape") && (!remote || remote->confirm_quit());
        if (remote && input.pressed("p")) remote->save_screenshot();
        if (input.pressed("home")) views.recentre();
        if (!canvas) canvas.emplace(context_owner.context(), size);
        if (canvas->size() != size) has_picture = false;
        canvas->resize(size);
        const double now = now_us(), elapsed_us = now - std::exchange(frame_start_us, now);
        views.begin_frame(
            {&queue, &painter, &*canvas, std::move(input), float(min(elapsed_us / 1e6, 0.1))});
        in_frame = true;
    }

    detail::ContextOwner context_owner; // First, so that it is destroyed last.
    IVec2 size;
    Queue queue;
    Painter painter;
    std::optional<Canvas> canvas;
    detail::ViewSet views;
    std::optional<detail::RemoteWindow> remote;
    double frame_start_us = now_us();
    bool escape_pressed = false, in_frame = false, has_picture = false;
};

Viewer::Viewer(const Queue& queue, const ViewerOptions& options)
    : FrameView(nullptr), impl_(std::make_unique<Impl>(*this, queue, options)) {
    attach(impl_->views);
}

Viewer::~Viewer() = default;

bool Viewer::is_open() const {
    const Window* const window = impl_->context_owner.window();
    return !impl_->escape_pressed && !(window && window->wants_to_close());
}

std::string Viewer::address() const {
    return impl_->remote ? impl_->remote->address() : "";
}

void Viewer::show_field(const Field& field, const FieldStyle& style) {
    draw_field(field, style);
    show();
}

void Viewer::show_points(const DevicePoints& points, const PointStyle& style) {
    draw_points(points, style);
    show();
}

void Viewer::show() {
    Impl& impl = *impl_;
    impl.begin_frame();
    impl.in_frame = false;
    impl.views.end_frame();
    impl.has_picture = true;
    if (detail::Display* const window = impl.display()) {
        window->show(impl.canvas->picture());
        window->capture_cursor(impl.views.wants_capture);
    }
}

void Viewer::save(const Path& path) const {
    if (!impl_->has_picture)
        throw Error{Errc::bad_argument, "save", path.native(), "nothing has been shown yet"};
    impl_->context_owner.make_current();
    detail::save_screenshot(*impl_->canvas, path);
}

} // namespace baton
