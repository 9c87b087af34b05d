#include "files.hpp"

#include <baton/core/system.hpp>

#include <random>

namespace baton::test {

Scratch::Scratch()
    : path_(std::filesystem::temp_directory_path() /
            ("baton-test-" + std::to_string(std::random_device{}()))) {
    std::filesystem::create_directory(path_);
}

Scratch::~Scratch() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

Path Scratch::file(std::string_view name, std::string_view bytes) const {
    write_file(path_ / name, bytes);
    return path_ / name;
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
