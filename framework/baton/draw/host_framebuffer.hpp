// What `Painter::resolve` and `Painter::draw_back` take.
#pragma once

#include <baton/interop/shared.hpp>

namespace baton {

/// Any complete framebuffer: RGB, sRGB and multisampled ones too.
struct HostFramebuffer {
    unsigned id = 0;    ///< 0 is the window's.
    int attachment = 0; ///< Which of its colour attachments.
    /// x, y, width and height. Left empty: all of it, or the current viewport for the window.
    std::optional<IVec4> region{};
    /// Whether sRGB values become linear in the image, and sRGB again on the way back. Otherwise
    /// they pass as they are stored. Other formats are never converted.
    bool decode_srgb = false;
};

/// 2D images for a framebuffer's contents. Either may be left out.
struct FramebufferImages {
    AnySharedImage* colour = nullptr;
    SharedImage<float>* depth = nullptr; ///< Window depth, from 0 to 1.
};

} // namespace baton
