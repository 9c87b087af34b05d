#pragma once

#include "sliders.hpp"
#include "watcher.hpp"

#include <baton/app/sample.hpp>
#include <baton/core/process.hpp>

namespace baton::tools {

/// The file and its last good build, which outlast a reset.
struct LiveFile {
    Path path;
    std::optional<Watcher> watcher;
    std::unique_ptr<Build> build;
    std::string error; ///< Set if the last save did not compile, or crashed.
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
    /// A kernel reads `older` and writes `newer`.
    struct PingPong {
        Buffer<Vec4> older, newer;

        PingPong(Queue& queue, IVec2 size, const std::string& label);
    };

    /// Gives true if there is a new build.
    bool take_build_result();
    /// Gives true if the view has moved.
    bool follow_mouse(const Frame& frame);
    void fit_buffers(IVec2 size);
    void run_kernels(Frame& frame);
    void check_bad_index();
    void show_status(const Frame& frame) const;

    Setup* setup_;
    LiveFile* file_;
    Sliders sliders_;
    Play play_{.zoom = 1};
    std::optional<Buffer<Vec4>> input_;
    std::optional<PingPong> pictures_, states_;
    std::optional<SharedImage<Vec4>> shown_;
    std::string bad_index_;
    double next_check_us_ = 0;
};

} // namespace baton::tools
