// Other programs, started from an argument list and never through a shell.
#pragma once

#include <baton/core/files.hpp>

#include <memory>
#include <optional>
#include <vector>

namespace baton {

struct ProcessOptions {
    /// "NAME=value" sets a variable for the program, and "NAME" takes it away.
    std::vector<std::string> environment;
    /// Its working folder, if not ours.
    Path folder;
};

/// A running program. It gets no input, and what it writes is kept for us, so it never blocks.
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
    /// Nothing if it still runs after this long.
    std::optional<int> wait_for(double seconds);
    /// Sends it what Ctrl-C would.
    void interrupt();

    /// All that it has written so far to standard output, and to standard error.
    std::string output() const;
    std::string errors() const;

private:
    using Capture = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

    void reap(int flags);

    Capture output_, errors_;
    int id_ = 0;
    std::optional<int> status_;
};

struct ProcessResult {
    int status;
    std::string output, errors;
};

/// Runs a program to its end.
ProcessResult run_process(const std::vector<std::string>& arguments,
                          const ProcessOptions& options = {});

/// The file of the running program.
Path own_program();

/// While this lives, what our own program writes to standard output goes to standard error.
class DivertedOutput {
public:
    DivertedOutput();
    DivertedOutput(const DivertedOutput&) = delete;
    DivertedOutput& operator=(const DivertedOutput&) = delete;
    ~DivertedOutput();

private:
    int kept_;
};

/// A new, private folder, which is removed with all in it when this goes.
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
