#include <samples.hpp>

const baton::Sample postprocess::sample{
    "postprocess", "Not written yet",
    [](baton::Setup& /*setup*/) { return [](baton::Frame& /*frame*/) {}; }};
