#include <baton/app/command_line.hpp>

#include <baton/core/error.hpp>
#include <baton/core/log.hpp>
#include <baton/core/system.hpp>

#include <CLI/CLI.hpp>

#include <algorithm>
#include <map>
#include <utility>

namespace baton {
namespace {

// CLI11 takes "[a,b]" for a list. No argument holds a NUL, so one at the end can hide the bracket.
std::string masked(const std::string& word) {
    return word.ends_with(']') ? word + '\0' : word;
}

Words unmasked(Words words) {
    for (std::string& word : words) std::erase(word, '\0');
    return words;
}

} // namespace

struct CommandLine::Parser {
    CLI::App app;
    Words arguments;
    std::string group = "Options";
    std::map<std::string, CLI::Option*> declared;

    Error usage_error(const std::string& cause) const {
        return {Errc::bad_usage, "run", app.get_name(), cause + "; see --help"};
    }

    /// Declares an option through `add` the first time, and gives what was typed for it.
    Words read(const std::string& name, const std::function<CLI::Option*()>& add) {
        try {
            CLI::Option*& option = declared[name];
            if (!option) option = add()->group(group);
            Words reversed(arguments.size());
            std::ranges::transform(arguments, reversed.rbegin(), masked);
            app.parse(std::move(reversed));
            return unmasked(option->results());
        } catch (const CLI::ConstructionError& error) {
            throw Error{Errc::bad_argument, "declare flag", name, error.what()};
        } catch (const CLI::ArgumentMismatch&) {
            throw usage_error("--" + name + " needs a value");
        } catch (const CLI::ParseError& error) {
            throw usage_error(error.what());
        }
    }
};

CommandLine::CommandLine(const std::string& command, const std::string& summary, Words arguments)
    : parser_(std::make_unique<Parser>()) {
    parser_->arguments = std::move(arguments);
    parser_->app.name(command)->description(summary)->allow_extras()->set_help_flag();
    parser_->app.get_formatter()->column_width(32);
}

CommandLine::CommandLine(CommandLine&&) noexcept = default;
CommandLine& CommandLine::operator=(CommandLine&&) noexcept = default;
CommandLine::~CommandLine() = default;

Words CommandLine::values(const std::string& name, const std::string& placeholder,
                          const std::string& help, bool several) {
    const std::size_t long_form = name.find(',') + 1;
    const std::string forms = name.substr(0, long_form) + "--" + name.substr(long_form);
    Words found = parser_->read(name.substr(long_form), [&] {
        CLI::Option* const option = parser_->app.add_option(forms, help);
        return option->type_name(placeholder)->take_all()->allow_extra_args(several);
    });
    // Text that starts with -- is a value only after an equals sign, as in --input=--odd.png.
    const std::string flag = "--" + name.substr(long_form), joined = flag + "=";
    for (const std::string& text : found)
        if (text.starts_with("--") && std::ranges::count(parser_->arguments, joined + text) == 0)
            throw parser_->usage_error(flag + " needs a value");
    return found;
}

std::optional<std::string> CommandLine::value(const std::string& name,
                                              const std::string& placeholder,
                                              const std::string& help) {
    const Words found = values(name, placeholder, help);
    return found.empty() ? std::nullopt : std::optional{found.back()};
}

std::optional<std::string> CommandLine::optional_value(const std::string& name,
                                                       const std::string& placeholder,
                                                       const std::string& help) {
    const Words found = parser_->read(name, [&] {
        return parser_->app.add_option("--" + name, help)
            ->type_name(placeholder)
            ->expected(0, 1)
            ->take_last();
    });
    return found.empty() ? std::nullopt : std::optional{found.back()};
}

bool CommandLine::declares(const std::string& name) const {
    return parser_->declared.contains(name);
}

std::optional<bool> CommandLine::flag(const std::string& name, const std::string& help) {
    const Words on = parser_->read(name, [&] { return parser_->app.add_flag("--" + name, help); });
    const std::string group = std::exchange(parser_->group, ""); // Keeps it out of the help.
    const Words off =
        parser_->read("no-" + name, [&] { return parser_->app.add_flag("--no-" + name); });
    parser_->group = group;
    if (on.empty() && off.empty()) return std::nullopt;
    if (!on.empty() && !off.empty())
        throw parser_->usage_error("--" + name + " contradicts --no-" + name);
    const std::string& text = (on.empty() ? off : on).back();
    if (text != "true" && text != "false")
        throw parser_->usage_error("--" + name + " takes no value");
    return (text == "true") == off.empty();
}

std::optional<Path> CommandLine::report_path() {
    const auto path = value("json", "FILE", "Write a report; - is standard output");
    if (path && path != "-") check_writable(*path);
    return path;
}

std::optional<std::string> CommandLine::operand(const std::string& placeholder,
                                                const std::string& help) {
    const Words found = parser_->read(
        placeholder, [&] { return parser_->app.add_option(placeholder, help)->type_name(""); });
    return found.empty() ? std::nullopt : std::optional{found.back()};
}

Words CommandLine::after_dashes(const std::string& help) {
    parser_->app.footer(help);
    Words& all = parser_->arguments;
    const auto dashes = std::ranges::find(all, "--");
    Words rest(dashes + (dashes == all.end() ? 0 : 1), all.end());
    all.erase(dashes, all.end());
    return rest;
}

const Words& CommandLine::arguments() const {
    return parser_->arguments;
}

void CommandLine::start_group(const std::string& heading) {
    parser_->group = heading;
}

bool CommandLine::wants_help() const {
    return std::ranges::any_of(parser_->arguments, [](const std::string& word) {
        return word == "--help" || word == "-h";
    });
}

bool CommandLine::finish() {
    if (wants_help()) {
        write_standard_output(parser_->app.help());
        return false;
    }
    for (const std::string& word : unmasked(parser_->app.remaining()))
        if (word != "--")
            throw parser_->usage_error(
                (word.starts_with('-') ? "it has no flag " : "it has no use for ") + word);
    return true;
}

int guarded_main(const std::function<int()>& command) {
    const InterruptGuard guard;
    try {
        return command();
    } catch (const std::bad_alloc&) {
        print_notice("cannot go on: the host is out of memory");
        return 1;
    } catch (const std::exception& failure) {
        print_notice(failure.what());
        return exit_status(failure);
    }
}

} // namespace baton
