// Gadget-style HDF5, as Gadget-2 to 4, Arepo, GIZMO and SWIFT write it: attributes in /Header, and
// a dataset for each field in /PartType0 onward.
#pragma once

#include <nbody/files/gadget/part.hpp>

namespace nbody {

std::unique_ptr<GadgetPart> open_hdf5_part(const Source& source);

} // namespace nbody
