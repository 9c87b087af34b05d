// Runs a test again in a fresh process.
#pragma once

#include <optional>
#include <string>

namespace baton::test {

/// Runs the current test again in a new process, where `in_child()` gives `argument`, and with one
/// more `NAME=VALUE` in its environment if given. Expects it to pass, and gives all that it wrote.
std::string run_in_child(const std::string& argument, const std::string& variable = {});
std::optional<std::string> in_child();

} // namespace baton::test
