// Tipsy: a header, then gas, dark and star records of 32-bit fields.
#pragma once

#include <nbody/files/source.hpp>

#include <baton/core/files.hpp>

namespace nbody {

/// Whether a file that starts like this is meant to be Tipsy, valid or not.
bool is_tipsy(std::string_view start);

/// Throws unless the header in `start` agrees with the file's size and the bodies fit in memory.
void check_tipsy_header(const Source& source, std::string_view start, Index file_size);

Bodies read_tipsy(const Source& source, std::string_view bytes);

/// The ids that some files keep in place of the potential. Empty unless all differ, and none could
/// be a potential.
std::vector<baton::Uint64> tipsy_ids(const Bodies& bodies);

void write_tipsy(const baton::Path& path, const Bodies& bodies, double softening);

} // namespace nbody
