// The macros that define kernels. A kernel header is compiled in three ways:
//  - by nvcc or NVRTC, into GPU code;
//  - once by the host compiler with BATON_KERNEL_MODULE set, into CPU code and one object for
//    each kernel, which refers to its CPU and GPU code (baton_add_kernels writes that source);
//  - by each source that includes it, which sees only declarations of those objects.
#pragma once

#include <baton/kernel/visit.hpp>

namespace baton {

namespace detail {

/// A tuple with the same layout under every compiler.
template <class... T> struct Pack {
    template <auto function, class... Before> BATON_FN void apply(const Before&... before) const {
        function(before...);
    }
};

template <class First, class... Rest> struct Pack<First, Rest...> {
    First first;
    Pack<Rest...> rest;

    Pack() = default;
    BATON_FN explicit Pack(const First& head, const Rest&... tail) : first(head), rest{tail...} {}

    template <auto function, class... Before> BATON_FN void apply(const Before&... before) const {
        rest.template apply<function>(before..., first);
    }
};

/// The single parameter of an element kernel's GPU entry point.
template <class Signature> struct ElementLaunch;

template <class At, class... Parameters> struct ElementLaunch<void(At, Parameters...)> {
    using IndexType = At;
    Extent extent;
    Pack<Parameters...> arguments;
};

#ifdef __CUDACC__
template <auto element, class Launch> __device__ inline void run_on_gpu(const Launch& launch) {
    visit_indices<typename Launch::IndexType>(launch.extent, this_thread(), [&](auto at) {
        launch.arguments.template apply<element>(at);
    });
}
#endif

#ifdef __CUDACC_RTC__
/// The type, size and offset of an argument in an `ElementLaunch`, for a host that was not compiled
/// with the kernel.
template <class T, Index bytes, Index offset> struct Slot {};

template <class T> BATON_FN constexpr Index aligned_for(Index offset) {
    return divide_up(offset, alignof(T)) * alignof(T);
}

template <Index offset, class Packed, class... Done> struct Slots : Identity<void(Done...)> {};
template <Index offset, class First, class... Rest, class... Done>
struct Slots<offset, Pack<First, Rest...>, Done...>
    : Slots<aligned_for<Pack<Rest...>>(offset + sizeof(First)), Pack<Rest...>, Done...,
            Slot<First, sizeof(First), offset>> {};

/// The signature, with each parameter after the index replaced by its `Slot`.
template <class Signature> struct Layout;
template <class At, class... Parameters>
struct Layout<void(At, Parameters...)>
    : Slots<aligned_for<Pack<Parameters...>>(sizeof(Extent)), Pack<Parameters...>, At> {};

// Defines a variable whose mangled name holds the kernel's namespace and parameter types. The
// run-time compiler reads them from there, since a kernel's C name has neither.
#define BATON_MARK(name, ...)                                                                      \
    template <class> __device__ char name;                                                         \
    template __device__ char name<__VA_ARGS__>;
#else
#define BATON_MARK(name, ...)
#endif

/// GPU code as a fatbin. Null in a build without CUDA.
struct EmbeddedModule {
    const void* image;
};

/// Runs the elements numbered from `first` up to `last` on the calling thread.
using HostLoop = void (*)(const void* launch, Index first, Index last);

struct KernelCode {
    const char* name;
    const EmbeddedModule* module;
    HostLoop host_loop; ///< Null for a kernel that only CUDA can run.
};

/// The kernel of a pair that is for `Real`.
template <class Real, class F32, class F64>
BATON_FN constexpr const auto& select_by_type(const F32& for_float, const F64& for_double) {
    static_assert(same<Real, float> || same<Real, double>, "this kernel is for float or double");
    if constexpr (same<Real, float>)
        return for_float;
    else
        return for_double;
}

} // namespace detail

/// An element kernel, as `BATON_KERNEL` defines it and `Queue::launch` takes it.
template <class Signature> struct Kernel {
    detail::KernelCode code;
};

/// A `__global__` function, as `BATON_CUDA_KERNEL` declares it.
template <class Signature> struct CudaKernel {
    detail::KernelCode code;
};

} // namespace baton

// A global's symbol is its bare name, so without a tag a kernel `open` would replace the C
// library's.
#define BATON_TAG gnu::abi_tag("kernel")

