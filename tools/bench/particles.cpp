#include "benchmark.hpp"

namespace baton::tools {

void add_particles_benchmarks(std::vector<Benchmark>& /*all*/) {}

} // namespace baton::tools
