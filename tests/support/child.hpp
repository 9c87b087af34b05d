// Runs a test again in a fresh process.
#pragma once

#include <baton/core/process.hpp>

#include <optional>
#include <string>
#include <vector>

namespace baton::test {

/// Runs the current test again in a new process, where `in_child()` gives `argument`, and with
/// these `NAME=VALUE` in its environment. Expects it to pass, and gives all that it wrote.
std::string run_in_child(const std::string& argument, std::vector<std::string> variables = {});
/// The same for a child that is meant to end in some other way.
ProcessResult run_as_child(const std::string& argument, ProcessOptions options = {});
std::optional<std::string> in_child();

// The command and environment that those two use, for a test that controls a running child.
std::vector<std::string> child_command();
std::vector<std::string> child_environment(const std::string& argument,
                                           std::vector<std::string> variables);

} // namespace baton::test
