#include <baton/cuda/texture.hpp>

#include <fmt/core.h>

namespace baton::cuda {
namespace {

CUaddress_mode mode_of(TextureAddress address) {
    switch (address) {
    case TextureAddress::wrap: return CU_TR_ADDRESS_MODE_WRAP;
    case TextureAddress::mirror: return CU_TR_ADDRESS_MODE_MIRROR;
    case TextureAddress::border: return CU_TR_ADDRESS_MODE_BORDER;
    case TextureAddress::clamp: break;
    }
    return CU_TR_ADDRESS_MODE_CLAMP;
}

CUfilter_mode mode_of(TextureFilter filter) {
    return filter == TextureFilter::linear ? CU_TR_FILTER_MODE_LINEAR : CU_TR_FILTER_MODE_POINT;
}

CUDA_RESOURCE_DESC resource_of(CUarray array) {
    CUDA_RESOURCE_DESC resource{};
    resource.resType = CU_RESOURCE_TYPE_ARRAY;
    resource.res.array.hArray = array;
    return resource;
}

constexpr std::string_view create_texture = "create texture";

const Context& context_of(const Region& region, std::string_view label) {
    if (region.place != Place::device)
        throw Error{Errc::bad_argument, create_texture, label,
                    "the view is not of linear device memory"};
    return region.owner->context;
}

} // namespace

TextureObject::TextureObject(const Context& context, CUarray array, const TextureOptions& options)
    : Object(context, options.label) {
    initialize(resource_of(array), std::nullopt, options);
}

TextureObject::TextureObject(const Array& array, const TextureOptions& options)
    : Object(array.context(), options.label) {
    depend_on(array.hold());
    initialize(resource_of(array.handle()), array.shape().format, options);
}

TextureObject::TextureObject(const MipmappedArray& array, const TextureOptions& options)
    : Object(array.context(), options.label) {
    depend_on(array.hold());
    CUDA_RESOURCE_DESC resource{};
    resource.resType = CU_RESOURCE_TYPE_MIPMAPPED_ARRAY;
    resource.res.mipmap.hMipmappedArray = array.handle();
    TextureOptions normalized = options;
    normalized.normalized = true;
    initialize(resource, array.shape().format, normalized);
}

TextureObject::TextureObject(const Region& region, PixelFormat format, int rank,
                             const TextureOptions& options)
    : Object(context_of(region, options.label), options.label) {
    depend_on(region.owner);
    const auto check_aligned = [&](std::string_view what, Index bytes, CUdevice_attribute which) {
        if (const int step = context().device().attribute(which); bytes % Index(step) != 0)
            throw Error{Errc::bad_argument, create_texture, label(),
                        fmt::format("the view's {} is not a multiple of {} bytes", what, step)};
    };
    const auto address = reinterpret_cast<CUdeviceptr>(region.kernel_address(rank));
    check_aligned("address", address, CU_DEVICE_ATTRIBUTE_TEXTURE_ALIGNMENT);

    CUDA_RESOURCE_DESC resource{};
    const auto channels = unsigned(format.channels);
    if (rank == 1) {
        resource.resType = CU_RESOURCE_TYPE_LINEAR;
        resource.res.linear = {address, array_format(format.channel), channels,
                               region.extent.count() * format.bytes()};
    } else {
        check_aligned("pitch", region.pitch_bytes(), CU_DEVICE_ATTRIBUTE_TEXTURE_PITCH_ALIGNMENT);
        resource.resType = CU_RESOURCE_TYPE_PITCH2D;
        resource.res.pitch2D = {address,
                                array_format(format.channel),
                                channels,
                                region.extent.width,
                                region.extent.height,
                                region.pitch_bytes()};
    }
    initialize(resource, format, options);
}

void TextureObject::initialize(const CUDA_RESOURCE_DESC& resource,
                               std::optional<PixelFormat> format, const TextureOptions& options) {
    const bool integers = format && format->is_integer();
    const Read read = options.read.value_or(integers ? Read::stored : Read::scaled);
    if (format && (options.filter == TextureFilter::linear ||
                   options.level_filter == TextureFilter::linear)) {
        const bool floats = format->channel == Channel::half ||
                            format->channel == Channel::float32 ||
                            (read == Read::scaled && format->channel_bytes() < 4);
        if (!floats)
            throw Error{Errc::bad_argument, create_texture, label(),
                        "a linear filter needs pixels that read as floats"};
    }
    constexpr float last_level = 31; // Above any array's last level; 0 would allow only level 0.
    CUDA_TEXTURE_DESC sampling{.filterMode = mode_of(options.filter),
                               .maxAnisotropy = unsigned(options.max_anisotropy),
                               .mipmapFilterMode = mode_of(options.level_filter)};
    if (resource.resType == CU_RESOURCE_TYPE_MIPMAPPED_ARRAY)
        sampling.maxMipmapLevelClamp = last_level;
    for (int axis = 0; axis < 3; ++axis) {
        const TextureAddress address = options.address[axis];
        // The driver would clamp instead, and say nothing.
        if (!options.normalized &&
            (address == TextureAddress::wrap || address == TextureAddress::mirror))
            throw Error{Errc::bad_argument, create_texture, label(),
                        "wrap and mirror need normalised coordinates"};
        sampling.addressMode[axis] = mode_of(address);
    }
    for (int channel = 0; channel < 4; ++channel)
        sampling.borderColor[channel] = options.border[channel];
    if (options.normalized) sampling.flags |= CU_TRSF_NORMALIZED_COORDINATES;
    if (read == Read::stored) sampling.flags |= CU_TRSF_READ_AS_INTEGER;
    create(create_texture, &Driver::TexObjectCreate, &resource, &sampling, nullptr);
}

} // namespace baton::cuda
