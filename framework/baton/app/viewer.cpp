#include <baton/app/viewer.hpp>

#include <baton/app/detail/output/screenshot.hpp>
#include <baton/app/detail/viewer/viewer_state.hpp>
#include <baton/core/error.hpp>
#include <baton/gl/internal/current.hpp>

#include <utility>

namespace baton {
namespace {

const Canvas& last_canvas(const detail::ViewerState& state, std::string_view action,
                          std::string_view object) {
    if (!state.has_picture)
        throw Error{Errc::bad_argument, action, object, "nothing has been shown yet"};
    state.bind_context();
    return *state.canvas;
}

} // namespace

Viewer::Viewer(const Queue& queue, const ViewerOptions& options)
    : FrameView(nullptr), state_(std::make_unique<detail::ViewerState>(*this, queue, options)) {
    attach(state_->views);
}

Viewer::~Viewer() {
    if (gl::exiting()) std::ignore = state_->overlay.release(); // ImGui would call GL.
    if (gl::exiting() || (!state_->overlay && !state_->recorder)) return;
    const gl::CurrentContextGuard other{!state_->context_owner.context().is_current()};
    try {
        state_->bind_context();
        state_->overlay.reset();
        finish_recording();
    } catch (const Error& error) {
        state_->notify(error.what());
    }
}

bool Viewer::is_open() const {
    const Window* const window = state_->context_owner.window();
    return !state_->escape_pressed && !(window && window->wants_to_close());
}

bool Viewer::is_watched() const {
    const Window* const window = state_->context_owner.window();
    return window ? window->size().y > 0 : state_->remote && state_->remote->is_watched();
}

std::string Viewer::address() const {
    return state_->remote ? state_->remote->address() : "";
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
    state_->end_frame();
}

bool Viewer::poll() {
    return state_->poll();
}

void Viewer::release() const {
    state_->context_owner.release();
}

Picture Viewer::picture() const {
    return detail::screenshot_of(last_canvas(*state_, "read the picture", ""));
}

void Viewer::save(const Path& path) const {
    detail::save_screenshot(last_canvas(*state_, "save", path.native()), path);
}

void Viewer::record(const Path& path) {
    finish_recording();
    state_->bind_context();
    const IVec2 size = state_->display() ? state_->display()->size() : IVec2{};
    state_->recorder = std::make_unique<detail::Recorder>(state_->context_owner.context(),
                                                          size.y > 0 ? size : state_->size, path);
}

void Viewer::finish_recording() {
    if (!state_->recorder) return;
    state_->bind_context();
    std::exchange(state_->recorder, nullptr)->finish();
}

} // namespace baton
