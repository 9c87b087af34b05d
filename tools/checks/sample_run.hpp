#pragma once

#include <baton/app/sample.hpp>

namespace baton::tools {

struct SampleRun {
    double frame_us; ///< The median.
    std::vector<Rgba8> last_picture;
};

/// Runs a sample without a window, in the loop that users get.
SampleRun run_sample(const Sample& sample, Words flags);

/// The share of pixels that clearly differ from the first.
double drawn_share(const std::vector<Rgba8>& picture);

} // namespace baton::tools
