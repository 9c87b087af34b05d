#include <baton/gl/format.hpp>

#include <glad/gl.h>

#include <array>

namespace baton::gl {
namespace {

struct ChannelNames {
    const char* suffix;
    GLenum type;
    std::array<GLenum, 4> sized; ///< By number of channels.
};

/// In the order of `Channel`.
constexpr std::array<ChannelNames, 10> channels{{
    {"8", GL_UNSIGNED_BYTE, {GL_R8, GL_RG8, 0, GL_RGBA8}},
    {"16", GL_UNSIGNED_SHORT, {GL_R16, GL_RG16, 0, GL_RGBA16}},
    {"16f", GL_HALF_FLOAT, {GL_R16F, GL_RG16F, 0, GL_RGBA16F}},
    {"32f", GL_FLOAT, {GL_R32F, GL_RG32F, 0, GL_RGBA32F}},
    {"8ui", GL_UNSIGNED_BYTE, {GL_R8UI, GL_RG8UI, 0, GL_RGBA8UI}},
    {"16ui", GL_UNSIGNED_SHORT, {GL_R16UI, GL_RG16UI, 0, GL_RGBA16UI}},
    {"32ui", GL_UNSIGNED_INT, {GL_R32UI, GL_RG32UI, 0, GL_RGBA32UI}},
    {"8i", GL_BYTE, {GL_R8I, GL_RG8I, 0, GL_RGBA8I}},
    {"16i", GL_SHORT, {GL_R16I, GL_RG16I, 0, GL_RGBA16I}},
    {"32i", GL_INT, {GL_R32I, GL_RG32I, 0, GL_RGBA32I}},
}};

const ChannelNames& names_of(PixelFormat format) {
    return channels.at(static_cast<Index>(format.channel));
}

} // namespace

Format format_for(PixelFormat format) {
    constexpr std::array<GLenum, 4> floats{GL_RED, GL_RG, GL_RGB, GL_RGBA};
    constexpr std::array<GLenum, 4> integers{GL_RED_INTEGER, GL_RG_INTEGER, GL_RGB_INTEGER,
                                             GL_RGBA_INTEGER};
    return {names_of(format).sized.at(format.channels - 1),
            (format.is_integer() ? integers : floats).at(format.channels - 1),
            names_of(format).type};
}

std::vector<PixelFormat> all_formats() {
    std::vector<PixelFormat> formats;
    for (Index channel = 0; channel < channels.size(); ++channel)
        for (const int count : {1, 2, 4}) formats.push_back({static_cast<Channel>(channel), count});
    return formats;
}

std::optional<PixelFormat> pixel_format_of(unsigned sized) {
    for (const PixelFormat format : all_formats())
        if (format_for(format).sized == sized) return format;
    return std::nullopt;
}

std::string to_string(PixelFormat format) {
    return std::string{"rgba", Index(format.channels)} + names_of(format).suffix;
}

} // namespace baton::gl
