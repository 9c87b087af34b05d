// Pixel-by-pixel access to an image from a kernel.
#pragma once

#include <baton/kernel/bounds.hpp>
#include <baton/kernel/extent.hpp>
#include <baton/kernel/pixel.hpp>

namespace baton {

namespace detail {

#ifdef __CUDA_ARCH__
/// A type of the given size that the surface instructions take.
template <Index Bytes> struct SurfaceWord;
template <> struct SurfaceWord<1> : Identity<unsigned char> {};
template <> struct SurfaceWord<2> : Identity<unsigned short> {};
template <> struct SurfaceWord<4> : Identity<unsigned int> {};
template <> struct SurfaceWord<8> : Identity<uint2> {};
template <> struct SurfaceWord<16> : Identity<uint4> {};
#endif

template <class Pixel, int Rank> class SurfaceOf {
public:
    using Value = PixelValue<Pixel>;
    using At = Vec<int, Rank>;

    SurfaceOf() = default;
    /// `handle` is a CUDA surface object; on the CPU, the address of tightly packed pixels.
    BATON_FN SurfaceOf(Uint64 handle, At size) : handle_(handle), size_(size) {}

    BATON_FN At size() const { return size_; }

    BATON_FN Value read(At at) const {
        BATON_BOUNDS(at, size_, Value{});
#ifdef __CUDA_ARCH__
        Word word;
        if constexpr (Rank == 2)
            surf2Dread(&word, handle_, byte_x(at), at.y);
        else
            surf3Dread(&word, handle_, byte_x(at), at.y, at.z);
        return Value(bits_as<Stored>(word));
#else
        return Value(*address(at));
#endif
    }

    BATON_FN void write(At at, Value value) const
        requires same<Pixel, Mutable<Pixel>>
    {
        BATON_BOUNDS(at, size_, void());
#ifdef __CUDA_ARCH__
        const Word word = bits_as<Word>(Stored(value));
        if constexpr (Rank == 2)
            surf2Dwrite(word, handle_, byte_x(at), at.y);
        else
            surf3Dwrite(word, handle_, byte_x(at), at.y, at.z);
#else
        *address(at) = Stored(value);
#endif
    }

    /// Pixels such as `uchar4` also take what a texture gives: here a `Vec4`, from 0 to 1.
    template <class Foreign = Pixel, class Native = typename PixelTraits<Foreign>::Native,
              class Color>
        requires same<Pixel, Mutable<Pixel>> && same<Color, PixelValue<Native>>
    BATON_FN void write(At at, Color color) const {
        write(at, bits_as<Pixel>(Native(color)));
    }

private:
    using Stored = Mutable<Pixel>;
#ifdef __CUDA_ARCH__
    using Word = typename SurfaceWord<sizeof(Pixel)>::Type;
    BATON_FN static int byte_x(At at) { return at.x * int(sizeof(Pixel)); }
#else
    Pixel* address(At at) const {
        auto row = Index(at.y);
        if constexpr (Rank == 3) row += Index(at.z) * Index(size_.y);
        return reinterpret_cast<Pixel*>(handle_) + row * Index(size_.x) + Index(at.x);
    }
#endif

    Uint64 handle_ = 0;
    At size_{};
};

} // namespace detail

/// Reads and writes a 2D image, or one layer or face. A `const` pixel type only reads.
template <class Pixel> using Surface = detail::SurfaceOf<Pixel, 2>;
/// The same for a 3D image.
template <class Pixel> using Surface3 = detail::SurfaceOf<Pixel, 3>;

} // namespace baton
