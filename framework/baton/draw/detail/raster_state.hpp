#pragma once

#include <array>

namespace baton::gl {

/// For work whose pixels must be exact: turns off the masks, clipping and conversions that a host
/// may have left on, which a `DrawState` respects. The scissor test stays, and is restored too.
class [[nodiscard]] PlainRaster {
public:
    PlainRaster();
    PlainRaster(const PlainRaster&) = delete;
    PlainRaster& operator=(const PlainRaster&) = delete;
    ~PlainRaster();

private:
    std::array<bool, 16> enabled_{};
    std::array<unsigned char, 4> colour_mask_{};
    std::array<int, 2> polygon_mode_{};
    int depth_function_, clip_origin_, clip_depth_;
    bool depth_mask_, scissor_;
};

} // namespace baton::gl
