#include "benchmark.hpp"

namespace baton::tools {

void add_draw_benchmarks(std::vector<Benchmark>& /*all*/) {}

} // namespace baton::tools
