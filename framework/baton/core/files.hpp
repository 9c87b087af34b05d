#pragma once

#include <cstdio>
#include <filesystem>
#include <string>
#include <string_view>

namespace baton {

using Path = std::filesystem::path;

/// All of a file or pipe. Throws `bad_input` if it cannot be read or is longer than `most_bytes`.
std::string read_file(const Path& path, std::size_t most_bytes);

/// The first `count` bytes of a file, or all if there are fewer. Throws `bad_input`.
std::string read_start(const Path& path, std::size_t count);

/// The canonical path: absolute, with symbolic links resolved. The file need not exist.
Path resolved(const Path& path);

/// A file that appears whole or not at all. Bytes go to a temporary file in the same folder, which
/// `commit` renames; until then an existing file is untouched. Pipes, devices and this process's
/// standard output and error are written directly.
class OutputFile {
public:
    explicit OutputFile(const Path& path);
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;
    ~OutputFile();

    void write(std::string_view bytes);
    /// Where the bytes go until `commit`, so that another program can write them instead.
    const Path& working_path() const { return temporary_.empty() ? path_ : temporary_; }
    void commit();

private:
    [[noreturn]] void fail() const;

    Path path_, target_, temporary_;
    std::FILE* file_ = nullptr;
};

/// Writes through an `OutputFile`.
void write_file(const Path& path, std::string_view bytes);

/// Throws `bad_usage` unless `path` could be written, so that a long run can fail early.
void check_writable(const Path& path);

/// Writes and flushes. Throws `io_failed` if the pipe is closed or the disk full.
void write_standard_output(std::string_view bytes);

} // namespace baton
