// Takes the place of zip.cpp where its library is missing.
#include <baton/io/detail/splats/codecs.hpp>

namespace baton {

detail::FolderReader detail::open_zipped_folder(const Path& path, std::string_view /*landmark*/) {
    throw lacks_splat_library(path, "SOG files, unless they are unzipped first,", "libzip-dev");
}

} // namespace baton
