// Macros and types that let one source compile under a host compiler, nvcc and NVRTC. NVRTC has no
// standard headers, so nothing in kernel/ includes one when it is the compiler.
#pragma once

#if __cplusplus < 202002L && !defined(__CUDACC_RTC__)
#error "Baton needs C++20; for a .cu file, give nvcc -std=c++20"
#endif

#ifndef __CUDACC_RTC__
#include <assert.h>
#include <math.h>
#include <stdio.h>
#endif

/// Marks a function that both kernels and host code may call.
#ifdef __CUDACC__
#define BATON_FN __host__ __device__ inline
#else
#define BATON_FN inline
#endif

/// Declares a constant outside any function, for both kernels and host code to read:
/// `BATON_CONSTANT float weights[] = {0.25f, 0.5f, 0.25f};`.
#ifdef __CUDA_ARCH__
// Not __constant__, which holds 64 KiB and is slow when a warp's threads read different entries.
#define BATON_CONSTANT [[maybe_unused]] __device__ constexpr
#else
#define BATON_CONSTANT inline constexpr
#endif

namespace baton {

using Int8 = signed char;
using Int16 = short;
using Int32 = int;
using Uint8 = unsigned char;
using Uint16 = unsigned short;
using Uint32 = unsigned int;
using Uint64 = unsigned long long;

/// A count of elements, or an index into them. The same type as `std::size_t`.
using Index = decltype(sizeof(0));

namespace detail {

template <class T> struct Identity {
    using Type = T;
};

/// Keeps an argument out of deduction, so that `2 * vector` and `max(x, 0)` take plain numbers.
template <class T> using Like = typename Identity<T>::Type;

template <class T> struct WithoutConst : Identity<T> {};
template <class T> struct WithoutConst<const T> : Identity<T> {};

/// The same type without const.
template <class T> using Mutable = typename WithoutConst<T>::Type;

template <bool condition, class A, class B> struct Either : Identity<A> {};
template <class A, class B> struct Either<false, A, B> : Identity<B> {};

/// As `std::conditional_t`.
template <bool condition, class A, class B>
using Conditional = typename Either<condition, A, B>::Type;

template <class A, class B> inline constexpr bool same = false;
template <class A> inline constexpr bool same<A, A> = true;

template <class U, class T>
concept WritableOf = same<const U, T> && !same<U, T>;

} // namespace detail

/// The bits of `from`, read as another type of the same size.
template <class To, class From> BATON_FN To bits_as(const From& from) {
    static_assert(sizeof(To) == sizeof(From));
    To to;
#ifdef __CUDACC__
    memcpy(&to, &from, sizeof to);
#else
    __builtin_memcpy(static_cast<void*>(&to), &from, sizeof to);
#endif
    return to;
}

} // namespace baton
