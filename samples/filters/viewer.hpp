#pragma once

#include "darkroom.hpp"
#include "loupe.hpp"
#include "player.hpp"
#include "saver.hpp"

#include <baton/app/chain_editor.hpp>

namespace filters {

/// The values of the sample's parameters, which follow their controls.
struct Controls {
    const float& split;
    const bool& loop;
    const int& quality;
};

/// Shows a photo or a video through a chain that the user edits.
class Viewer {
public:
    /// A job without a photo is a video's.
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
    Filters chain_;
    std::optional<Filters> started_; ///< The chain that the darkroom was last given.
    Words timed_stages_;
    std::vector<double> times_us_;
    double position_ = 0;

    Darkroom darkroom_; // It ends before the photo that it reads.
    SharedImage<Rgba8> view_;
    Loupe loupe_;
    float margin_ = 0;
    ui::ChainEditor editor_;
    Saver saver_;
};

} // namespace filters
