// A trainer's cameras, and the pictures that they see.
#pragma once

#include <baton/app.hpp>
#include <baton/io/splats.hpp>

namespace splats {

class Views {
public:
    /// Declares --cameras and --output, and checks both.
    explicit Views(baton::Setup& setup);

    const std::vector<baton::SplatCamera>& cameras() const { return cameras_; }
    /// A run that only writes pictures needs no GL. Call this before the device is opened.
    void skip_frames_if_unseen();
    /// Writes each camera's picture, if there is an --output.
    void write(const baton::Splats& splats, const baton::SplatStyle& style,
               baton::Json& results) const;

private:
    baton::Setup& setup_;
    std::vector<baton::SplatCamera> cameras_;
    std::vector<baton::Path> outputs_;
};

} // namespace splats
