// Draws bodies as soft stars.
#pragma once

#include "simulation.hpp"

#include <baton/app.hpp>

namespace nbody {

class Stars {
public:
    /// Shared memory for each body.
    static constexpr Index bytes_per_body = sizeof(baton::Vec4) + sizeof(baton::Rgba8);

    /// Declares its parameters, and sets the camera and the look.
    Stars(baton::Setup& setup, const Bodies& bodies, const Survey& survey);

    void draw(baton::Frame& frame, Simulation& simulation);

private:
    const std::string& colour_;
    const float& brightness_;
    const float& bloom_;
    baton::SharedBuffer<baton::Vec4> places_;
    baton::SharedBuffer<baton::Rgba8> traits_;
    baton::gl::Program program_;
    float bright_count_ = 0;
};

} // namespace nbody
