// Runs the baton program as a user would.
#pragma once

#include "files.hpp"

#include <baton/core/process.hpp>
#include <baton/io/picture.hpp>

namespace baton::test {

/// The program that lies beside the tests, then `arguments`.
std::vector<std::string> baton_command(const std::vector<std::string>& arguments);

/// Runs it to its end in `folder`, with no display.
ProcessResult run_baton(const Scratch& folder, const std::vector<std::string>& arguments);

/// In 8-bit levels, over all channels.
struct Difference {
    double worst, mean;
};
Difference compare(const Picture& a, const Picture& b);

/// The share of pixels that are clearly brighter than a dark background.
double lit_share(const Picture& picture);

} // namespace baton::test
