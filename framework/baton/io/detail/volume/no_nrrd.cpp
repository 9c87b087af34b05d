// Takes the place of nrrd.cpp where its library is missing.
#include <baton/io/detail/volume/stored.hpp>

namespace baton {

detail::StoredVolume detail::read_nrrd(const Path& path) {
    throw Error{Errc::unavailable, "read", path.string(),
                "NRRD files need the package libteem-dev; install it, and build Baton and this "
                "program again"};
}

} // namespace baton
