// Bodies as one Gadget-style HDF5 file, in double precision.
#pragma once

#include <nbody/files/source.hpp>

namespace nbody {

/// Bodies that have no Gadget type get that of their kind. Those without IDs get Tipsy's, or else
/// their places in the list, from 1.
void write_hdf5(const baton::Path& path, const Bodies& bodies);

} // namespace nbody
