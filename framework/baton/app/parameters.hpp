// A parameter is declared once, and is then a flag, a control and a line in a settings file.
#pragma once

#include <baton/app/command_line.hpp>
#include <baton/app/settings.hpp>
#include <baton/core/error.hpp>

#include <concepts>
#include <deque>
#include <set>
#include <variant>

namespace baton {

struct Range {
    double low = 0, high = 0;

    Range() = default;
    template <std::convertible_to<double> Low, std::convertible_to<double> High>
    constexpr Range(Low least, High most) : low(double(least)), high(double(most)) {}
};

struct ParameterOptions {
    std::string help{};
    bool restarts = false;         ///< A change in the overlay sets the sample up again.
    bool shown = true;             ///< Whether the overlay has a control for it.
    std::optional<Range> slider{}; ///< The slider's range, if narrower than the flag's.
    /// Its value suits only the input file, so it goes back to its default when another is dropped.
    bool follows_input = false;
    bool repeats = false; ///< Every value of its flag counts, and not only the last.
};

struct Parameter {
    enum class Kind { number, toggle, choice, text, input_file, output_file };

    std::string name;
    Kind kind;
    std::variant<bool, int, float, double, std::string> value;
    ParameterOptions options;
    Range range{};
    Words choices;
    bool given = false; ///< By a flag, a setting or a control.
    Words values;       ///< All that were given, if it repeats. `value` is the first.

    /// The value, in a form that reads back exactly.
    std::string text() const;
};

namespace detail {

/// Where values come from. Each member overrides those below it.
struct ParameterSources {
    /// Made in the overlay. An empty one stands for the default.
    std::map<std::string, std::optional<std::string>> edits;
    CommandLine command_line;
    std::vector<Settings> settings{}; ///< Of each file. A later one wins.

    /// Every name that has been declared. A line with such a name is for that parameter alone.
    std::set<std::string> names{};
    /// The names in lines that were taken for a parameter that is spelt otherwise.
    std::set<std::string> guessed{};
    /// A line that suited no parameter so far, by its origin.
    std::map<std::string, Error> refusals{};

    /// Whether a line was taken for one parameter, and another of its exact name came later.
    bool has_guessed_wrong() const;
    /// Refuses flags and settings that nothing declared. False if help was printed instead.
    [[nodiscard]] bool finish();
};

} // namespace detail

/// Each declaration gives a reference to the value, which follows its control and is valid as long
/// as this is. A value that does not fit throws `bad_usage`.
class Parameters {
public:
    explicit Parameters(detail::ParameterSources& sources) : sources_(&sources) {}

    template <class T>
        requires std::same_as<T, int> || std::same_as<T, float> || std::same_as<T, double>
    const T& parameter(std::string name, T initial, Range range, ParameterOptions options = {}) {
        return std::get<T>(declare(
            {std::move(name), Parameter::Kind::number, initial, std::move(options), range}));
    }
    const bool& toggle(std::string name, bool initial, ParameterOptions options = {});
    const std::string& choice(std::string name, std::string initial, Words choices,
                              ParameterOptions options = {});
    /// Rejects a call without `initial`, in which two choices would be read as the begin and end
    /// pointers of one string.
    void choice(std::string, std::initializer_list<const char*>, ParameterOptions = {}) = delete;
    const std::string& text(std::string name, std::string initial, ParameterOptions options = {});
    /// Empty unless given. A file dropped on the window becomes the first of these.
    const std::string& input_file(std::string name, std::string help);
    /// Empty unless given, and then checked at once to be writable.
    const std::string& output_file(std::string name, std::string help);

    /// For output derived from the input file; it is cleared when another file is opened. It is not
    /// checked, since it may be a folder.
    const std::string& output_path(std::string name, std::string help);

    // Flags that may be repeated. A setting, a dropped file or an edit gives one value.
    const Words& input_files(std::string name, std::string help);
    /// It has no control.
    const Words& texts(std::string name, std::string help);

    /// Sets a parameter as its control would, for samples with controls of their own.
    void edit(std::string_view name, const std::string& text);
    bool is_given(std::string_view name) const;
    // These can be asked before it is declared.
    bool is_in_settings(const std::string& name) const;
    bool is_on_command_line(const std::string& name) const;

    std::deque<Parameter>& all() { return all_; }
    const std::deque<Parameter>& all() const { return all_; }
    /// Makes a changed value last through a restart.
    void note_edit(Parameter& parameter);
    /// Sets `copy` to the value that `note_edit` last stored for that parameter.
    void recall_edit(Parameter& copy) const;
    /// Writes all but the output files, for `--config`. Defaults can depend on the input and the
    /// device, so those are written as comments.
    void save(const Path& path) const;

protected:
    /// Throws `bad_argument` if there is none.
    Parameter& named(std::string_view name);
    Settings to_settings() const;

private:
    const decltype(Parameter::value)& declare(Parameter parameter);

    detail::ParameterSources* sources_;
    std::deque<Parameter> all_;
};

} // namespace baton
