#pragma once

#include <array>

namespace baton::detail {

/// For work whose pixels must be exact: turns off the masks, clipping and conversions that a host
/// may have left on, and which a `gl::DrawState` leaves alone. The scissor test is not changed, but
/// is restored with the rest at the end.
class [[nodiscard]] DefaultRasterState {
public:
    DefaultRasterState();
    DefaultRasterState(const DefaultRasterState&) = delete;
    DefaultRasterState& operator=(const DefaultRasterState&) = delete;
    ~DefaultRasterState();

private:
    std::array<bool, 16> enabled_{};
    std::array<unsigned char, 4> colour_mask_{};
    std::array<int, 2> polygon_mode_{};
    int depth_function_, clip_origin_, clip_depth_;
    bool depth_mask_, scissor_;
};

} // namespace baton::detail
