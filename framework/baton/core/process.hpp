// Other programs, started from an argument list and never through a shell.
#pragma once

#include <baton/core/files.hpp>

#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace baton {

struct ProcessOptions {
    /// "NAME=value" sets a variable for the program, and "NAME" takes it away.
    std::vector<std::string> environment;
    /// Its working folder, if not ours.
    Path folder;
    /// How many pipes lead to it. It finds them as the file descriptors 3, 4 and so on.
    int pipes = 0;
};

/// Our end of a two-way pipe to a program. Calls block while the program runs, and fail once it has
/// ended.
class Pipe {
public:
    explicit Pipe(int descriptor) : descriptor_(descriptor) {}
    Pipe(Pipe&& other) noexcept;
    Pipe& operator=(Pipe&&) = delete;
    ~Pipe();

    /// False if the program's end closed first.
    [[nodiscard]] bool read(std::span<std::byte> bytes) const;
    [[nodiscard]] bool write(std::span<const std::byte> bytes) const;
    /// The next line, without its newline. Empty once the program's end has closed.
    std::optional<std::string> read_line() const;
    /// Closes our writing side, so that the program reads end of file.
    void end_writing() const;

    int descriptor() const { return descriptor_; }

private:
    int descriptor_;
};

/// A child process. Its input is empty and its output is captured, so it never blocks on either.
class Process {
public:
    /// The first argument is the program, which is looked for on PATH. Throws `unavailable`.
    explicit Process(const std::vector<std::string>& arguments, const ProcessOptions& options = {});
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    /// Kills it, and whatever it started, if it still runs.
    ~Process();

    /// Its exit status, or 128 plus the signal that ended it.
    int wait();
    /// Like `wait`, but empty if the program still runs after this long.
    std::optional<int> wait_for(double seconds);
    /// Sends it SIGINT, as Ctrl-C would.
    void interrupt();
    /// Ends it, and whatever it started, at once.
    void kill();

    /// Another thread may use a pipe while this one waits for the program, or kills it.
    const Pipe& pipe(std::size_t index) const { return pipes_.at(index); }

    /// All that it has written so far to standard output, and to standard error.
    std::string output() const;
    std::string errors() const;

private:
    using Capture = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

    void reap(int flags);

    Capture output_, errors_;
    std::vector<Pipe> pipes_;
    int pid_ = 0;
    std::optional<int> status_;
};

struct ProcessResult {
    int status;
    std::string output, errors;
};

/// Runs a program to its end.
ProcessResult run_process(const std::vector<std::string>& arguments,
                          const ProcessOptions& options = {});

/// The path of this process's executable.
Path own_program();

/// While this lives, what our own program writes to standard output goes to standard error.
class DivertedOutput {
public:
    DivertedOutput();
    DivertedOutput(const DivertedOutput&) = delete;
    DivertedOutput& operator=(const DivertedOutput&) = delete;
    ~DivertedOutput();

private:
    int saved_stdout_;
};

/// A new, private folder, which the destructor removes with its contents.
class TemporaryFolder {
public:
    TemporaryFolder();
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;
    ~TemporaryFolder();

    const Path& path() const { return path_; }

private:
    Path path_;
};

} // namespace baton
