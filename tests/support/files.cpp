#include "files.hpp"

#include <baton/core/system.hpp>

namespace baton::test {

Path Scratch::file(std::string_view name, std::string_view bytes) const {
    write_file(path() / name, bytes);
    return path() / name;
}

std::string contents(const Path& path) {
    return read_file(path, 1 << 30);
}

Path source_folder() {
    return BATON_SOURCE_FOLDER;
}

Path data_file(std::string_view name) {
    return Path{environment("BATON_TEST_DATA").value_or(source_folder() / "../shared/data")} / name;
}

} // namespace baton::test
