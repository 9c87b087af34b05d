// The kernels and variables of a compiled module: PTX, then a form feed, then the compiler's log.
#include "target.hpp"

#include <baton/cuda/program.hpp>

void fuzz(std::string_view bytes) {
    using namespace baton;
    const Index end = std::min(bytes.find('\f'), bytes.size());
    cuda::Program program{.ptx = std::string{bytes.substr(0, end)},
                          .log = std::string{bytes.substr(end)}};
    cuda::internal::read_contents(program);
    for (const cuda::KernelInfo& kernel : program.kernels)
        require(to_string(kernel.signature).starts_with(kernel.signature.name),
                "a signature can be printed");
}
