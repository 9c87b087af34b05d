#pragma once

#include "play/sliders.hpp"
#include "play/watcher.hpp"

#include <baton/app/sample.hpp>
#include <baton/core/process.hpp>

namespace baton::tools {

/// The file and its last good build, which outlast a reset.
struct LiveFile {
    Path path;
    std::optional<Watcher> watcher;
    std::unique_ptr<Build> build;
    std::string error; ///< Of the last save, if that did not compile.
    int reloads = 0;
    double build_us = 0;
    /// Keeps what its kernels print out of a report on standard output.
    std::optional<DivertedOutput> diverted;
};

/// The frame function of `baton play`.
class Playground {
public:
    /// `input` names a picture, or is empty.
    Playground(Setup& setup, LiveFile& file, const std::string& input);

    void operator()(Frame& frame);
    void finish(Json& results);

private:
    /// A kernel reads the older and writes the newer.
    struct Pair {
        Buffer<Vec4> older, newer;

        Pair(Queue& queue, IVec2 size, const std::string& label);
    };

    /// Gives true if there is a new build.
    bool take_outcome();
    /// Gives true if the view has moved.
    bool follow_mouse(const Frame& frame);
    void fit(IVec2 size);
    void run_kernels(Frame& frame);
    void look_for_bad_index();
    void show_status(const Frame& frame) const;

    Setup* setup_;
    LiveFile* file_;
    Sliders sliders_;
    Play play_{.zoom = 1};
    std::optional<Buffer<Vec4>> input_;
    std::optional<Pair> pictures_, states_;
    std::optional<SharedImage<Vec4>> shown_;
    std::string bad_index_;
    double next_look_us_ = 0;
};

} // namespace baton::tools
