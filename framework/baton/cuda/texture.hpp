#pragma once

#include <baton/cuda/array.hpp>
#include <baton/kernel/texture.hpp>

#include <array>
#include <optional>

namespace baton::cuda {

/// How 8- and 16-bit integers arrive: `scaled` to floats from 0 (or -1) to 1, or as `stored`.
enum class Read { scaled, stored };

struct TextureOptions {
    std::string label = "texture";
    /// For x, y and z. `wrap` and `mirror` need normalised coordinates.
    std::array<TextureAddress, 3> address{TextureAddress::clamp, TextureAddress::clamp,
                                          TextureAddress::clamp};
    /// `linear` needs a texture that reads as floats.
    TextureFilter filter = TextureFilter::nearest;
    /// Left empty: as the pixel type says, and `scaled` for a raw array.
    std::optional<Read> read{};
    /// Whether coordinates run from 0 to 1, or count pixels.
    bool normalized = false;
    Vec4 border{};
    /// Between the levels of a mipmapped array.
    TextureFilter level_filter = TextureFilter::nearest;
    int max_anisotropy = 1;
};

/// Lets kernels sample memory, which it keeps alive unless given a raw handle. Kernels take its
/// `handle()`, and must finish before it is destroyed. Wraps cuTexObjectCreate and
/// cuTexObjectDestroy.
class TextureObject : public Object<CUtexObject, &Driver::TexObjectDestroy> {
public:
    TextureObject(const Context& context, CUarray array, const TextureOptions& options = {});
    explicit TextureObject(const Array& array, const TextureOptions& options = {});
    /// Coordinates are normalised, whatever the options say.
    explicit TextureObject(const MipmappedArray& array, const TextureOptions& options = {});

    /// Over a row of device memory, for `tex1Dfetch`, which neither filters nor wraps.
    template <class Pixel>
    static TextureObject linear(const View<Pixel>& row, const TextureOptions& options = {}) {
        return {row.region(), format_of<Pixel>, 1, options};
    }
    /// Over rows of device memory, for `tex2D`.
    template <class Pixel>
    static TextureObject pitched(const View<Pixel>& rows, const TextureOptions& options = {}) {
        return {rows.region(), format_of<Pixel>, 2, options};
    }

    static TextureObject borrow(const Context& context, CUtexObject handle,
                                std::string label = "texture") {
        return {context, std::move(label), handle};
    }

private:
    using Object::Object;
    TextureObject(const Region& region, PixelFormat format, int rank,
                  const TextureOptions& options);

    /// `format` is unknown for a raw array.
    void initialize(const CUDA_RESOURCE_DESC& resource, std::optional<PixelFormat> format,
                    const TextureOptions& options);
};

} // namespace baton::cuda
