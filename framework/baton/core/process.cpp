#include <baton/core/process.hpp>

#include <baton/core/error.hpp>
#include <baton/core/system.hpp>

#include <fcntl.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <csignal>
#include <cstring>
#include <thread>
#include <utility>

namespace baton {
namespace {

std::FILE* open_capture() {
    std::FILE* file = ::fdopen(::memfd_create("output", MFD_CLOEXEC), "r");
    if (!file) throw Error{Errc::io_failed, "keep a program's output", "", std::strerror(errno)};
    return file;
}

/// Reads without moving the file offset, which the child shares and writes at.
std::string read_capture(std::FILE* file) {
    std::string text;
    std::array<char, 4096> chunk{};
    for (;;) {
        const auto count = ::pread(::fileno(file), chunk.data(), chunk.size(), off_t(text.size()));
        if (count <= 0) return text;
        text.append(chunk.data(), count);
    }
}

std::vector<std::string> environment_with(const std::vector<std::string>& changes) {
    std::vector<std::string> all;
    for (char** entry = environ; *entry; ++entry) all.emplace_back(*entry);
    for (const std::string& change : changes) {
        const std::string start = change.substr(0, change.find('=')) + '=';
        std::erase_if(all, [&](const std::string& entry) { return entry.starts_with(start); });
        if (change.starts_with(start)) all.push_back(change);
    }
    return all;
}

std::vector<char*> null_terminated(const std::vector<std::string>& words) {
    std::vector<char*> list(words.size() + 1);
    for (std::size_t i = 0; i < words.size(); ++i) list[i] = const_cast<char*>(words[i].c_str());
    return list;
}

constexpr int first_pipe = STDERR_FILENO + 1;

/// Returns the parent's end and the child's. They are a socket pair, so that writing to a dead
/// child fails instead of raising SIGPIPE. The child's descriptor is at least `min_descriptor`, so
/// that it cannot collide with the numbers that the child's pipes are duplicated to.
std::pair<Pipe, Pipe> open_pipe(int min_descriptor) {
    std::array<int, 2> ends{};
    if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
        throw Error{Errc::io_failed, "open a pipe", "", std::strerror(errno)};
    // Room for a frame of video, as far as the system allows, so that neither side waits for the
    // other.
    constexpr int buffer_bytes = 8 << 20;
    for (const int end : ends)
        ::setsockopt(end, SOL_SOCKET, SO_SNDBUF, &buffer_bytes, sizeof buffer_bytes);
    const Pipe low{ends[1]};
    return {Pipe{ends[0]}, Pipe{::fcntl(low.descriptor(), F_DUPFD_CLOEXEC, min_descriptor)}};
}

/// Calls `transfer` on the remaining bytes until none are left. False on an error or end of file.
template <class Byte, class Transfer> bool transfer_all(std::span<Byte> bytes, Transfer transfer) {
    while (!bytes.empty()) {
        const auto count = transfer(bytes);
        if (count > 0)
            bytes = bytes.subspan(count);
        else if (count == 0 || errno != EINTR)
            return false;
    }
    return true;
}

} // namespace

Pipe::Pipe(Pipe&& other) noexcept : descriptor_(std::exchange(other.descriptor_, -1)) {}

Pipe::~Pipe() {
    if (descriptor_ >= 0) ::close(descriptor_);
}

bool Pipe::read(std::span<std::byte> bytes) const {
    return transfer_all(bytes, [&](auto rest) {
        return ::recv(descriptor_, rest.data(), rest.size(), MSG_WAITALL);
    });
}

bool Pipe::write(std::span<const std::byte> bytes) const {
    return transfer_all(bytes, [&](auto rest) {
        return ::send(descriptor_, rest.data(), rest.size(), MSG_NOSIGNAL);
    });
}

std::optional<std::string> Pipe::read_line() const {
    std::string line;
    for (std::byte letter{}; read({&letter, 1}); line += char(letter))
        if (char(letter) == '\n') return line;
    return std::nullopt;
}

void Pipe::end_writing() const {
    ::shutdown(descriptor_, SHUT_WR);
}

Process::Process(const std::vector<std::string>& arguments, const ProcessOptions& options)
    : output_(open_capture(), std::fclose), errors_(open_capture(), std::fclose) {
    if (arguments.empty()) throw Error{Errc::bad_argument, "start a program", "", "none is named"};
    const std::vector<std::string> variables = environment_with(options.environment);
    const std::vector<char*> argv = null_terminated(arguments), envp = null_terminated(variables);
    std::vector<Pipe> child_ends;
    for (int i = 0; i < options.pipes; ++i) {
        auto [parent_end, child_end] = open_pipe(first_pipe + options.pipes);
        pipes_.push_back(std::move(parent_end));
        child_ends.push_back(std::move(child_end));
    }

    posix_spawn_file_actions_t files;
    ::posix_spawn_file_actions_init(&files);
    ::posix_spawn_file_actions_adddup2(&files, ::fileno(output_.get()), STDOUT_FILENO);
    ::posix_spawn_file_actions_adddup2(&files, ::fileno(errors_.get()), STDERR_FILENO);
    ::posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    for (int i = 0; i < options.pipes; ++i)
        ::posix_spawn_file_actions_adddup2(&files, child_ends[i].descriptor(), first_pipe + i);
    if (!options.folder.empty())
        ::posix_spawn_file_actions_addchdir_np(&files, options.folder.c_str());
    // In its own process group, the child does not get our Ctrl-C, and one signal reaches its
    // children too.
    posix_spawnattr_t attributes;
    ::posix_spawnattr_init(&attributes);
    ::posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);

