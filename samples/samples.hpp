#pragma once

#include <baton/app/sample.hpp>

extern const baton::Sample wave;

namespace nbody {
extern const baton::Sample sample;
}
namespace particles {
extern const baton::Sample sample;
}
namespace filters {
extern const baton::Sample sample;
}

/// In the order that the gallery shows them.
inline std::vector<baton::Sample> all_samples() {
    return {nbody::sample, particles::sample, filters::sample, wave};
}
