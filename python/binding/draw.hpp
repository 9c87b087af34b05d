#pragma once

#include "array.hpp"

#include <baton/app/frame_view.hpp>

#include <pybind11/pytypes.h>

namespace baton::python {

/// One of a view's draws with its style, to be made now or later. It holds nothing of Python's.
struct Draw {
    using Views = std::span<const StridedView>;

    std::string kind;
    std::vector<Array> arrays;
    /// Takes a view of each array. Only a field or an image has a placement.
    std::function<std::optional<GridPlacement>(FrameView&, Views)> run;
};

/// `kind` is "image", "field" and so on, and `arguments` are the keywords of that Python method.
Draw make_draw(const std::string& kind, const pybind11::dict& arguments);

} // namespace baton::python
