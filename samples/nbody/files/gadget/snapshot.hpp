// A Gadget snapshot, put together from its files.
#pragma once

#include <nbody/files/gadget/part.hpp>

#include <baton/core/log.hpp>

namespace nbody {

/// The first file of the snapshot that `path` is the stem of; `path` if it is a file, or no stem.
baton::Path file_for_stem(const baton::Path& path);

/// The bodies of `given`, which `source` names, and of its sibling files: by type, then by file.
/// Every file is checked before any body is read.
Bodies read_snapshot(const Source& source, std::unique_ptr<GadgetPart> given, OpenPart open,
                     const baton::Notify& notify);

} // namespace nbody
