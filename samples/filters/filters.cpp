#include <samples.hpp>

const baton::Sample filters::sample{"filters", "Not written yet", [](baton::Setup& /*setup*/) {
                                        return [](baton::Frame& /*frame*/) {};
                                    }};
