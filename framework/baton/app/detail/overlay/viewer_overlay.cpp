// A viewer's controls and timings.
#include <baton/app/detail/overlay/controls.hpp>
#include <baton/app/detail/overlay/imgui_session.hpp>
#include <baton/app/detail/overlay/scoped_window.hpp>
#include <baton/app/detail/viewer/viewer_state.hpp>
#include <baton/app/timing_panel.hpp>
#include <baton/app/widgets.hpp>

#include <fmt/core.h>
#include <imgui.h>

#include <algorithm>
#include <limits>
#include <utility>

namespace baton {
namespace {

/// ImGui has one current context for the whole process, and viewers may be on several threads.
std::mutex imgui_mutex;

class ImGuiLock {
public:
    ImGuiLock() = default;
    ImGuiLock(const ImGuiLock&) = delete;
    ImGuiLock& operator=(const ImGuiLock&) = delete;
    ~ImGuiLock() { ImGui::SetCurrentContext(previous_); }

private:
    std::scoped_lock<std::mutex> lock_{imgui_mutex};
    ImGuiContext* previous_ = ImGui::GetCurrentContext();
};

class ViewerOverlay final : public detail::Overlay {
public:
    struct Control {
        Parameter parameter;
        bool is_button;
    };

    static ViewerOverlay& of(detail::ViewerState& state) {
        if (!state.overlay) state.overlay = std::make_unique<ViewerOverlay>(state);
        return static_cast<ViewerOverlay&>(*state.overlay);
    }

    explicit ViewerOverlay(detail::ViewerState& state) : state_(state) {}
    ViewerOverlay(const ViewerOverlay&) = delete;
    ViewerOverlay& operator=(const ViewerOverlay&) = delete;
    ~ViewerOverlay() override {
        const ImGuiLock lock;
        imgui_.reset();
    }

    /// The value of the control of that name, which this frame will show.
    template <class T> T& value(std::string_view name, T initial, Range range, bool is_button) {
        constexpr auto kind =
            std::is_same_v<T, bool> ? Parameter::Kind::toggle : Parameter::Kind::number;
        Control& control = controls_
                               .try_emplace(std::string{name},
                                            Control{{std::string{name}, kind, initial}, is_button})
                               .first->second;
        T* const value = std::get_if<T>(&control.parameter.value);
        if (!value || control.is_button != is_button)
            throw Error{Errc::bad_argument, "add the control", name,
                        "another kind of control has that name"};
        control.parameter.range = range;
        if (std::ranges::count(asked_, &control) == 0) asked_.push_back(&control);
        return *value;
    }

    template <class T> T slider(std::string_view name, T initial, Range range) {
        const auto [low, high] = range;
        const double limit = double(std::numeric_limits<T>::max()) / 2; // As much as ImGui takes.
        if (!(low < high && low >= -limit && high <= limit && initial >= low && initial <= high))
            throw Error{
                Errc::bad_argument, "add the slider", name,
                fmt::format("{} must lie in a finite range that rises, and that is {} to {}",
                            initial, low, high)};
        T& now = value(name, initial, range, false);
        return now = std::clamp(now, T(low), T(high));
    }

    void begin_frame(detail::ViewFrame& frame) override {
        if (!wants_timings || !state_.viewer.overlay)
            timings_.reset();
        else if (!timings_)
            timings_.emplace(state_.painter.interop(), state_.queue);
        const ImGuiLock lock;
        if (state_.viewer.overlay) {
            begin_imgui(frame.input, frame.seconds);
            const float share = ImGui::GetFontSize() / float(state_.size.x);
            const float left = had_controls_ || !asked_.empty() ? (controls_width + 1) * share : 0;
            const float right = timings_ ? (timing_panel_width + 1) * share : 0;
            if (left + right < 0.7f) frame.clear = {left, 0, 1 - left - right, 1};
        }
        if (frame.input.pressed("tab")) state_.viewer.overlay = !state_.viewer.overlay;
    }

    void end_frame() override {
        const std::vector<Control*> shown = std::exchange(asked_, {});
        had_controls_ = !shown.empty();
        const ImGuiLock lock;
        if (Input none; state_.viewer.overlay && !has_begun_) begin_imgui(none, 0);
        if (!std::exchange(has_begun_, false)) return;
        imgui_->make_current();
        if (state_.viewer.overlay && had_controls_) {
            const detail::ScopedWindow panel{"Controls", {0, 0}, controls_width};
            for (Control* control : shown) draw(*control);
        }
        if (state_.viewer.overlay && timings_) {
            const detail::ScopedWindow panel{"Timing", {1, 0}, timing_panel_width};
            timings_->draw();
        }
        imgui_->end_frame(state_.painter.interop(), state_.canvas->picture());
    }

    bool wants_timings = false;

private:
    static constexpr float controls_width = 17, timing_panel_width = 19.5f; // In font sizes.

    void begin_imgui(Input& input, float seconds) {
        const float scale = state_.display() ? state_.display()->content_scale() : 1;
        // ImGui's GLFW back end serves only one window, so it is given the input instead.
        if (!imgui_ || imgui_->scale() != scale) imgui_.emplace(nullptr, scale, true);
        imgui_->begin_frame(state_.size, seconds, input);
        has_begun_ = true;
    }

    static void draw(Control& control) {
        Parameter& parameter = control.parameter;
        ImGui::PushID(&control);
        if (control.is_button) {
            std::get<bool>(parameter.value) |= detail::wide_button(parameter.name);
        } else {
            ui::label_row(parameter.name);
            detail::draw_control(parameter);
        }
        ImGui::PopID();
    }

    detail::ViewerState& state_;
    std::optional<detail::ImGuiSession> imgui_;
    std::optional<TimingPanel> timings_;
    std::map<std::string, Control> controls_;
    std::vector<Control*> asked_; ///< In this frame, in order.
    bool has_begun_ = false, had_controls_ = false;
};

} // namespace

double Viewer::slider(std::string_view name, double initial, Range range) {
    return ViewerOverlay::of(*state_).slider(name, initial, range);
}

int Viewer::slider(std::string_view name, int initial, Range range) {
    return ViewerOverlay::of(*state_).slider(name, initial, range);
}

bool Viewer::toggle(std::string_view name, bool initial) {
    return ViewerOverlay::of(*state_).value(name, initial, {}, false);
}

bool Viewer::button(std::string_view name) {
    return std::exchange(ViewerOverlay::of(*state_).value(name, false, {}, true), false);
}

void Viewer::show_timings(bool shown) {
    ViewerOverlay::of(*state_).wants_timings = shown;
    overlay |= shown;
}

} // namespace baton
