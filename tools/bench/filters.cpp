#include "benchmark.hpp"

namespace baton::tools {

void add_filters_benchmarks(std::vector<Benchmark>& /*all*/) {}

} // namespace baton::tools
