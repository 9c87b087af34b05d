// Takes the place of nifti.cpp where its library is missing.
#include <baton/io/detail/volume/stored.hpp>

namespace baton {

detail::StoredVolume detail::read_nifti(const Path& path) {
    throw Error{Errc::unavailable, "read", path.string(),
                "NIfTI files need the package libnifti2-dev; install it, and build Baton and this "
                "program again"};
}

} // namespace baton
