// The flag by which a sample takes a chain of filters.
#pragma once

#include <baton/algorithms/filters/filter.hpp>
#include <baton/app/parameters.hpp>

namespace baton {

/// Each word is one filter, or several with | between them. Throws `bad_usage`.
std::vector<Filter> parse_chain(const Words& words);
/// The whole chain as one string that `parse_chain` reads back.
std::string chain_text(std::span<const Filter> chain);

/// Declares `--filter`, and gives its chain. To have a changed one saved with the settings and kept
/// through a reset, call `edit("filter", chain_text(chain))`.
std::vector<Filter> chain_input(Parameters& parameters);

} // namespace baton
