#include "npp.hpp"

namespace baton::tools {

FilterCall npp_filter(Queue& /*queue*/, const Filter& /*filter*/, const Extent& /*extent*/) {
    return {};
}

} // namespace baton::tools
