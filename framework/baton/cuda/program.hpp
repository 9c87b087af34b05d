// What the run-time compiler makes. Plain data, so it needs no GPU.
#pragma once

#include <baton/launch/arguments.hpp>

namespace baton::cuda {

struct KernelInfo {
    /// Its name is the source's, with namespaces, or a template instance as it was asked for.
    KernelSignature signature;
    std::string symbol;
    /// 0 if only PTX was made.
    int registers = 0;
    Index shared_bytes = 0;
};

/// A `__device__` or `__constant__` variable.
struct GlobalInfo {
    std::string name, symbol;
    Index bytes = 0;
    bool constant = false;
};

struct Program {
    std::string name;
    std::string architecture; ///< "sm_90", or "compute_90" for PTX alone.
    std::string ptx, cubin;
    std::string log; ///< The compiler's warnings.
    std::vector<KernelInfo> kernels;
    std::vector<GlobalInfo> globals;
};

namespace internal {

/// Lists the kernels and globals of `program.ptx`, and moves ptxas's statistics from its log into
/// the kernels. Kernels with C names get sizes alone, unless one of Baton's macros defined them.
void read_contents(Program& program);

/// The kernels of this PTX, with the parameters that the driver sees.
std::vector<KernelInfo> read_entries(const std::string& ptx);

/// Gives a kernel the parameter types of the last function type in a mangled name.
void read_types(KernelInfo& kernel, const std::string& symbol);

} // namespace internal
} // namespace baton::cuda
