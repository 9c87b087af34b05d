// cuFFT's functions, loaded at run time. They are declared here, so that Baton builds with a
// toolkit that lacks cuFFT.
#pragma once

#include <baton/core/files.hpp>

#include <cuda.h>

namespace baton::detail {

struct Cufft {
    enum Type { real_to_complex = 0x2a, complex_to_real = 0x2c, complex_to_complex = 0x29 };

    /// Looks only in `toolkit` if that is given. Throws `unavailable`, saying where it looked.
    explicit Cufft(const Path& toolkit = {});

    /// Throws unless `result` is that of success.
    static void check(int result, std::string_view action, std::string_view label);

    int (*GetVersion)(int* version);
    int (*Create)(int* plan);
    int (*Destroy)(int plan);
    int (*SetAutoAllocation)(int plan, int on);
    int (*MakePlanMany)(int plan, int rank, int* sizes, int* from_sizes, int from_stride,
                        int from_distance, int* to_sizes, int to_stride, int to_distance, Type type,
                        int batch, std::size_t* scratch_bytes);
    int (*SetWorkArea)(int plan, void* scratch);
    int (*SetStream)(int plan, CUstream stream);
    int (*ExecC2C)(int plan, void* from, void* to, int sign);
    int (*ExecR2C)(int plan, void* from, void* to);
    int (*ExecC2R)(int plan, void* from, void* to);
};

} // namespace baton::detail
