#pragma once

#include <baton/kernel/vector.hpp>

namespace baton::detail {

/// An EXIF orientation, from 1 to 8.
struct Orientation {
    int tag = 1;

    BATON_FN bool transposes() const { return tag >= 5; }
    /// Where the stored pixel `at` belongs, in a picture that is stored at `size`.
    BATON_FN IVec2 upright(IVec2 at, IVec2 size) const {
        if (tag == 2 || tag == 3 || tag >= 7) at.x = size.x - 1 - at.x;
        if (tag == 3 || tag == 4 || tag == 6 || tag == 7) at.y = size.y - 1 - at.y;
        return transposes() ? IVec2{at.y, at.x} : at;
    }
};

} // namespace baton::detail
