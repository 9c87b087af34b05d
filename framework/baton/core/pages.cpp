#include <baton/core/pages.hpp>

#include <fcntl.h>
#include <unistd.h>

#include <array>

namespace baton {

bool host_can_read(const void* address) {
    // The system reads the byte for us, and answers with an error where we would get a signal.
    std::array<int, 2> ends{};
    if (::pipe2(ends.data(), O_CLOEXEC) != 0) return true; // No way to tell.
    const bool readable = ::write(ends[1], address, 1) == 1;
    for (const int end : ends) ::close(end);
    return readable;
}

} // namespace baton
