#include <baton/app/detail/frame_loop/fault_watch.hpp>

namespace baton::detail {

std::optional<std::string> fault_of(const Device& /*device*/) {
    return std::nullopt;
}

} // namespace baton::detail
