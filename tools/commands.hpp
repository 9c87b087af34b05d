// The commands of the baton program, apart from the samples. Each gives its exit status.
#pragma once

#include <baton/app/command_line.hpp>

namespace baton {
struct Sample;
}

namespace baton::tools {

int compile_command(CommandLine& flags);
int bench_command(CommandLine& flags);
int doctor_command(CommandLine& flags);
int launch_command(CommandLine& flags);
int play_command(CommandLine& flags);
int profile_command(CommandLine& flags);

/// The profiler as a page of the gallery.
Sample profile_page();

} // namespace baton::tools
