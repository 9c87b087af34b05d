#include <baton/cuda/graphics.hpp>

namespace baton::cuda {

Device device_of_gl_context(const std::shared_ptr<const Driver>& driver) {
    constexpr unsigned all_devices = 1; // CU_GL_DEVICE_LIST_ALL
    constexpr std::string_view action = "find the CUDA device that runs GL";
    unsigned count = 0;
    CUdevice handle = 0;
    driver->GLGetDevices(&count, &handle, 1, all_devices).check(action);
    for (const Device& device : Device::all(driver))
        if (count > 0 && device.handle() == handle) return device;
    throw Error{Errc::unavailable, action, "", "no visible device does"};
}

GraphicsResource GraphicsResource::of_buffer(const Context& context, unsigned id,
                                             std::string label) {
    GraphicsResource resource{context, std::move(label)};
    resource.create("register buffer", &Driver::GraphicsGLRegisterBuffer, id,
                    CU_GRAPHICS_REGISTER_FLAGS_NONE);
    return resource;
}

GraphicsResource GraphicsResource::of_image(const Context& context, unsigned id, unsigned target,
                                            std::string label) {
    GraphicsResource resource{context, std::move(label)};
    resource.create("register image", &Driver::GraphicsGLRegisterImage, id, target,
                    CU_GRAPHICS_REGISTER_FLAGS_SURFACE_LDST);
    return resource;
}

void GraphicsResource::set_map_flags(CUgraphicsMapResourceFlags flags) {
    if (flags == flags_) return;
    enter()->GraphicsResourceSetMapFlags(handle(), flags).check("set the access to", label());
    flags_ = flags;
}

std::span<std::byte> GraphicsResource::mapped_bytes() const {
    CUdeviceptr address = 0;
    Index bytes = 0;
    enter()->GraphicsResourceGetMappedPointer(&address, &bytes, handle()).check("map", label());
    return {reinterpret_cast<std::byte*>(address), bytes};
}

CUarray GraphicsResource::mapped_array(int layer, int level) const {
    CUarray array = nullptr;
    enter()
        ->GraphicsSubResourceGetMappedArray(&array, handle(), unsigned(layer), unsigned(level))
        .check("map", label());
    return array;
}

void map_resources(std::span<CUgraphicsResource> resources, const Stream& stream,
                   std::string_view label) {
    stream.context()
        .enter()
        ->GraphicsMapResources(unsigned(resources.size()), resources.data(), stream.handle())
        .check("map", label);
}

void unmap_resources(std::span<CUgraphicsResource> resources, const Stream& stream,
                     std::string_view label) {
    stream.context()
        .enter()
        ->GraphicsUnmapResources(unsigned(resources.size()), resources.data(), stream.handle())
        .check("unmap", label);
}

} // namespace baton::cuda
