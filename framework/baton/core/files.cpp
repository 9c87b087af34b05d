#include <baton/core/files.hpp>

#include <baton/core/error.hpp>
#include <baton/core/text.hpp>

#include <fmt/core.h>

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstring>
#include <memory>
#include <random>
#include <utility>

namespace baton {
namespace {

namespace fs = std::filesystem;

/// A pipe, device or socket must be written directly: a rename would replace it.
bool is_pipe_or_device(const Path& path) {
    std::error_code absent;
    return fs::is_other(path, absent);
}

Path temporary_path_beside(const Path& path) {
    return path.parent_path() / fmt::format(".baton-{:x}.part", std::random_device{}());
}

/// The /proc path through which any process can reach one of our open files.
Path descriptor_path(int descriptor) {
    std::error_code unknown;
    return fs::canonical("/proc/self/fd", unknown) / std::to_string(descriptor);
}

/// The descriptor of standard output or error, if it is redirected to this file; else -1.
int standard_stream_for(const Path& path) {
    std::error_code absent;
    for (const int stream : {STDOUT_FILENO, STDERR_FILENO})
        if (fs::equivalent(path, descriptor_path(stream), absent)) return stream;
    return -1;
}

auto open_to_read(const Path& path) {
    const auto close = [](std::FILE* open) { std::fclose(open); };
    std::unique_ptr<std::FILE, decltype(close)> file{std::fopen(path.c_str(), "rbe"), close};
    if (!file) throw Error{Errc::bad_input, "read", path.string(), std::strerror(errno)};
    return file;
}

} // namespace

std::string read_file(const Path& path, std::size_t most_bytes) {
    const auto refuse = [&](std::string_view cause) {
        return Error{Errc::bad_input, "read", path.string(), cause};
    };
    const auto file = open_to_read(path);

    std::string bytes;
    const auto check_size = [&](std::uintmax_t size) {
        if (size > most_bytes)
            throw refuse("it is larger than the limit of " + format_bytes(double(most_bytes)));
    };
    std::error_code unknown;
    if (const std::uintmax_t size = fs::file_size(path, unknown); !unknown) {
        check_size(size);
        bytes.reserve(size);
    }
    std::array<char, 1 << 16> block{};
    while (!std::feof(file.get())) {
        const std::size_t count = std::fread(block.data(), 1, block.size(), file.get());
        if (std::ferror(file.get())) throw refuse(std::strerror(errno));
        check_size(bytes.size() + count);
        bytes.append(block.data(), count);
    }
    return bytes;
}

std::string read_start(const Path& path, std::size_t count) {
    const auto file = open_to_read(path);
    std::string bytes(count, '\0');
    bytes.resize(std::fread(bytes.data(), 1, count, file.get()));
    if (std::ferror(file.get()))
        throw Error{Errc::bad_input, "read", path.string(), std::strerror(errno)};
    return bytes;
}

Path resolved(const Path& path) {
    std::error_code unknown;
    Path absolute = fs::absolute(path, unknown);
    // weakly_canonical stops at a link to a file that is not there yet.
    constexpr int most_links = 40; // The kernel's own limit.
    for (int i = 0; i < most_links && fs::is_symlink(absolute, unknown); ++i)
        absolute = absolute.parent_path() / fs::read_symlink(absolute, unknown);
    const Path real = fs::weakly_canonical(absolute, unknown);
    return real.empty() ? absolute : real;
}

OutputFile::OutputFile(const Path& path) : path_(path) {
    if (is_pipe_or_device(path)) {
        file_ = std::fopen(path.c_str(), "wbe");
    } else if (const int stream = standard_stream_for(path); stream >= 0) {
        // Replacing the file would lose its contents, and all later output to the stream.
        file_ = ::fdopen(::fcntl(stream, F_DUPFD_CLOEXEC, 0), "wb");
    } else {
        std::error_code ignored;
        target_ = resolved(path); // Replace a symlink's target, not the symlink.
        // An unnamed file disappears however the process ends. NFS and FAT lack O_TMPFILE.
        const int unnamed =
            ::open((target_.parent_path() / ".").c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
        temporary_ = unnamed >= 0 ? descriptor_path(unnamed) : temporary_path_beside(target_);
        file_ = unnamed >= 0 ? ::fdopen(unnamed, "wb") : std::fopen(temporary_.c_str(), "wbxe");
        if (!file_) fail();
        if (const fs::file_status old = fs::status(target_, ignored); fs::exists(old))
            fs::permissions(temporary_, old.permissions(), ignored);
    }
    if (!file_) fail();
}

OutputFile::~OutputFile() {
    if (file_) std::fclose(file_);
    if (temporary_.extension() == ".part") std::remove(temporary_.c_str());
}

void OutputFile::write(std::string_view bytes) {
    if (!file_) throw Error{Errc::bad_argument, "write", path_.string(), "it is already finished"};
    if (std::fwrite(bytes.data(), 1, bytes.size(), file_) != bytes.size()) fail();
}

void OutputFile::commit() {
    if (!file_) return;
    if (std::fflush(file_) != 0) fail();
    if (!temporary_.empty() && temporary_.extension() != ".part") {
        // A link cannot replace a file, so that is left to the rename.
        const Path temporary = temporary_path_beside(target_);
        if (::linkat(AT_FDCWD, temporary_.c_str(), AT_FDCWD, temporary.c_str(),
                     AT_SYMLINK_FOLLOW) != 0)
            fail();
        temporary_ = temporary;
    }
    if (std::fclose(std::exchange(file_, nullptr)) != 0) fail();
    if (!temporary_.empty() && std::rename(temporary_.c_str(), target_.c_str()) != 0) fail();
    temporary_.clear();
}

void OutputFile::fail() const {
    const int cause = errno;
    throw Error{Errc::io_failed, "write", path_.string(), std::strerror(cause)};
}

void write_file(const Path& path, std::string_view bytes) {
    OutputFile file{path};
    file.write(bytes);
    file.commit();
}

void check_writable(const Path& path) {
    const auto refuse = [&](std::string_view cause) {
        return Error{Errc::bad_usage, "write", path.string(), cause};
    };
    std::error_code absent;
    if (!path.has_filename() || fs::is_directory(path, absent)) throw refuse("it is a folder");
    if (::access(path.c_str(), W_OK) != 0 && errno != ENOENT) throw refuse(std::strerror(errno));
    if (is_pipe_or_device(path)) return;
    try {
        const OutputFile trial{path};
    } catch (const Error& error) {
        throw refuse(error.cause());
    }
}

void write_standard_output(std::string_view bytes) {
    if (std::fwrite(bytes.data(), 1, bytes.size(), stdout) != bytes.size() ||
        std::fflush(stdout) != 0)
        throw Error{Errc::io_failed, "write to standard output", "", std::strerror(errno)};
}

} // namespace baton
