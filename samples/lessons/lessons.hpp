#pragma once

#include <baton/app/sample.hpp>

namespace lessons {

extern const baton::Sample texture, outline, tiles, cloth, flow, tracer, latency;
baton::FrameFunction set_up_driver(baton::Setup& setup);

/// In reading order.
inline std::vector<baton::Sample> all() {
    return {texture,
            outline,
            tiles,
            cloth,
            flow,
            tracer,
            latency,
            {"driver", "Lesson 8: wave again, with the driver layer alone. It needs a GPU",
             set_up_driver}};
}

} // namespace lessons
