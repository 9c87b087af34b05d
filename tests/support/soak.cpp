#include "soak.hpp"

#include "child.hpp"

#include <baton/core/system.hpp>

#include <malloc.h>
#include <unistd.h>

#include <fstream>

extern "C" std::size_t __sanitizer_get_current_allocated_bytes(); // NOLINT: the runtime's name

namespace baton::test {

int repeats(int quick, int full) {
    return environment_flag("BATON_SOAK") ? full : quick;
}

// Two things come and go by some 30 MiB with the timing of threads: the old frames that llvmpipe's
// threads hold, and the free top of each thread's malloc arena, which malloc_trim leaves resident.
bool ran_in_steady_process() {
    if (in_child()) return false;
    run_in_child("steady", {"LP_NUM_THREADS=0", "MALLOC_ARENA_MAX=1"});
    return true;
}

double held_mebibytes() {
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
    // A sanitizer keeps freed memory resident.
    return double(__sanitizer_get_current_allocated_bytes()) / (1 << 20);
#else
    malloc_trim(0);
    double total = 0, resident = 0;
    std::ifstream{"/proc/self/statm"} >> total >> resident;
    return resident * double(sysconf(_SC_PAGESIZE)) / (1 << 20);
#endif
}

} // namespace baton::test
