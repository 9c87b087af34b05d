// A sample is a value: a name, a summary, and a function that sets it up.
#pragma once

#include <baton/app/frame.hpp>
#include <baton/app/parameters.hpp>
#include <baton/core/error.hpp>
#include <baton/timing/json.hpp>

namespace baton {

namespace detail {
class Application;

/// Each is a key or a gesture, and what it does.
using HelpRows = std::vector<std::pair<std::string, std::string>>;

inline HelpRows orbit_help() {
    return {{"Drag", "Turn the camera"}, {"Right drag", "Pan"}, {"Wheel", "Zoom"}};
}
} // namespace detail

/// What a sample starts with: parameters to declare, and resources to make. The window and the
/// device open when they are first needed, so bad flags and files are refused at once.
class Setup : public Parameters {
public:
    Setup(detail::ParameterSources& sources, detail::Application& app)
        : Parameters(sources), app_(&app) {}
    Setup(const Setup&) = delete;
    Setup& operator=(const Setup&) = delete;

    const Interop& interop();
    const Device& device() { return queue().device(); }
    Queue& queue();
    /// For sizes and defaults, which a GPU can afford more of: `gpu_or_cpu(1024, 128)`.
    template <class T> T gpu_or_cpu(T on_gpu, T on_cpu) {
        return device().backend() == Backend::cuda ? on_gpu : on_cpu;
    }
    /// A queue for another thread. Its kernels are timed too, when its timer collects.
    Queue another_queue();
    /// From `--frames`.
    std::optional<std::int64_t> frames() const;
    /// Whether there will be no window: none is wanted, or no display is named.
    bool headless() const;
    /// From `--seed`.
    Uint64 seed() const;
    /// As `Parameters::save`, with the seed.
    void save(const Path& path) const;
    /// Whether anyone will see the results, so that costly ones can be left out if not.
    bool wants_results() const;
    /// Tells the user something, on standard error and in the overlay.
    void notify(std::string_view text) const;
    /// For parameters that this run has no use for. Hides their controls and, if any was given,
    /// says "REASON, so NAME is not used".
    void set_aside(const Words& names, std::string_view reason);

    /// For a run whose work is all in `finish`: it then has no frames, no window and no GL. False
    /// if flags ask for a picture or a route, or the device is open already.
    [[nodiscard]] bool skip_frames();
    /// Makes the run fail once its files and report are written.
    void fail_at_end(const Error& failure);

    template <class T>
    SharedBuffer<T> shared_buffer(const Extent& extent, const std::string& label = "buffer") {
        return {interop(), extent, {.label = label}};
    }
    template <class T>
    SharedBuffer<T> shared_buffer(const Extent& extent, const SharedBufferOptions& options) {
        return {interop(), extent, options};
    }
    template <class Pixel>
    SharedImage<Pixel> shared_image(const Extent& extent, const SharedImageOptions& options) {
        return {interop(), extent, options};
    }
    template <class Pixel>
    SharedImage<Pixel> shared_image(const Extent& extent, const std::string& label = "image") {
        return {interop(), extent, {.label = label}};
    }
    gl::Program program(const Source& vertex, const Source& fragment) {
        return {interop().context(), vertex, fragment};
    }

    // How the sample starts out. Frames can change both.
    Camera camera;
    Look look;

    /// Takes a key or a shortcut for the sample. It no longer does what it otherwise would, and the
    /// help lists it. Throws `bad_argument` for a name that no key has.
    void claim_key(std::string_view key, std::string meaning) {
        claimed_keys_.emplace_back(detail::checked_key(key), std::move(meaning));
    }
    const detail::HelpRows& claimed_keys() const { return claimed_keys_; }

    /// Starts with the overlay's timings open, where the picture is wide enough.
    bool opens_timings = false;
    bool folds_timings = false; ///< Overrides `opens_timings`.
    /// What the help says of the mouse. Left as it is, it follows the camera's mode.
    std::vector<std::pair<std::string, std::string>> mouse_help = detail::orbit_help();
    /// Files that it reads though no flag names them, so that no flag writes over them.
    std::vector<Path> other_inputs;

private:
    detail::Application* app_;
    detail::HelpRows claimed_keys_;
};

/// Holds what set-up returns: anything that can be called with a `Frame&`, moved but never copied.
/// If it has a member `finish(Json& results)`, that is called at the end of the run, to write its
/// files and add its figures to the report. It is destroyed before the contexts are.
class FrameFunction {
public:
    template <std::invocable<Frame&> Body>
    FrameFunction(Body body) : body_(std::make_unique<Holder<Body>>(std::move(body))) {}

    void operator()(Frame& frame) const { body_->frame(frame); }
    void finish(Json& results) const { body_->finish(results); }

private:
    struct Base {
        virtual ~Base() = default;
        virtual void frame(Frame& frame) = 0;
        virtual void finish(Json& results) = 0;
    };

    template <class Body> struct Holder final : Base {
        explicit Holder(Body&& moved) : body(std::move(moved)) {}
        void frame(Frame& frame) override { body(frame); }
        void finish([[maybe_unused]] Json& results) override {
            if constexpr (requires { body.finish(results); }) body.finish(results);
        }
        Body body;
    };

    std::unique_ptr<Base> body_;
};

struct Sample {
    std::string name;
    std::string summary; ///< One line on what it teaches.
    /// Called at the start and at each reset. The `Setup` outlives what this returns.
    std::function<FrameFunction(Setup&)> set_up;
};

/// A whole program: `int main(int argc, char** argv) { return baton::run(sample, argc, argv); }`.
int run(const Sample& sample, int argc, char** argv);

/// Runs `gallery[first]` with these arguments, and lets the user switch to the others. Throws where
/// `run` would print and give a status. `command` is what the help calls it.
void run_gallery(std::span<const Sample> gallery, Index first, const std::string& command,
                 Words arguments);

} // namespace baton
