// What the views of a sample or a viewer keep between frames, and which of them has the mouse.
#pragma once

#include <baton/app/frame_view.hpp>
#include <baton/compute/queue.hpp>

namespace baton::detail {

struct ViewState {
    explicit ViewState(Camera& used) : camera(&used) {}

    /// Whether the camera may still be moved to show the data.
    enum class Framing { undecided, gathering, done };

    Camera* camera;
    std::string name;
    IVec4 rectangle{}; ///< x, y, width and height, in the frame's pixels.
    Mouse mouse;
    // So far in this frame.
    int legends = 0;
    bool has_drawn = false;

    std::optional<Camera> first_camera, last_camera;
    IVec2 last_size{};
    GridZoom zoom;
    std::optional<GridPlacement> zoomed_grid; ///< Of the last interactive field or image.

    Framing framing = Framing::undecided;
    std::optional<std::array<Vec3, 2>> bounds;

    IVec2 size() const { return {rectangle.z, rectangle.w}; }
};

/// What the views draw with in one frame.
struct ViewFrame {
    Queue* queue = nullptr;
    Painter* painter = nullptr;
    const Canvas* canvas = nullptr;
    Input input;
    float seconds = 0;      ///< Of real time, even while paused.
    Vec4 clear{0, 0, 1, 1}; ///< The part that the overlay does not cover.
};

class ViewSet {
public:
    /// Both must outlive it.
    ViewSet(Camera& camera, const Look& frame_look) : look(frame_look), whole(camera) {}

    /// Moves the whole frame's camera, and clears the scene unless that can wait for a draw.
    void begin_frame(ViewFrame next);
    /// Clears what is still left of the last frame.
    void clear_scene(bool with_depth = true);
    /// Develops the scene.
    void end_frame();
    /// The first call in a frame moves that view's camera.
    ViewState& part(const std::string& name, IVec4 rectangle, const Camera& first);
    /// Puts each camera and zoom back as it was after its first frame.
    void recentre();
    /// Whether any view has a fly camera, which uses the movement keys.
    bool flies() const;

    /// Points a view's camera at all that it is given in its first frame, unless that has been
    /// moved.
    void frame_data(ViewState& view,
                    const std::function<std::optional<std::array<Vec3, 2>>()>& bounds,
                    bool planar) const;

    const Look& look;
    ViewState whole;
    ViewFrame frame;
    /// A viewer has no loop around its draws, so this begins its frames and binds its context.
    std::function<void()> before_use;
    bool frames_data = false, follows_data = false, wants_capture = false;
    /// What `clear_scene` has to do. An image that covers the frame needs neither, and clearing
    /// depth takes longer on a data-centre GPU than drawing the image.
    bool has_old_colours = false, has_old_depths = false;
    // What this frame has drawn.
    bool is_covered_by_field = false, has_mesh = false, has_volume = false;

private:
    struct Part {
        explicit Part(const Camera& first) : camera(first) {}

        Camera camera;
        ViewState state{camera};
        std::int64_t last_frame = 0;
    };

    void start(ViewState& view, IVec4 rectangle);

    std::map<std::string, Part> parts_;
    std::vector<ViewState*> used_; ///< The parts of this frame, in the order of their first use.
    const ViewState* mouse_owner_ = &whole;
    bool was_dragging_ = false;
    std::int64_t number_ = 0;
};

} // namespace baton::detail
