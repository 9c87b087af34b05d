// Private to app/: which sample is running, and its state.
#pragma once

#include <baton/app/detail/frame_loop/application.hpp>
#include <baton/app/sample.hpp>

namespace baton::detail {

class Gallery {
public:
    /// One set-up of one sample.
    struct Running {
        Running(const Sample& sample, ParameterSources& sources, Stage& stage)
            : setup(sources, stage), function(sample.set_up(setup)), home(setup.camera),
              edits(sources.edits) {}

        Setup setup;
        FrameFunction function; // Ends before the parameters that it refers to.
        Camera home;
        decltype(ParameterSources::edits) edits; ///< Those that it was set up with.
        FrameClock clock;
    };

    /// Sets `samples[first]` up; the flags and settings in `sources` are its alone.
    Gallery(std::span<const Sample> samples, Index first, ParameterSources& sources, Stage& stage);

    std::span<const Sample> samples() const { return samples_; }
    Index chosen() const { return chosen_; }
    const Sample& sample() const { return samples_[chosen_]; }
    Running& running() { return *running_; }

    // If set-up fails in any of these, the user is told and what was running goes on.
    void choose(Index index);
    void restart();
    void open_file(const Path& path);

    /// Ends the running sample, and the first one if that is waiting to write a file.
    void finish(Json& results);

private:
    ParameterSources& sources_of(Index index);
    /// Null after a notice, if it fails.
    std::unique_ptr<Running> try_to_start(Index index);
    void replace(std::unique_ptr<Running> next, Index index);

    std::span<const Sample> samples_;
    Stage& stage_;
    Index first_, chosen_;
    ParameterSources& first_sources_;
    std::map<Index, ParameterSources> other_sources_;
    std::unique_ptr<Running> running_;
    /// The first sample while another is shown, if its run is to be saved. It goes on when chosen.
    std::unique_ptr<Running> parked_;
};

} // namespace baton::detail
