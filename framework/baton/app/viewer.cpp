#include <baton/app/viewer.hpp>

#include <baton/app/detail/output/screen.hpp>
#include <baton/app/detail/output/screenshot.hpp>
#include <baton/core/error.hpp>

#include <algorithm>

namespace baton {

struct Viewer::Parts {
    Parts(const Queue& work, const ViewerOptions& options)
        : screen({options.headless,
                  {options.title, options.size, options.notify},
                  {.cuda_device = work.device().index()}}),
          size(options.size.value_or(IVec2{1280, 720})), queue(work.share()),
          painter(Interop{screen.context(), work.device(), {}, options.notify}) {}

    detail::Screen screen; // First, so that it ends last.
    IVec2 size;
    Queue queue;
    Painter painter;
    std::optional<Canvas> canvas;
    bool escaped = false, has_picture = false;
};

Viewer::Viewer(const Queue& queue, const ViewerOptions& options)
    : parts_(std::make_unique<Parts>(queue, options)) {}

Viewer::~Viewer() = default;

bool Viewer::is_open() const {
    const Window* const window = parts_->screen.window();
    return !parts_->escaped && !(window && window->wants_to_close());
}

void Viewer::show_field(const Field& field, const FieldStyle& style) {
    show({.develop = false}, [&] { parts_->painter.draw_field(parts_->queue, field, style); });
}

void Viewer::show_points(const DevicePoints& points, const PointStyle& style) {
    show(look, [&] {
        const Viewpoint viewpoint{camera.view(), camera.projection(parts_->size)};
        parts_->painter.draw_points(parts_->queue, points, viewpoint, style);
    });
}

void Viewer::show(const Look& how, const std::function<void()>& draw) {
    Parts& parts = *parts_;
    parts.screen.make_current();
    Window* const window = parts.screen.window();
    if (window) {
        const Input input = window->poll();
        parts.escaped |= std::ranges::count(input.keys, "escape") > 0;
        if (window->size().y > 0) parts.size = window->size();
        camera.handle(input.mouse, parts.size);
    }
    if (!parts.canvas) parts.canvas.emplace(parts.painter.interop().context(), parts.size);
    if (parts.canvas->size() != parts.size) parts.has_picture = false;
    parts.canvas->resize(parts.size);

    parts.canvas->scene().clear({how.background, 1});
    {
        const gl::DrawTarget scene = parts.canvas->scene().bind();
        draw();
    }
    parts.canvas->develop(parts.painter, how);
    parts.has_picture = true;
    if (window) window->show(parts.canvas->picture());
}

void Viewer::save(const Path& path) const {
    if (!parts_->has_picture)
        throw Error{Errc::bad_argument, "save", path.native(), "nothing has been shown yet"};
    parts_->screen.make_current();
    detail::save_screenshot(*parts_->canvas, path);
}

} // namespace baton
