// NVRTC's functions, loaded at run time.
#pragma once

#include <baton/core/files.hpp>

#include <nvrtc.h>

#include <vector>

#define BATON_NVRTC_CALLS(CALL)                                                                    \
    CALL(Version)                                                                                  \
    CALL(GetErrorString)                                                                           \
    CALL(GetNumSupportedArchs)                                                                     \
    CALL(GetSupportedArchs)                                                                        \
    CALL(CreateProgram)                                                                            \
    CALL(DestroyProgram)                                                                           \
    CALL(AddNameExpression)                                                                        \
    CALL(CompileProgram)                                                                           \
    CALL(GetLoweredName)                                                                           \
    CALL(GetProgramLogSize)                                                                        \
    CALL(GetProgramLog)                                                                            \
    CALL(GetPTXSize)                                                                               \
    CALL(GetPTX)                                                                                   \
    CALL(GetCUBINSize)                                                                             \
    CALL(GetCUBIN)

namespace baton::cuda::internal {

struct Nvrtc {
    /// Looks only in `toolkit` if that is given. Throws `unavailable`, saying where it looked.
    explicit Nvrtc(const Path& toolkit);

#define BATON_MEMBER(name) decltype(&nvrtc##name) name = nullptr;
    BATON_NVRTC_CALLS(BATON_MEMBER)
#undef BATON_MEMBER

    int version = 0;                  ///< 1000 * major + 10 * minor.
    std::vector<int> architectures;   ///< 75, 80 and so on, in order.
    std::vector<Path> header_folders; ///< The toolkit's, if they were found.
};

} // namespace baton::cuda::internal
