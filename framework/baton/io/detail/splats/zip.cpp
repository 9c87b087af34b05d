#include <baton/io/detail/splats/codecs.hpp>

#include <baton/core/text.hpp>
#include <baton/io/detail/unzipped.hpp>

#include <fmt/core.h>
#include <zip.h>

#include <array>
#include <vector>

namespace baton {
namespace {

std::string read_zip_entry(zip_t* zip, const Path& path, const std::string& name,
                           Index most_bytes) {
    const auto refuse = [&](std::string_view cause) {
        return Error{Errc::bad_input, "read", (path / name).string(), cause};
    };
    zip_stat_t entry{};
    if (zip_stat(zip, name.c_str(), 0, &entry) != 0) throw refuse("it is not in the zip");
    if (const Index limit = std::min(most_bytes, file_size(path) * detail::best_gzip_ratio);
        entry.size > limit)
        throw refuse("it is larger than the limit of " + format_bytes(double(limit)));
    const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file{
        zip_fopen_index(zip, entry.index, 0), zip_fclose};
    if (!file) throw refuse(zip_strerror(zip));

    // The stated size may be a lie, so memory grows with the data. The last read checks the sum.
    std::string bytes;
    std::array<char, 1 << 16> block{};
    while (const zip_int64_t got = zip_fread(file.get(), block.data(), block.size())) {
        if (got < 0) throw refuse(fmt::format("it is damaged: {}", zip_file_strerror(file.get())));
        bytes.append(block.data(), Index(got));
        if (bytes.size() > entry.size) throw refuse("it holds more data than the zip declares");
    }
    return bytes;
}

} // namespace

detail::FolderReader detail::open_zipped_folder(const Path& path, std::string_view landmark) {
    const std::shared_ptr<zip_t> zip{zip_open(path.c_str(), ZIP_RDONLY, nullptr), zip_discard};
    if (!zip)
        throw Error{Errc::bad_input, "read", path.string(),
                    "it is a zip that is damaged or cut short"};
    std::vector<Path> folders;
    for (zip_int64_t i = 0; i < zip_get_num_entries(zip.get(), 0); ++i)
        if (const char* name = zip_get_name(zip.get(), i, 0);
            name && Path{name}.filename() == landmark)
            folders.push_back(Path{name}.parent_path());
    if (folders.size() != 1)
        throw Error{
            Errc::bad_input, "read", path.string(),
            fmt::format("it is a zip with {} files called {}, and a SOG has one; unzip it first",
                        folders.size(), landmark)};
    return [zip, path, folder = folders[0]](const std::string& name, Index most_bytes) {
        return read_zip_entry(zip.get(), path, (folder / name).string(), most_bytes);
    };
}

} // namespace baton
