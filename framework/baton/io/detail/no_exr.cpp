// Takes the place of exr.cpp where there is no OpenEXR.
#include <baton/io/exr.hpp>

#include <baton/core/error.hpp>

namespace baton {
namespace {

constexpr std::string_view needs_openexr =
    "EXR files need OpenEXR 3; install the package libopenexr-dev, and build Baton and this "
    "program again";

} // namespace

FloatPicture read_exr(const Path& path) {
    throw Error{Errc::unavailable, "read", path.string(), needs_openexr};
}

void write_exr(const Path& path, const FloatPicture&) {
    throw Error{Errc::unavailable, "write", path.string(), needs_openexr};
}

} // namespace baton
