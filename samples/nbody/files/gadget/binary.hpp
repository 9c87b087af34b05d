// Gadget's formats 1 and 2: Fortran records, each between two copies of its size. A header comes
// first, then a block for each field. Format 2 puts a record with a label before each.
#pragma once

#include <nbody/files/gadget/part.hpp>

#include <istream>

namespace nbody {

/// Whether a file that starts like this is meant to be format 1 or 2, valid or not.
bool is_gadget(std::string_view start);

/// Whether it also has both ends of its first record, which is too much for chance.
bool has_whole_gadget_header(std::string_view start);

std::unique_ptr<GadgetPart> binary_part(const Source& source, std::unique_ptr<std::istream> stream);
std::unique_ptr<GadgetPart> open_binary_part(const Source& source);

} // namespace nbody
