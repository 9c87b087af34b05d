#include <baton/compute/replay.hpp>

namespace baton::detail {

bool can_record(const Queue& /*queue*/) {
    return false;
}

std::unique_ptr<Recording> make_recording(const std::string& /*label*/) {
    return nullptr;
}

} // namespace baton::detail
