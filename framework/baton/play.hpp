// What a file for `baton play` includes. Its kernels are
//     BATON_KERNEL(paint, Index2 at, Span2<Vec4> image, Play play)
// and, if it keeps a state apart from its picture, `evolve` with the same parameters.
#pragma once

#include <baton/kernel.hpp>

namespace baton {

/// What a frame gives its kernels. Row 0 of each picture is the bottom one.
struct Play {
    float time;  ///< Seconds, not counting pauses.
    float delta; ///< Seconds since the last frame.
    /// How many frames, and how many runs of `evolve`, came since the start or the last resize.
    Uint64 frame, step;
    /// Frames since the view, a slider or the code changed. A still picture can average this many.
    Uint64 settled;
    Uint64 seed;

    Vec2 mouse;   ///< In pixels.
    bool pressed; ///< Whether the left button is down.
    /// The view: dragging moves the centre from 0, and the wheel changes the zoom from 1.
    DVec2 centre;
    double zoom;

    Span2<const Vec4> previous; ///< The last frame's picture; zero at first.
    Span2<const Vec4> state;    ///< What `evolve` last wrote; zero at first, and empty without it.
    Span2<const Vec4> input;    ///< The `--input` picture, at its own size; empty without one.

    /// Converts a position in pixels to view coordinates. At first, y runs from -1 to 1.
    BATON_FN DVec2 point(Vec2 pixel) const {
        const DVec2 size{previous.size()};
        return centre + (2 * DVec2(pixel) - size) / (size.y * zoom);
    }
};

/// Samples a picture bilinearly at `uv`, from 0 to 1, clamped to its edges. An empty picture gives
/// zero.
BATON_FN Vec4 sample(Span2<const Vec4> picture, Vec2 uv) {
    if (picture.size().x == 0) return Vec4(0);
    const Vec2 texel = clamp(uv, 0, 1) * Vec2(picture.size()) - 0.5f, weight = fract(texel);
    const IVec2 low = max(IVec2(floor(texel)), IVec2(0));
    const IVec2 high = min(IVec2(floor(texel)) + 1, picture.size() - 1);
    return mix(mix(picture[low], picture[{high.x, low.y}], weight.x),
               mix(picture[{low.x, high.y}], picture[high], weight.x), weight.y);
}

namespace detail {

using PlaySignature = void(Index2, Span2<Vec4>, Play);

struct SliderRange {
    double initial, low, high;
    bool whole;
    int line;
};

#ifndef __CUDACC__
/// On the CPU, each slider adds itself to a linked list when the compiled shared library is loaded.
struct HostSlider {
    static inline const HostSlider* last = nullptr;

    const char* name;
    void* value;
    SliderRange range;
    const HostSlider* earlier = last;

    HostSlider(const char* text, void* variable, SliderRange limits)
        : name(text), value(variable), range(limits) {
        last = this;
    }
};

/// What that library exports. A kernel that is absent, or has other parameters, has a null
/// `host_loop`.
struct HostPlay {
    KernelCode paint, evolve;
    const HostSlider* sliders;
    BadIndex* bad_index;
};
#endif

} // namespace detail
} // namespace baton

/// `BATON_SLIDER(speed, 1, 0, 4);` declares the float `speed`, which starts at 1 and follows a
/// slider and a flag from 0 to 4.
#define BATON_SLIDER(name, initial, low, high) BATON_SLIDER_OF(float, name, initial, low, high)
/// The same for an int.
#define BATON_INT_SLIDER(name, initial, low, high) BATON_SLIDER_OF(int, name, initial, low, high)

#define BATON_SLIDER_OF(Type, name, initial, low, high)                                            \
    static_assert(Type(low) <= Type(initial) && Type(initial) <= Type(high) &&                     \
                      Type(low) < Type(high),                                                      \
                  "a slider takes its name, then its first, lowest and highest values");           \
    BATON_SLIDER_VARIABLES(                                                                        \
        Type, name, Type(initial),                                                                 \
        {Type(initial), Type(low), Type(high), ::baton::detail::same<Type, int>, __LINE__})

#ifdef __CUDACC__
#define BATON_SLIDER_VARIABLES(Type, name, initial, ...)                                           \
    __constant__ Type name = initial;                                                              \
    __constant__ ::baton::detail::SliderRange name##_baton_slider __VA_ARGS__
#else
#define BATON_SLIDER_VARIABLES(Type, name, initial, ...)                                           \
    Type name = initial;                                                                           \
    const ::baton::detail::HostSlider name##_baton_slider {                                        \
        #name, &name, __VA_ARGS__                                                                  \
    }
#endif
