#include "npp.hpp"

namespace baton::tools {

std::vector<NppForm> npp_forms(Queue& /*queue*/, const Filter& /*filter*/,
                               const Extent& /*extent*/) {
    return {};
}

} // namespace baton::tools
