#include <samples.hpp>

const baton::Sample ocean::sample{"ocean", "Not written yet", [](baton::Setup& /*setup*/) {
                                      return [](baton::Frame& /*frame*/) {};
                                  }};
