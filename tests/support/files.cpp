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

std::vector<std::string> pieces(const std::string& text, std::string_view opening,
                                std::string_view closing) {
    std::vector<std::string> found;
    for (auto at = text.find(opening); at != std::string::npos; at = text.find(opening, at)) {
        at += opening.size();
        found.push_back(text.substr(at, text.find(closing, at) - at));
    }
    return found;
}

Path source_folder() {
    return BATON_SOURCE_FOLDER;
}

Path data_file(std::string_view name) {
    return Path{environment("BATON_TEST_DATA").value_or(source_folder() / "../shared/data")} / name;
}

} // namespace baton::test
