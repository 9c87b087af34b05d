#include <baton/app/parameters.hpp>

#include <baton/core/error.hpp>
#include <baton/core/text.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

namespace baton {
namespace {

using Kind = Parameter::Kind;

std::string placeholder_of(const Parameter& parameter) {
    switch (parameter.kind) {
    case Kind::number: return std::holds_alternative<int>(parameter.value) ? "N" : "X";
    case Kind::choice: return fmt::format("{}", fmt::join(parameter.choices, "|"));
    case Kind::text: return "TEXT";
    default: return "FILE";
    }
}

std::string help_of(const Parameter& parameter) {
    const std::string initial = parameter.text();
    if (initial.empty() || initial == "false") return parameter.options.help;
    const std::string note =
        parameter.kind == Kind::toggle ? "undo with --no-" + parameter.name : "default " + initial;
    return std::string{trim(fmt::format("{} ({})", parameter.options.help, note))};
}

/// Parses `text` into the parameter. If it is invalid, returns a description of what is valid.
std::optional<std::string> assign(Parameter& parameter, const std::string& text) {
    if (parameter.kind == Kind::toggle) {
        const std::string word = lower_case(text);
        const bool on = word == "true" || word == "yes" || word == "on" || word == "1";
        if (!on && word != "false" && word != "no" && word != "off" && word != "0")
            return "true or false";
        parameter.value = on;
    } else if (parameter.kind == Kind::number) {
        const bool whole = std::holds_alternative<int>(parameter.value);
        const bool single = std::holds_alternative<float>(parameter.value);
        // A float parameter is compared as a float, so that a limit of 0.1f admits "0.1".
        const auto rounded = [&](double number) { return single ? double(float(number)) : number; };
        const double number = rounded(parse_number<double>(text).value_or(NAN));
        const auto [low, high] = parameter.range;
        if (!(number >= rounded(low) && number <= rounded(high)) ||
            (whole && number != std::floor(number)))
            return fmt::format("a {}number from {:.10g} to {:.10g}", whole ? "whole " : "", low,
                               high);
        if (whole)
            parameter.value = int(number);
        else if (single)
            parameter.value = float(number);
        else
            parameter.value = number;
    } else if (parameter.kind == Kind::choice) {
        const auto chosen = std::ranges::find(parameter.choices, lower_case(text), lower_case);
        if (chosen == parameter.choices.end())
            return fmt::format("one of {}", fmt::join(parameter.choices, ", "));
        parameter.value = *chosen;
    } else {
        parameter.value = text;
    }
    return std::nullopt;
}

/// The line of a file that is meant for this parameter, if any.
Setting* line_for(const std::string& name, Settings& file, const std::set<std::string>& names) {
    Setting* found = nullptr;
    for (auto& [key, line] : file) {
        if (line.spelling == name) return &line;
        if (!found && !names.contains(line.spelling) &&
            detail::plain_name(key) == detail::plain_name(name))
            found = &line;
    }
    return found;
}

Error refusal_of(const std::string& name, const Setting& source, const std::string& expected) {
    return {Errc::bad_usage, "set", source.origin.empty() ? "--" + name : name,
            fmt::format("{}{}\"{}\" is not {}", source.origin, source.origin.empty() ? "" : ": ",
                        source.value, expected)};
}

} // namespace

std::string Parameter::text() const {
    return std::visit([](const auto& held) { return fmt::format("{}", held); }, value);
}

bool detail::ParameterSources::has_guessed_wrong() const {
    return std::ranges::any_of(guessed, [&](const auto& name) { return names.contains(name); });
}

bool detail::ParameterSources::finish() {
    if (!command_line.finish()) return false;
    for (const Settings& file : settings)
        for (const auto& [name, line] : file) {
            if (line.used || (name == "format" && line.value == "1")) continue;
            if (refusals.contains(line.origin)) throw Error{refusals.at(line.origin)};
            const bool is_twice = std::ranges::count(names, plain_name(name), plain_name) > 0;
            throw Error{Errc::bad_usage, "set", line.spelling,
                        line.origin + (is_twice ? ": it is set twice"
                                                : ": there is no such setting; see --help")};
        }
    return true;
}

const decltype(Parameter::value)& Parameters::declare(Parameter parameter) {
    const std::string& name = parameter.name;
    if (std::ranges::count(all_, name, &Parameter::name) > 0)
        throw Error{Errc::bad_argument, "declare parameter", name, "it is declared twice"};

    std::optional<Setting> source;
    sources_->names.insert(name);
    for (Settings& file : sources_->settings) {
        Setting* const line = line_for(name, file, sources_->names);
        if (!line) continue;
        if (line->spelling != name) {
            // It may yet prove to be another parameter's, so its refusal waits.
            Parameter trial = parameter;
            if (const auto expected = assign(trial, line->value)) {
                sources_->refusals.emplace(line->origin, refusal_of(name, *line, *expected));
                continue;
            }
            sources_->guessed.insert(line->spelling);
        }
        line->used = true;
        source = *line;
    }
    CommandLine& flags = sources_->command_line;
    const bool repeats = parameter.options.repeats;
    Words typed;
    if (parameter.kind == Kind::toggle) {
        if (const auto on = flags.flag(name, help_of(parameter))) source = {fmt::format("{}", *on)};
    } else {
        typed = flags.values(name, placeholder_of(parameter), help_of(parameter),
                             repeats && parameter.kind == Kind::input_file);
        if (!typed.empty()) source = {repeats ? typed.front() : typed.back()};
    }
    if (parameter.kind == Kind::input_file &&
        ((source && source->value.empty()) || std::ranges::count(typed, "") > 0))
        throw Error{Errc::bad_usage, "set", "--" + name, "the file's name is empty"};
    if (const auto edit = sources_->edits.find(name); edit != sources_->edits.end()) {
        source = edit->second ? std::optional{Setting{*edit->second}} : std::nullopt;
        typed.clear();
    }
    if (typed.empty() && source && !source->value.empty()) typed = {source->value};
    if (repeats) parameter.values = std::move(typed);

    parameter.given = source.has_value();
    if (const auto expected = source ? assign(parameter, source->value) : std::nullopt)
        throw refusal_of(name, *source, *expected);
    return all_.emplace_back(std::move(parameter)).value;
}

const bool& Parameters::toggle(std::string name, bool initial, ParameterOptions options) {
    return std::get<bool>(declare({std::move(name), Kind::toggle, initial, std::move(options)}));
}

const std::string& Parameters::choice(std::string name, std::string initial, Words choices,
                                      ParameterOptions options) {
    if (std::ranges::count(choices, initial) == 0)
        throw Error{Errc::bad_argument, "declare parameter", name,
                    fmt::format("its default, \"{}\", is not one of its choices", initial)};
    return std::get<std::string>(declare({std::move(name),
                                          Kind::choice,
                                          std::move(initial),
                                          std::move(options),
                                          {},
                                          std::move(choices)}));
}

const std::string& Parameters::text(std::string name, std::string initial,
                                    ParameterOptions options) {
    return std::get<std::string>(
        declare({std::move(name), Kind::text, std::move(initial), std::move(options)}));
}

const std::string& Parameters::input_file(std::string name, std::string help) {
    return std::get<std::string>(declare({std::move(name),
                                          Kind::input_file,
                                          std::string{},
                                          {.help = std::move(help), .restarts = true}}));
}

const Words& Parameters::input_files(std::string name, std::string help) {
    declare({std::move(name),
             Kind::input_file,
             std::string{},
             {.help = std::move(help), .restarts = true, .repeats = true}});
    return all_.back().values;
}

const Words& Parameters::texts(std::string name, std::string help) {
    text(std::move(name), "", {.help = std::move(help), .shown = false, .repeats = true});
    return all_.back().values;
}

const std::string& Parameters::output_path(std::string name, std::string help) {
    const auto& path = std::get<std::string>(
        declare({std::move(name),
                 Kind::output_file,
                 std::string{},
                 {.help = std::move(help), .shown = false, .follows_input = true}}));
    if (all_.back().given && path.empty())
        throw Error{Errc::bad_usage, "set", "--" + all_.back().name, "the file's name is empty"};
    return path;
}

const std::string& Parameters::output_file(std::string name, std::string help) {
    const std::string& path = output_path(std::move(name), std::move(help));
    all_.back().options.follows_input = false;
    if (all_.back().given) check_writable(path);
    return path;
}

Parameter& Parameters::named(std::string_view name) {
    const auto found = std::ranges::find(all_, name, &Parameter::name);
    if (found == all_.end())
        throw Error{Errc::bad_argument, "set", name, "there is no such parameter"};
    return *found;
}

void Parameters::edit(std::string_view name, const std::string& text) {
    Parameter& parameter = named(name);
    if (const auto expected = assign(parameter, text))
        throw Error{Errc::bad_argument, "set", name,
                    fmt::format("\"{}\" is not {}", text, *expected)};
    note_edit(parameter);
}

bool Parameters::is_given(std::string_view name) const {
    const auto found = std::ranges::find(all_, name, &Parameter::name);
    return found != all_.end() && found->given;
}

bool Parameters::is_in_settings(const std::string& name) const {
    return std::ranges::any_of(sources_->settings, [&](Settings& file) {
        return line_for(name, file, sources_->names) != nullptr;
    });
}

bool Parameters::is_on_command_line(const std::string& name) const {
    return std::ranges::any_of(sources_->command_line.arguments(), [&](const std::string& word) {
        return word.substr(0, word.find('=')) == "--" + name;
    });
}

void Parameters::note_edit(Parameter& parameter) {
    parameter.given = true;
    sources_->edits[parameter.name] = parameter.text();
    if (parameter.kind != Kind::input_file) return;
    for (const Parameter& other : all_)
        if (other.options.follows_input) sources_->edits[other.name] = std::nullopt;
}

void Parameters::recall_edit(Parameter& copy) const {
    if (const auto edit = sources_->edits.find(copy.name);
        edit != sources_->edits.end() && edit->second)
        assign(copy, *edit->second);
}

Settings Parameters::to_settings() const {
    Settings settings;
    for (const Parameter& parameter : all_) {
        const bool is_emptied = parameter.kind == Kind::text && parameter.given;
        if (parameter.kind != Kind::output_file && (is_emptied || !parameter.text().empty()))
            settings[parameter.name] = {.value = parameter.text(), .used = parameter.given};
    }
    return settings;
}

void Parameters::save(const Path& path) const {
    write_settings(path, to_settings());
}

} // namespace baton
