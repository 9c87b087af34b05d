// Rows that are no bodies, and comments that look like bodies.
#pragma once

#include <nbody/files/layout.hpp>

namespace nbody {

/// Whether a cell is a word such as "Total".
bool is_labelled_as_total(const Fields& row);

/// Whether the last body's seven numbers are the sums of all the others'.
bool ends_with_sums(const std::vector<Body>& bodies);

/// Names the comments of `lines` that would be whole rows without their mark, if there are any.
std::optional<std::string> describe_commented_rows(Lines lines, const Layout& layout);

} // namespace nbody
