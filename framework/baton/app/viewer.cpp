#include <baton/app/viewer.hpp>

#include <baton/app/detail/output/context_owner.hpp>
#include <baton/app/detail/output/screenshot.hpp>
#include <baton/core/error.hpp>

#include <algorithm>

namespace baton {

struct Viewer::Impl {
    Impl(const Queue& user_queue, const ViewerOptions& options)
        : context_owner({options.headless,
                         {options.title, options.size, options.notify},
                         {.cuda_device = user_queue.device().index()}}),
          size(options.size.value_or(IVec2{1280, 720})), queue(user_queue.share()),
          painter(Interop{context_owner.context(), user_queue.device(), {}, options.notify}) {}

    detail::ContextOwner context_owner; // First, so that it is destroyed last.
    IVec2 size;
    Queue queue;
    Painter painter;
    std::optional<Canvas> canvas;
    bool escape_pressed = false, has_picture = false;
};

Viewer::Viewer(const Queue& queue, const ViewerOptions& options)
    : impl_(std::make_unique<Impl>(queue, options)) {}

Viewer::~Viewer() = default;

bool Viewer::is_open() const {
    const Window* const window = impl_->context_owner.window();
    return !impl_->escape_pressed && !(window && window->wants_to_close());
}

void Viewer::show_field(const Field& field, const FieldStyle& style) {
    show({.develop = false}, [&] { impl_->painter.draw_field(impl_->queue, field, style); });
}

void Viewer::show_points(const DevicePoints& points, const PointStyle& style) {
    show(look, [&] {
        const Viewpoint viewpoint{camera.view(), camera.projection(impl_->size)};
        impl_->painter.draw_points(impl_->queue, points, viewpoint, style);
    });
}

void Viewer::show(const Look& frame_look, const std::function<void()>& draw) {
    Impl& impl = *impl_;
    impl.context_owner.make_current();
    Window* const window = impl.context_owner.window();
    if (window) {
        const Input input = window->poll();
        impl.escape_pressed |= std::ranges::count(input.keys, "escape") > 0;
        if (window->size().y > 0) impl.size = window->size();
        camera.handle(input.mouse, impl.size);
    }
    if (!impl.canvas) impl.canvas.emplace(impl.painter.interop().context(), impl.size);
    if (impl.canvas->size() != impl.size) impl.has_picture = false;
    impl.canvas->resize(impl.size);

    impl.canvas->scene().clear({frame_look.background, 1});
    {
        const gl::DrawTarget scene = impl.canvas->scene().bind();
        draw();
    }
    impl.canvas->develop(impl.painter, frame_look);
    impl.has_picture = true;
    if (window) window->show(impl.canvas->picture());
}

void Viewer::save(const Path& path) const {
    if (!impl_->has_picture)
        throw Error{Errc::bad_argument, "save", path.native(), "nothing has been shown yet"};
    impl_->context_owner.make_current();
    detail::save_screenshot(*impl_->canvas, path);
}

} // namespace baton
