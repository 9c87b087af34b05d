#include "benchmark.hpp"

namespace baton::tools {

void add_launch_benchmarks(std::vector<Benchmark>& all) {
    all.push_back(
        {"launch/empty", Backend::cuda, nullptr}); // Listed, and skipped for want of CUDA.
}

} // namespace baton::tools
