#include <baton/timing/detail/ranges.hpp>

namespace baton::detail {

void push_range(std::string_view /*label*/) {}

void pop_range() {}

} // namespace baton::detail
