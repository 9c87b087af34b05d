// An image that is staged through a pixel buffer on its way to and from GL.
#pragma once

#include <baton/interop/detail/routes/transport.hpp>

#include <map>

namespace baton::detail {

/// The shape in which kernels see one part of a texture.
ImageShape shape_of_part(const gl::TextureShape& shape, gl::Part part);

/// Where a part lies in the pixel buffer.
Index offset_of(const gl::TextureShape& shape, gl::Part part);
/// The same, as GL's pixel transfers take it.
void* pixel_offset(const gl::TextureShape& shape, gl::Part part);
/// The size of the pixel buffer.
Index staged_bytes(const gl::TextureShape& shape);

/// The images that kernels use, one for each part, allocated when the part is first mapped.
class StagedParts {
public:
    /// With `in_place`, the parts lie in that memory and need none of their own.
    StagedParts(const Device& device, const gl::Texture& texture, std::byte* in_place = nullptr)
        : device_(device), texture_(texture), in_place_(in_place) {}

    void allocate(const Use& use);
    ImageStorage& operator[](gl::Part part) const { return *parts_.at(part); }
    Index own_bytes() const { return own_bytes_; }

private:
    Device device_;
    const gl::Texture& texture_;
    std::byte* in_place_;
    std::map<gl::Part, std::unique_ptr<ImageStorage>> parts_;
    Index own_bytes_ = 0;
};

} // namespace baton::detail
