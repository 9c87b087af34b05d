#include <baton/app/detail/serve/frame_copy.hpp>

#include <baton/core/error.hpp>

namespace baton::detail {

FrameCopies make_gpu_frame_copies(const Interop& /*interop*/, Queue& /*queue*/) {
    throw Error{Errc::unavailable, "open nvJPEG", "", "Baton was built without CUDA"};
}

} // namespace baton::detail
