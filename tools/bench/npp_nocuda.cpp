#include "npp.hpp"

namespace baton::tools {

std::optional<Peer> npp_filter(Queue& /*queue*/, const Filter& /*filter*/,
                               const Extent& /*extent*/) {
    return std::nullopt;
}

} // namespace baton::tools
