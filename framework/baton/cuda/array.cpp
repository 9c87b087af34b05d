#include <baton/cuda/array.hpp>

namespace baton::cuda {
namespace {

CUarray_format array_format(Channel channel) {
    switch (channel) {
    case Channel::unorm8:
    case Channel::uint8: return CU_AD_FORMAT_UNSIGNED_INT8;
    case Channel::unorm16:
    case Channel::uint16: return CU_AD_FORMAT_UNSIGNED_INT16;
    case Channel::uint32: return CU_AD_FORMAT_UNSIGNED_INT32;
    case Channel::int8: return CU_AD_FORMAT_SIGNED_INT8;
    case Channel::int16: return CU_AD_FORMAT_SIGNED_INT16;
    case Channel::int32: return CU_AD_FORMAT_SIGNED_INT32;
    case Channel::half: return CU_AD_FORMAT_HALF;
    case Channel::float32: break;
    }
    return CU_AD_FORMAT_FLOAT;
}

} // namespace

Array::Array(const Context& context, PixelFormat format, const Extent& extent, int rank,
             std::string label)
    : Object(context, std::move(label)) {
    const CUDA_ARRAY3D_DESCRIPTOR shape{.Width = extent.width,
                                        .Height = extent.height,
                                        .Depth = rank == 3 ? extent.depth : 0,
                                        .Format = array_format(format.channel),
                                        .NumChannels = unsigned(format.channels),
                                        .Flags = CUDA_ARRAY3D_SURFACE_LDST};
    create("create array", &Driver::Array3DCreate, &shape);
}

SurfaceObject::SurfaceObject(const Context& context, CUarray array, std::string label)
    : Object(context, std::move(label)) {
    CUDA_RESOURCE_DESC resource{.resType = CU_RESOURCE_TYPE_ARRAY};
    resource.res.array.hArray = array;
    create("create surface", &Driver::SurfObjectCreate, &resource);
}

} // namespace baton::cuda
