#include "command.hpp"

#include <algorithm>

namespace filters {
namespace {

using namespace baton;

std::string quoted_for_shell(const std::string& word) {
    const auto plain = [](unsigned char letter) {
        return std::isalnum(letter) ||
               std::string_view{"%+,-./:=@_"}.find(char(letter)) != SIZE_MAX;
    };
    if (std::ranges::all_of(word, plain)) return word;
    std::string quoted = "'";
    for (const char letter : word) letter == '\'' ? quoted += R"('\'')" : quoted += letter;
    return quoted + "'";
}

} // namespace

std::string command_for(const Job& job, const Filters& chain, int quality) {
    std::string command = "baton filters --headless";
    const auto add = [&](std::string_view flag, const std::string& value) {
        command.append(" --").append(flag).append(value.starts_with('-') ? "=" : " ") +=
            quoted_for_shell(value);
    };
    if (!job.input.empty()) add("input", job.input);
    for (const Filter& filter : chain) add("filter", to_string(filter));
    if (quality != PhotoOptions{}.quality) add("quality", std::to_string(quality));
    if (!job.output.empty()) add("output", job.output);
    return command;
}

} // namespace filters
