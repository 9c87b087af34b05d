// What NVRTC reads before a play file: the parts of <math.h> that only the host's compiler has.
#include <baton/kernel/extent.hpp>

// A double narrows to a float within braces, as in `{sin(M_PI * x), 0, 0, 1}`.
#pragma nv_diag_suppress 2361
// <cuda/std/cmath> defines INFINITY and NAN again.
#pragma nv_diag_suppress 47

#define M_E 2.7182818284590452354
#define M_LN2 0.69314718055994530942
#define M_LN10 2.30258509299404568402
#define M_LOG2E 1.4426950408889634074
#define M_LOG10E 0.43429448190325182765
#define M_PI 3.14159265358979323846
#define M_PI_2 1.57079632679489661923
#define M_PI_4 0.78539816339744830962
#define M_1_PI 0.31830988618379067154
#define M_2_PI 0.63661977236758134308
#define M_2_SQRTPI 1.12837916709551257390
#define M_SQRT2 1.41421356237309504880
#define M_SQRT1_2 0.70710678118654752440

#if __CUDACC_VER_MAJOR__ >= 13 // Only these are constant expressions.
#define INFINITY __builtin_bit_cast(float, 0x7f800000)
#define NAN __builtin_bit_cast(float, 0x7fc00000)
#else
#define INFINITY __int_as_float(0x7f800000)
#define NAN __int_as_float(0x7fc00000)
#endif

namespace baton::detail {

template <class T>
concept Arithmetic = Integer<T> || same<T, float> || same<T, double>;

/// The widest floating-point type among these, or double if all are integers.
template <Arithmetic... T>
using Promoted = Conditional<(Integer<T> && ...), double, decltype((T() + ...))>;

} // namespace baton::detail

// NVRTC has each function for floats and for doubles, so it finds any other call ambiguous.
#define BATON_PROMOTING(function)                                                                  \
    template <class... T, class Real = baton::detail::Promoted<T...>>                              \
        requires(!(baton::detail::same<T, Real> && ...))                                           \
    auto function(T... arguments) -> decltype(function(static_cast<Real>(arguments)...)) {         \
        return function(static_cast<Real>(arguments)...);                                          \
    }

// clang-format off
BATON_PROMOTING(acos) BATON_PROMOTING(acosh) BATON_PROMOTING(asin) BATON_PROMOTING(asinh)
BATON_PROMOTING(atan) BATON_PROMOTING(atan2) BATON_PROMOTING(atanh) BATON_PROMOTING(cbrt)
BATON_PROMOTING(ceil) BATON_PROMOTING(copysign) BATON_PROMOTING(cos) BATON_PROMOTING(cosh)
BATON_PROMOTING(exp) BATON_PROMOTING(exp2) BATON_PROMOTING(fabs) BATON_PROMOTING(fdim)
BATON_PROMOTING(floor) BATON_PROMOTING(fma) BATON_PROMOTING(fmax) BATON_PROMOTING(fmin)
BATON_PROMOTING(fmod) BATON_PROMOTING(hypot) BATON_PROMOTING(log) BATON_PROMOTING(log10)
BATON_PROMOTING(log2) BATON_PROMOTING(nextafter) BATON_PROMOTING(pow) BATON_PROMOTING(remainder)
BATON_PROMOTING(round) BATON_PROMOTING(sin) BATON_PROMOTING(sinh) BATON_PROMOTING(sqrt)
BATON_PROMOTING(tan) BATON_PROMOTING(tanh) BATON_PROMOTING(trunc)
// clang-format on

#undef BATON_PROMOTING
