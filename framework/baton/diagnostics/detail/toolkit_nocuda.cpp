#include <baton/diagnostics/detail/toolkit.hpp>

#include <baton/core/error.hpp>

namespace baton::detail {
namespace {

Error no_cuda() {
    return {Errc::unavailable, "use CUDA", "", "this build has no CUDA"};
}

} // namespace

std::string cuda_version(const Device& /*device*/) {
    throw no_cuda();
}

std::string describe_driver(const std::shared_ptr<const cuda::Driver>& /*driver*/) {
    throw no_cuda();
}

std::string describe_devices(const std::shared_ptr<const cuda::Driver>& /*driver*/) {
    throw no_cuda();
}

std::string describe_nvrtc() {
    throw no_cuda();
}

std::string describe_cufft() {
    throw no_cuda();
}

} // namespace baton::detail
