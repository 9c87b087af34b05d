#include "lessons.hpp"

baton::FrameFunction lessons::set_up_driver(baton::Setup& /*setup*/) {
    throw baton::Error{baton::Errc::unavailable, "run lesson", "driver",
                       "it needs an NVIDIA GPU, and a Baton that was built with CUDA"};
}
