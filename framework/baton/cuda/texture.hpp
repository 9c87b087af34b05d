#pragma once

#include <baton/cuda/object.hpp>
#include <baton/kernel/vector.hpp>

#include <array>
#include <optional>

namespace baton::cuda {

/// What a texture gives outside its edges. `wrap` and `mirror` need normalised coordinates.
enum class Address { wrap, clamp, mirror, border };

/// `linear` needs a texture that reads as floats.
enum class Filter { nearest, linear };

/// How 8- and 16-bit integers arrive: `scaled` to floats from 0 (or -1) to 1, or as `stored`.
enum class Read { scaled, stored };

struct TextureOptions {
    std::string label = "texture";
    /// For x, y and z.
    std::array<Address, 3> address{Address::clamp, Address::clamp, Address::clamp};
    Filter filter = Filter::nearest;
    /// Left empty: as the pixel type says, and `scaled` for a raw array.
    std::optional<Read> read;
    /// Whether coordinates run from 0 to 1, or count pixels.
    bool normalized = false;
    Vec4 border{};
    /// Between the levels of a mipmapped array.
    Filter level_filter = Filter::nearest;
    int max_anisotropy = 1;
};

/// Lets kernels sample memory, which must outlive it. Wraps cuTexObjectCreate and
/// cuTexObjectDestroy.
class TextureObject : public Object<CUtexObject, &Driver::TexObjectDestroy> {
public:
    TextureObject(const Context& context, CUarray array, const TextureOptions& options = {});

private:
    void start(const CUDA_RESOURCE_DESC& resource, const TextureOptions& options, Read usual);
};

} // namespace baton::cuda
