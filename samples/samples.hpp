#pragma once

#include <baton/app/sample.hpp>

extern const baton::Sample wave;

namespace nbody {
extern const baton::Sample sample;
}
namespace splats {
extern const baton::Sample sample;
}
namespace particles {
extern const baton::Sample sample;
}
namespace filters {
extern const baton::Sample sample;
}
namespace fluid {
extern const baton::Sample sample;
}
namespace ocean {
extern const baton::Sample sample;
}
namespace postprocess {
extern const baton::Sample sample;
}
namespace volume {
extern const baton::Sample sample;
}
namespace isosurface {
extern const baton::Sample sample;
}

/// In the order that the gallery shows them.
inline std::vector<baton::Sample> all_samples() {
    return {
        nbody::sample, splats::sample,      particles::sample, filters::sample,    fluid::sample,
        ocean::sample, postprocess::sample, volume::sample,    isosurface::sample, wave};
}
