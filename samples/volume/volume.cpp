#include <samples.hpp>

const baton::Sample volume::sample{"volume", "Not written yet", [](baton::Setup& /*setup*/) {
                                       return [](baton::Frame& /*frame*/) {};
                                   }};
