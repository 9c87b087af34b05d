#include <nbody/files/files.hpp>

#include <nbody/files/table.hpp>
#include <nbody/files/tipsy.hpp>

#include <baton/core/system.hpp>
#include <baton/core/text.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <fstream>

namespace nbody {
namespace {

/// How many of a file's first bytes decide its format.
constexpr Index start_size = 512;

bool is_control(char c) {
    return static_cast<unsigned char>(c) < ' ' && (c < '\t' || c > '\r');
}

/// Throws if the start and size of a file are enough to show that it cannot be read.
void check_start(const Source& source, std::string_view start, Index file_size) {
    if (is_tipsy(start)) return check_tipsy_header(source, start, file_size);
    if (start.starts_with("\xff\xfe") || start.starts_with("\xfe\xff"))
        throw source.error("it is UTF-16 or UTF-32 text; save it as UTF-8");
    if (const auto control = std::ranges::find_if(start, is_control); control != start.end())
        throw source.error(fmt::format(
            "offset {}: it is not UTF-8 text, and has no Tipsy header; unpack an archive first, "
            "and save a spreadsheet or UTF-16 text as UTF-8 CSV",
            control - start.begin()));
}

/// Avoids reading a large file only to refuse it. Skips pipes, which cannot be read twice.
void check_before_reading(const Source& source, const baton::Path& path) {
    std::error_code not_a_file;
    const Index size = std::filesystem::file_size(path, not_a_file);
    if (not_a_file) return;
    std::array<char, start_size> start{};
    std::ifstream file{path, std::ios::binary};
    file.read(start.data(), start.size());
    check_start(source, {start.data(), Index(file.gcount())}, size);
    if (size > source.memory / 2)
        throw source.error(fmt::format("its {} are more than half of the {} of memory available",
                                       baton::format_bytes(double(size)),
                                       baton::format_bytes(double(source.memory))));
}

std::string extension_of(const baton::Path& path) {
    return baton::lower_case(path.extension().string());
}

} // namespace

Bodies read_bodies(const baton::Path& path, const ReadOptions& options) {
    std::optional<Columns> given;
    if (!options.columns.empty()) given = columns_from_option(options.columns);

    const Source source{.name = path.string(), .memory = baton::available_host_memory()};
    check_before_reading(source, path);
    const std::string contents = baton::read_file(path, source.memory / 2);
    const std::string_view bytes = contents;
    if (bytes.empty()) throw source.error("it is empty");
    check_start(source, bytes.substr(0, start_size), bytes.size());

    if (!is_tipsy(bytes)) return read_table(source, bytes, given, options.notify);
    if (given && options.notify) options.notify(source.name + " is Tipsy, so --columns is ignored");
    return read_tipsy(source, bytes);
}

void check_output_name(const baton::Path& path) {
    if (const std::string extension = extension_of(path);
        extension != ".csv" && extension != ".tipsy")
        throw baton::Error{baton::Errc::bad_usage, "write", path.string(),
                           "the name must end in .csv or .tipsy"};
}

void write_bodies(const baton::Path& path, const Bodies& bodies, double softening) {
    check_output_name(path);
    if (extension_of(path) == ".csv")
        write_csv(path, bodies);
    else
        write_tipsy(path, bodies, softening);
}

} // namespace nbody
