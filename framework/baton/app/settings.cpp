#include <baton/app/settings.hpp>

#include <baton/core/error.hpp>
#include <baton/core/text.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <iomanip>
#include <sstream>
#include <utility>

namespace baton {
namespace {

constexpr std::string_view no_break_space = "\xC2\xA0";

/// The value without its quotes or comment. Empty if a quote is left open or text follows it.
std::optional<std::string> value_of(std::string_view text) {
    if (!text.starts_with('"') && !text.starts_with('\''))
        return std::string{trim(text.substr(0, std::min(text.find(" #"), text.find("\t#"))))};
    std::istringstream stream{std::string{text} + " #"};
    std::string value;
    char after = 0;
    stream >> std::quoted(value, text[0]) >> after;
    return after == '#' ? std::optional{value} : std::nullopt;
}

} // namespace

std::string detail::plain_name(std::string_view name) {
    std::string plain = lower_case(name);
    std::ranges::replace(plain, '_', '-');
    return plain;
}

Settings read_settings(const Path& path) {
    std::string text{without_byte_order_mark(read_file(path, 1 << 20))};
    if (text.find('\0') != std::string::npos)
        throw Error{Errc::bad_input, "read", path.string(),
                    "it is not UTF-8 text; save it as that"};

    for (Index at = 0; at < text.size(); ++at) // A lone CR ends a line, as on old Macs.
        if (text[at] == '\r' && text[at + 1] != '\n') text[at] = '\n';

    Settings as_spelt;
    std::map<std::string, int> spellings;
    bool has_version = false;
    std::istringstream lines{text};
    int number = 0;
    for (std::string raw_line; std::getline(lines, raw_line);) {
        ++number;
        const auto line_error = [&](std::string_view cause) {
            return Error{Errc::bad_input, "read", path.string(),
                         fmt::format("line {}: {}", number, cause)};
        };
        // Text pasted from a web page or a word processor can hold no-break spaces.
        for (Index at = 0;
             (at = raw_line.find(no_break_space, at)) < raw_line.find_first_of("\"'");)
            raw_line[at] = raw_line[at + 1] = ' ';
        const std::string_view line = trim(raw_line);
        if (line.empty() || line.starts_with('#') || line.starts_with(';')) continue;
        const Index equals = line.find('=');
        if (equals == 0 || equals == std::string_view::npos)
            throw line_error("expected name = value");
        const std::string name{trim(line.substr(0, equals))};
        const auto value = value_of(trim(line.substr(equals + 1)));
        if (!value) throw line_error("the quotes do not enclose the value");
        // A sample may have a parameter of this name too.
        if (lower_case(name) == "format" && parse_number<double>(*value) &&
            !std::exchange(has_version, true)) {
            if (value != "1") throw line_error("this version reads only format 1");
            continue;
        }
        const Setting setting{*value, fmt::format("{}, line {}", path.string(), number), false,
                              name};
        if (!as_spelt.emplace(name, setting).second) throw line_error(name + " is set twice");
        ++spellings[detail::plain_name(name)];
    }

    Settings settings;
    for (const auto& [name, setting] : as_spelt) {
        const std::string plain = detail::plain_name(name);
        settings[spellings[plain] == 1 ? plain : name] = setting;
    }
    return settings;
}

void write_settings(const Path& path, const Settings& settings) {
    std::ostringstream text;
    text << "format = 1\n";
    for (const auto& [name, setting] : settings) {
        const std::string& value = setting.value;
        if (value.find_first_of("\r\n") != std::string::npos)
            throw Error{Errc::unsupported, "write", path.string(), name + " holds a line break"};
        const bool plain = !value.empty() && value.find_first_of(" \t#\"'") == std::string::npos &&
                           value.find(no_break_space) == std::string::npos;
        text << (setting.used ? "" : "# ") << name << " = ";
        if (plain)
            text << value << '\n';
        else
            text << std::quoted(value) << '\n';
    }
    write_file(path, text.str());
}

} // namespace baton
