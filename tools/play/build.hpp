// A play file, compiled for CUDA or for the CPU.
#pragma once

#include "sources.hpp"

#include <baton/compute.hpp>
#include <baton/play.hpp>

#include <stop_token>

namespace baton::cuda {
class Compiler;
struct CompileOptions;
struct Program;
} // namespace baton::cuda

namespace baton::tools {

struct Slider {
    std::string name;
    detail::SliderRange range;
};

enum class Pass { paint, evolve };

class Build {
public:
    virtual ~Build() = default;

    /// `bits` holds a float or an int, according to the slider's type.
    virtual void set_slider(Queue& queue, Index number, Uint32 bits) = 0;
    /// On the CPU, it throws `bad_input` if the kernel crashes.
    virtual void launch(Queue& queue, Pass pass, Buffer<Vec4>& target, const Play& play) = 0;
    /// Waits for the queue, and gives the first bad index since the last call.
    virtual BadIndex take_bad_index(Queue& queue) = 0;

    std::vector<Slider> sliders;
    bool evolves = false;
    std::string warnings;
};

/// Compiles the file's current contents, or throws. It may return null when asked to stop.
using Builder =
    std::function<std::unique_ptr<Build>(const Path& file, const std::stop_token& stop)>;

/// Compiles with what `play` supplies to a file. Only a build with CUDA has it.
cuda::Program compile_play_file(const cuda::Compiler& compiler, const Path& file,
                                cuda::CompileOptions options);

/// NVRTC, for this CUDA device.
Builder cuda_builder(const Device& device);
/// The host's compiler, the command in CXX or else c++, which makes a shared library.
Builder host_builder();

/// For a kernel that is missing or has other parameters.
inline Error wrong_kernel(const Path& file, const std::string& name) {
    return {Errc::compile_failed, "play", file.native(),
            "it must define BATON_KERNEL(" + name +
                ", Index2 at, Span2<Vec4> image, Play play) outside any namespace"};
}

} // namespace baton::tools
