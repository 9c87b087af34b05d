// What the host compiler reads before a play file.
#if __cplusplus < 202002L || (defined(__clang__) ? __clang_major__ < 15 : __GNUC__ < 11)
#error "it lacks c++20"
#endif

#define BATON_CHECK_BOUNDS
#define BATON_KERNEL_MODULE baton_no_module

#include <baton/play.hpp>

const baton::detail::EmbeddedModule baton_no_module{};

// CUDA's qualifiers mean nothing on the host, but a play file may use them.
#define __host__
#define __device__
#define __constant__
#define __forceinline__ inline
