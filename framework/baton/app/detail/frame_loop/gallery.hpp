// The list of samples, and the state of the one that is running.
#pragma once

#include <baton/app/detail/frame_loop/application.hpp>
#include <baton/app/detail/views/view_set.hpp>
#include <baton/app/sample.hpp>

namespace baton::detail {

class Gallery {
public:
    /// A sample that has been set up. Each reset makes a new one.
    struct Instance {
        Instance(const Sample& sample, ParameterSources& sources, Application& app)
            : setup(sources, app), function(sample.set_up(setup)), edits(sources.edits) {
            views.whole.first_camera = setup.camera;
        }

        /// Whether a key is the sample's or its camera's, and so gives no command.
        bool claims(std::string_view key) const;

        Setup setup;
        ViewSet views{setup.camera, setup.look};
        FrameFunction function; // Destroyed before the parameters that it refers to.
        decltype(ParameterSources::edits) edits; ///< The edits in force at set-up.
        FrameClock clock;
    };

    /// Sets `samples[first]` up; the flags and settings in `sources` apply only to that sample.
    Gallery(std::span<const Sample> samples, Index first, ParameterSources& sources,
            Application& app);

    std::span<const Sample> samples() const { return samples_; }
    Index chosen() const { return chosen_; }
    const Sample& sample() const { return samples_[chosen_]; }
    Instance& running() { return *running_; }

    // If set-up fails in any of these, the user is told and the current sample keeps running.
    void choose(Index index);
    /// To the next sample or the previous one, past any that cannot run here.
    void step(int direction);
    void restart();
    /// False if it was not opened.
    bool open_file(const Path& path);

    /// Calls `finish` on the running sample, and on the suspended one if there is one.
    void finish(Json& results);

private:
    ParameterSources& sources_of(Index index);
    /// If set-up fails, notifies the user and returns null.
    std::unique_ptr<Instance> try_to_start(Index index);
    void replace(std::unique_ptr<Instance> next, Index index);

    std::span<const Sample> samples_;
    Application& app_;
    Index first_, chosen_;
    ParameterSources& first_sources_;
    std::map<Index, ParameterSources> other_sources_;
    std::unique_ptr<Instance> running_;
    /// Keeps the first sample alive while another is shown, if it has an output file to write. It
    /// resumes when chosen again.
    std::unique_ptr<Instance> suspended_;
};

} // namespace baton::detail
