// The checks on a video before ffmpeg sees it: its type, and whether it is truncated.
#include "target.hpp"

#include <baton/io/detail/video/video_check.hpp>
#include <baton/io/file_kind.hpp>

#include <sstream>

void fuzz(std::string_view bytes) {
    using namespace baton::detail;
    std::istringstream file{std::string{bytes}};
    unless_refused([&] {
        check_container(file, type_of_bytes(bytes, "input").demuxer, "input");
        return true;
    });
    require(file.good(), "nothing was sought or read past the end");
}
