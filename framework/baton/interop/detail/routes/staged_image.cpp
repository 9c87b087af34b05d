#include <baton/interop/detail/routes/staged_image.hpp>

namespace baton::detail {

ImageShape shape_of_part(const gl::TextureShape& shape, gl::Part part) {
    return {shape.format, shape.part_extent(part.level),
            shape.target == gl::Target::texture_3d ? 3 : 2};
}

Index offset_of(const gl::TextureShape& shape, gl::Part part) {
    const auto padded = [&](int level) { return divide_up(shape.part_bytes(level), 256) * 256; };
    Index offset = Index(part.layer) * padded(part.level);
    for (int level = 0; level < part.level; ++level)
        offset += Index(shape.layers()) * padded(level);
    return offset;
}

void* pixel_offset(const gl::TextureShape& shape, gl::Part part) {
    return reinterpret_cast<void*>(offset_of(shape, part));
}

Index staged_bytes(const gl::TextureShape& shape) {
    return offset_of(shape, {.level = shape.levels});
}

void StagedParts::allocate(const Use& use) {
    for (const gl::Part part : use.parts) {
        std::unique_ptr<ImageStorage>& storage = parts_[part];
        if (storage) continue;
        const ImageShape shape = shape_of_part(texture_.shape(), part);
        storage =
            in_place_
                ? host_image(shape, {Allocation{}, in_place_ + offset_of(texture_.shape(), part)})
                : device_.implementation().allocate_image(shape, texture_.label());
        if (!in_place_) own_bytes_ += shape.bytes();
    }
}

} // namespace baton::detail