/// `BATON_KERNEL(name, Index i, parameters...) { body }` defines a function that is called once
/// for each element of a launch, in any order and in parallel, on the GPU or on CPU threads. The
/// first parameter is an `Index`, `Index2` or `Index3`; the rest are passed by value.
#define BATON_KERNEL(name, ...)                                                                    \
    BATON_ELEMENT_FN void name##_element(__VA_ARGS__);                                             \
    BATON_ELEMENT_ENTRY(name, name, name##_element, void(__VA_ARGS__))                             \
    BATON_ELEMENT_FN void name##_element(__VA_ARGS__)

/// `BATON_REAL_KERNEL` is the same for two precisions: its parameters and body use the type `Real`,
/// which is float in one kernel and double in the other. Host code launches `name<float>` or
/// `name<double>`. Reports and run-time modules call them `name` and `name_f64`.
#define BATON_REAL_KERNEL(name, ...)                                                               \
    template <class Real> using name##_signature = void(__VA_ARGS__);                              \
    template <class Real> BATON_ELEMENT_FN void name##_element(__VA_ARGS__);                       \
    BATON_ELEMENT_ENTRY(name, name##_f32, name##_element<float>, name##_signature<float>)          \
    BATON_ELEMENT_ENTRY(name##_f64, name##_f64, name##_element<double>, name##_signature<double>)  \
    BATON_SELECT_BY_TYPE(name)                                                                     \
    template <class Real> BATON_ELEMENT_FN void name##_element(__VA_ARGS__)

/// `BATON_REAL_CUDA_KERNEL(name, parameters...);` declares the `__global__` functions `name` and
/// `name_f64` in that way, as `BATON_CUDA_KERNEL` below declares one.
#define BATON_REAL_CUDA_KERNEL(name, ...)                                                          \
    template <class Real> using name##_signature = void(__VA_ARGS__);                              \
    BATON_CUDA_ENTRY(name, name##_f32, name##_signature<float>);                                   \
    BATON_CUDA_ENTRY(name##_f64, name##_f64, name##_signature<double>);                            \
    BATON_SELECT_BY_TYPE(name)                                                                     \
    static_assert(true, "takes the caller's semicolon")

/// `BATON_CUDA_KERNEL(name, parameters...);` declares an ordinary `__global__` function, to be
/// defined in a .cu file, so that host code can launch it with checked arguments.
//
// That macro, and the helpers of those above, have a definition for each way of compiling. In the
// ENTRY helpers, `label` names the kernel in GPU code and in reports, `object` is what host code
// launches, and the last argument is the kernel's signature.
#if defined(__CUDACC_RTC__) || (defined(__CUDACC__) && defined(BATON_KERNEL_MODULE))

#define BATON_CUDA_KERNEL(name, ...)                                                               \
    BATON_MARK(name##_baton_types, void(__VA_ARGS__))                                              \
    extern "C" __global__ void name(__VA_ARGS__)
#define BATON_CUDA_ENTRY(label, object, ...)                                                       \
    BATON_MARK(label##_baton_types, __VA_ARGS__)                                                   \
    extern "C" __global__ __VA_ARGS__ label
#define BATON_ELEMENT_ENTRY(label, object, element, ...)                                           \
    BATON_MARK(label##_baton_element, ::baton::detail::Layout<__VA_ARGS__>::Type)                  \
    extern "C" __global__ void label(const ::baton::detail::ElementLaunch<__VA_ARGS__> all) {      \
        ::baton::detail::run_on_gpu<element>(all);                                                 \
    }
#define BATON_ELEMENT_FN __device__ inline
#define BATON_SELECT_BY_TYPE(name)

#else // Host code: a module, or a plain includer.

#define BATON_CUDA_KERNEL(name, ...) BATON_CUDA_ENTRY(name, name, void(__VA_ARGS__))
#define BATON_ELEMENT_FN inline
#define BATON_SELECT_BY_TYPE(name)                                                                 \
    template <class Real>                                                                          \
    inline constexpr const auto& name =                                                            \
        ::baton::detail::select_by_type<Real>(name##_f32, name##_f64);

#ifdef BATON_KERNEL_MODULE

#include <baton/kernel/host_loop.hpp>

// A header that two modules include is in both, and either copy will do, so its kernels are weak.
// Those of the files that a module names are not: two of one name are then a link error.
#define BATON_SECOND(first, second, ...) second
#define BATON_SECOND_OF(...) BATON_SECOND(__VA_ARGS__)
#define BATON_INCLUDED_AT_1 ~, gnu::used
#define BATON_LINKAGE_AT(level) BATON_SECOND_OF(BATON_INCLUDED_AT_##level, gnu::weak, ~)
#define BATON_LINKAGE(level) BATON_LINKAGE_AT(level)

// The linker gathers these into a list of all the program's kernels.
#define BATON_LIST_KERNEL(object)                                                                  \
    [[gnu::used, gnu::section("baton_kernels")]] static auto* object##_listed = &object.code

#define BATON_CUDA_ENTRY(label, object, ...)                                                       \
    extern const ::baton::CudaKernel<__VA_ARGS__> object                                           \
        [[BATON_TAG, BATON_LINKAGE(__INCLUDE_LEVEL__)]] = {                                        \
            {#label, &BATON_KERNEL_MODULE, nullptr}};                                              \
    BATON_LIST_KERNEL(object)
#define BATON_ELEMENT_ENTRY(label, object, element, ...)                                           \
    extern const ::baton::Kernel<__VA_ARGS__> object                                               \
        [[BATON_TAG, BATON_LINKAGE(__INCLUDE_LEVEL__)]]{                                           \
            {#label, &BATON_KERNEL_MODULE, ::baton::detail::run_on_host<element, __VA_ARGS__>}};   \
    BATON_LIST_KERNEL(object);

#else

#define BATON_CUDA_ENTRY(label, object, ...)                                                       \
    extern const ::baton::CudaKernel<__VA_ARGS__> object [[BATON_TAG]]
#define BATON_ELEMENT_ENTRY(label, object, element, ...)                                           \
    extern const ::baton::Kernel<__VA_ARGS__> object [[BATON_TAG]];

#endif
#endif

/// `BATON_SIMD_SUM(a, b)` before a loop lets the CPU vectorise the sums into a and b.
#if defined(BATON_KERNEL_MODULE) && !defined(__CUDACC__)
#define BATON_PRAGMA(text) _Pragma(#text)
#define BATON_SIMD_SUM(...) BATON_PRAGMA(omp simd reduction(+ : __VA_ARGS__))
#else
#define BATON_SIMD_SUM(...)
#endif
