#include "commands.hpp"

#include <baton/core/error.hpp>

namespace baton::tools {

int compile_command(CommandLine& flags) {
    if (flags.wants_help() && !flags.finish()) return 0;
    throw Error{Errc::unavailable, "compile", "",
                "this build has no CUDA back end; install the CUDA toolkit and build again"};
}

} // namespace baton::tools
