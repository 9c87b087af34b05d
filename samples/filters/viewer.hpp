#pragma once

#include "filter_worker.hpp"
#include "pan_zoom.hpp"
#include "player.hpp"
#include "saver.hpp"

#include <baton/app/chain_editor.hpp>

namespace filters {

/// References to the sample's parameters, which change as the user edits them.
struct Controls {
    const float& split;
    const bool& loop;
    const int& quality;
};

/// Shows a photo or a video through a chain that the user edits.
class Viewer {
public:
    /// If the job has no photo in memory, its input is a video.
    Viewer(Setup& setup, const Job& job, Filters chain, Controls controls);

    void show(Frame& frame);
    void finish() { saver_.report(true); }
    const Filters& chain() const { return chain_; }

private:
    const Photo& source() const { return player_ ? player_->frame().photo : *photo_; }
    bool refresh(Frame& frame);
    void compose_view(Frame& frame);
    void draw_panel(Frame& frame);

    Setup& setup_;
    Controls controls_;
    std::shared_ptr<const Photo> photo_;
    std::optional<Player> player_;
    std::string problem_; ///< Why the video has stopped, if it has.
    Filters chain_;
    std::optional<Filters> started_; ///< The chain that the worker was last given.
    Words timed_stages_;
    std::vector<double> times_us_;
    double position_ = 0;

    FilterWorker worker_; // Declared after the photo that it reads, so destroyed before it.
    SharedImage<Rgba8> view_;
    PanZoom pan_zoom_;
    float margin_ = 0;
    ui::ChainEditor editor_;
    Saver saver_;
};

} // namespace filters
