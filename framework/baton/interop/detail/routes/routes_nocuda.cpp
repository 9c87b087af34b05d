#include <baton/interop/detail/routes/transport.hpp>

#include <baton/interop/interop.hpp>

namespace baton::detail {
namespace {

Error no_cuda(std::string_view label) {
    return {Errc::unavailable, "share with CUDA", label, "this build has no CUDA"};
}

} // namespace

std::optional<int> cuda_device_of_gl(const std::shared_ptr<const cuda::Driver>& /*driver*/) {
    return std::nullopt;
}

Allocation page_lock(const Device& /*device*/, void* /*data*/, Index /*bytes*/) {
    return nullptr;
}

std::unique_ptr<Transport> make_map_transport(const gl::Context& /*context*/,
                                              const Device& /*device*/, const BufferSpec& /*spec*/,
                                              const std::string& label) {
    throw no_cuda(label);
}

std::unique_ptr<Transport> make_map_transport(const Device& /*device*/,
                                              const gl::Texture& texture) {
    throw no_cuda(texture.label());
}

std::unique_ptr<Transport> make_export_transport(const gl::Context& /*context*/,
                                                 const Device& /*device*/, Index /*bytes*/,
                                                 int /*ring_depth*/, const std::string& label) {
    throw no_cuda(label);
}

std::unique_ptr<Transport> make_export_transport(const Device& /*device*/,
                                                 const gl::Texture& texture, int /*ring_depth*/) {
    throw no_cuda(texture.label());
}

void map_together(std::span<const Transfer> /*transfers*/, Queue& /*queue*/,
                  std::string_view /*label*/) {}

void unmap_together(std::span<const Transfer> /*transfers*/, Queue& /*queue*/,
                    std::string_view /*label*/) {}

} // namespace baton::detail
