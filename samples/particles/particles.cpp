#include <samples.hpp>

const baton::Sample particles::sample{"particles", "Not written yet", [](baton::Setup& /*setup*/) {
                                          return [](baton::Frame& /*frame*/) {};
                                      }};
