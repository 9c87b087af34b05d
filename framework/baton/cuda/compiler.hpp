#pragma once

#include <baton/core/source.hpp>
#include <baton/cuda/module.hpp>

namespace baton::cuda {

namespace internal {
struct Nvrtc;
}

struct CompileOptions {
    /// "9.0", "sm_90" or "sm_90a" gives a cubin and PTX; "compute_90" gives PTX alone. Left empty:
    /// the device's for `load`, else the oldest that NVRTC knows.
    std::string architecture{};
    std::vector<std::string> defines{}; ///< "NAME" or "NAME=value".
    std::vector<Path> include_folders{};
    std::optional<int> max_registers{};
    /// Template kernels to instantiate, such as "sum<float, 256>".
    std::vector<std::string> instances{};
    /// Makes spans and surfaces check their indices: see kernel/bounds.hpp.
    bool check_bounds = false;
    /// Any other option of NVRTC's, such as "--use_fast_math".
    std::vector<std::string> options{};
    /// Headers in memory, which are found by their names before any file is.
    std::vector<Source> headers{};
};

/// Compiles CUDA C++ at run time, with no need of a GPU. Baton's kernel headers and the toolkit's
/// can be included. It copies cheaply, and any thread may call. Wraps NVRTC.
class Compiler {
public:
    /// Opens the NVRTC of `toolkit`; with none, the first in CUDA_HOME, CUDA_PATH, the toolkit that
    /// built Baton, /usr/local/cuda and the loader's path. Throws `unavailable`.
    explicit Compiler(const Path& toolkit = {});
    // A move copies, so a `Compiler` is never empty.
    Compiler(const Compiler&) = default;
    Compiler& operator=(const Compiler&) = default;

    /// NVRTC's version, as 1000 * major + 10 * minor.
    int version() const;
    /// The compute capabilities that it makes native code for, oldest first.
    std::vector<Capability> capabilities() const;
    /// "sm_90"; for a GPU that it does not know, the newest PTX that runs there. Throws
    /// `unsupported` for a GPU that is too old.
    std::string architecture_for(Capability capability) const;

    /// Throws `compile_failed` with each error's file, line and source, or `bad_usage` for an
    /// option that cannot work. Quoted includes are looked for beside the source's name.
    Program compile(const Source& source, const CompileOptions& options = {}) const;
    /// Throws `bad_input` for a file that cannot be read, or is over 16 MiB.
    Program compile_file(const Path& path, const CompileOptions& options = {}) const;

    /// Compiles for the context's device, and loads the result.
    Module load(const Context& context, const Source& source, CompileOptions options = {}) const;
    Module load_file(const Context& context, const Path& path, CompileOptions options = {}) const;

private:
    std::shared_ptr<const internal::Nvrtc> nvrtc_;
};

} // namespace baton::cuda
