#include <baton/cuda/texture.hpp>

namespace baton::cuda {
namespace {

CUaddress_mode mode_of(Address address) {
    switch (address) {
    case Address::wrap: return CU_TR_ADDRESS_MODE_WRAP;
    case Address::mirror: return CU_TR_ADDRESS_MODE_MIRROR;
    case Address::border: return CU_TR_ADDRESS_MODE_BORDER;
    case Address::clamp: break;
    }
    return CU_TR_ADDRESS_MODE_CLAMP;
}

CUfilter_mode mode_of(Filter filter) {
    return filter == Filter::linear ? CU_TR_FILTER_MODE_LINEAR : CU_TR_FILTER_MODE_POINT;
}

} // namespace

TextureObject::TextureObject(const Context& context, CUarray array, const TextureOptions& options)
    : Object(context, options.label) {
    CUDA_RESOURCE_DESC resource{.resType = CU_RESOURCE_TYPE_ARRAY};
    resource.res.array.hArray = array;
    start(resource, options, Read::scaled);
}

void TextureObject::start(const CUDA_RESOURCE_DESC& resource, const TextureOptions& options,
                          Read usual) {
    CUDA_TEXTURE_DESC sampling{.filterMode = mode_of(options.filter),
                               .maxAnisotropy = unsigned(options.max_anisotropy),
                               .mipmapFilterMode = mode_of(options.level_filter)};
    for (int axis = 0; axis < 3; ++axis) {
        const Address address = options.address[axis];
        // The driver would clamp instead, and say nothing.
        if (!options.normalized && (address == Address::wrap || address == Address::mirror))
            throw Error{Errc::bad_argument, "create texture", label(),
                        "wrap and mirror need normalised coordinates"};
        sampling.addressMode[axis] = mode_of(address);
    }
    for (int channel = 0; channel < 4; ++channel)
        sampling.borderColor[channel] = options.border[channel];
    if (options.normalized) sampling.flags |= CU_TRSF_NORMALIZED_COORDINATES;
    if (options.read.value_or(usual) == Read::stored) sampling.flags |= CU_TRSF_READ_AS_INTEGER;
    create("create texture", &Driver::TexObjectCreate, &resource, &sampling, nullptr);
}

} // namespace baton::cuda
