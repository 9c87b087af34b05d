// GL objects as CUDA sees them. Every call needs the owning GL context to be current, a destructor
// too, so keep these out of statics.
#pragma once

#include <baton/cuda/stream.hpp>

#include <optional>
#include <span>

namespace baton::cuda {

/// The device that runs the current GL context. Wraps cuGLGetDevices, and throws its errors.
Device device_of_gl_context(const std::shared_ptr<const Driver>& driver = Driver::system());

/// A registered GL object. Wraps cuGraphicsGLRegisterBuffer, cuGraphicsGLRegisterImage,
/// cuGraphicsUnregisterResource, cuGraphicsResourceSetMapFlags, cuGraphicsResourceGetMappedPointer
/// and cuGraphicsSubResourceGetMappedArray.
class GraphicsResource : public Object<CUgraphicsResource, &Driver::GraphicsUnregisterResource> {
public:
    static GraphicsResource of_buffer(const Context& context, unsigned id, std::string label);
    static GraphicsResource of_image(const Context& context, unsigned id, unsigned target,
                                     std::string label);

    static GraphicsResource borrow(const Context& context, CUgraphicsResource handle,
                                   std::string label = "GL object") {
        return {context, std::move(label), handle};
    }

    /// Applies from the next map.
    void set_map_flags(CUgraphicsMapResourceFlags flags);

    // Both can differ on every map.
    std::span<std::byte> mapped_bytes() const;
    CUarray mapped_array(int layer, int level) const;

private:
    using Object::Object;

    std::optional<CUgraphicsMapResourceFlags> flags_;
};

/// Orders earlier GL calls before later work in `stream`. Wraps cuGraphicsMapResources.
void map_resources(std::span<CUgraphicsResource> resources, const Stream& stream,
                   std::string_view label);
/// Orders earlier work in `stream` before later GL calls. Wraps cuGraphicsUnmapResources.
void unmap_resources(std::span<CUgraphicsResource> resources, const Stream& stream,
                     std::string_view label);

} // namespace baton::cuda
