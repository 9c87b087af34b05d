#pragma once

#include <baton/app/sample.hpp>

extern const baton::Sample wave;

/// In the order that the gallery shows them.
inline std::vector<baton::Sample> all_samples() {
    return {wave};
}
