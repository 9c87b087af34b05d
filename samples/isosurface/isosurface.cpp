#include <samples.hpp>

const baton::Sample isosurface::sample{
    "isosurface", "Not written yet",
    [](baton::Setup& /*setup*/) { return [](baton::Frame& /*frame*/) {}; }};
