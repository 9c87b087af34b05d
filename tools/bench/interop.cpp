#include "benchmark.hpp"

namespace baton::tools {

void add_interop_benchmarks(std::vector<Benchmark>& /*all*/) {}

} // namespace baton::tools
