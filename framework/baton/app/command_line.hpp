#pragma once

#include <baton/core/files.hpp>

#include <functional>
#include <memory>
#include <optional>
#include <vector>

namespace baton {

using Words = std::vector<std::string>;

/// A command's flags. Each is read as it is declared, so that a later default can depend on an
/// earlier value. Declaring one again just reads it again. Failures are `bad_usage`.
class CommandLine {
public:
    /// `command` is what the user typed before the arguments, such as "baton nbody".
    CommandLine(const std::string& command, const std::string& summary, Words arguments);
    CommandLine(CommandLine&&) noexcept;
    CommandLine& operator=(CommandLine&&) noexcept;
    ~CommandLine();

    /// Every value of `--name VALUE`. A short form may come first in `name`: "-o,output".
    /// With `several`, one flag takes all the arguments after it, as when a shell expands *.jpg.
    Words values(const std::string& name, const std::string& placeholder, const std::string& help,
                 bool several = false);
    /// The last value of `--name VALUE`.
    std::optional<std::string> value(const std::string& name, const std::string& placeholder,
                                     const std::string& help);
    /// The same, but the value may be left out, and is then empty.
    std::optional<std::string> optional_value(const std::string& name,
                                              const std::string& placeholder,
                                              const std::string& help);
    /// `--name`, or `--no-name` for false.
    std::optional<bool> flag(const std::string& name, const std::string& help);
    /// `--json F`, with the path checked. "-" is standard output.
    std::optional<Path> report_path();
    /// A positional argument. Declare it after the flags.
    std::optional<std::string> operand(const std::string& placeholder, const std::string& help);

    /// The arguments after "--", for passing on. Declare it before the flags, which then cannot see
    /// them.
    Words after_dashes(const std::string& help);
    /// The arguments as they were typed.
    const Words& arguments() const;

    /// Later flags are listed under this heading in the help.
    void start_group(const std::string& heading);
    bool declares(const std::string& name) const;
    bool wants_help() const;
    /// Prints the help if it was asked for and gives false. Else refuses whatever was not declared.
    [[nodiscard]] bool finish();

private:
    struct Parser;
    std::unique_ptr<Parser> parser_;
};

/// The body of a `main`: gives `command`'s exit status, or prints its exception and gives 2 for
/// bad usage or input and 1 for the rest. Ctrl-C sets `interrupted()` meanwhile.
int guarded_main(const std::function<int()>& command);

} // namespace baton