    const int failure =
        ::posix_spawnp(&pid_, argv[0], &files, &attributes, argv.data(), envp.data());
    ::posix_spawnattr_destroy(&attributes);
    ::posix_spawn_file_actions_destroy(&files);
    if (failure != 0) throw Error{Errc::unavailable, "start", arguments[0], std::strerror(failure)};
}

Process::~Process() {
    kill();
    wait();
}

void Process::kill() {
    if (!status_) ::kill(-pid_, SIGKILL);
}

void Process::reap(int flags) {
    if (status_) return;
    int raw = 0;
    const int ended = ::waitpid(pid_, &raw, flags);
    if (ended == pid_) status_ = WIFEXITED(raw) ? WEXITSTATUS(raw) : 128 + WTERMSIG(raw);
    // A host that ignores SIGCHLD leaves no status to collect.
    if (ended < 0 && errno != EINTR) status_ = 0;
}

int Process::wait() {
    while (!status_) reap(0);
    return *status_;
}

std::optional<int> Process::wait_for(double seconds) {
    const double deadline_us = now_us() + seconds * 1e6;
    for (reap(WNOHANG); !status_ && now_us() < deadline_us; reap(WNOHANG))
        std::this_thread::sleep_for(std::chrono::milliseconds{2});
    return status_;
}

void Process::interrupt() {
    if (!status_) ::kill(pid_, SIGINT);
}

std::string Process::output() const {
    return read_capture(output_.get());
}

std::string Process::errors() const {
    return read_capture(errors_.get());
}

ProcessResult run_process(const std::vector<std::string>& arguments,
                          const ProcessOptions& options) {
    Process process{arguments, options};
    return {process.wait(), process.output(), process.errors()};
}

Path own_program() {
    return std::filesystem::read_symlink("/proc/self/exe");
}

DivertedOutput::DivertedOutput() : saved_stdout_(::fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0)) {
    if (saved_stdout_ < 0)
        throw Error{Errc::io_failed, "divert standard output", "", std::strerror(errno)};
    std::ignore = std::fflush(stdout);
    ::dup2(STDERR_FILENO, STDOUT_FILENO);
}

DivertedOutput::~DivertedOutput() {
    std::ignore = std::fflush(stdout);
    ::dup2(saved_stdout_, STDOUT_FILENO);
    ::close(saved_stdout_);
}

TemporaryFolder::TemporaryFolder() {
    std::string name = std::filesystem::temp_directory_path() / "baton-XXXXXX";
    if (!::mkdtemp(name.data()))
        throw Error{Errc::io_failed, "make folder", name, std::strerror(errno)};
    path_ = name;
}

TemporaryFolder::~TemporaryFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

} // namespace baton
