#include "build.hpp"

namespace baton::tools {

Builder cuda_builder(const Device& /*device*/) {
    throw Error{Errc::unavailable, "compile for CUDA", "", "this build has no CUDA back end"};
}

} // namespace baton::tools
