#include <samples.hpp>

const baton::Sample fluid::sample{"fluid", "Not written yet", [](baton::Setup& /*setup*/) {
                                      return [](baton::Frame& /*frame*/) {};
                                  }};
