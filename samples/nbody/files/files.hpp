// Reading and writing bodies, whatever the format.
#pragma once

#include <nbody/bodies.hpp>

#include <baton/core/files.hpp>
#include <baton/core/log.hpp>

namespace nbody {

struct ReadOptions {
    /// A table's columns in order, as "_,mass,x,y,z,vx,vy,vz". Empty: the header decides.
    std::string columns;
    /// Is called for anything that was assumed or skipped.
    baton::Notify notify = baton::print_notice;
    /// The user chose G, and so needs no notice about it. `Bodies::g` is set all the same.
    bool has_g = false;
};

/// Reads a Gadget snapshot, Tipsy or a text table; the content decides which. For a snapshot in
/// several files, `path` is any of them or their stem. Throws `bad_input` with the place and the
/// cause, `bad_usage` for `columns` that make no sense, or `unavailable` if HDF5 is needed.
Bodies read_bodies(const baton::Path& path, const ReadOptions& options = {});

/// Throws `bad_usage` unless the name ends in .hdf5, .h5, .csv or .tipsy, and `unavailable` if it
/// asks for HDF5 and that is missing.
void check_output_name(const baton::Path& path);

/// Writes the format that the name asks for, whole or not at all. `softening` goes into Tipsy
/// records that did not come from a Tipsy file. `notify` is told what the format cannot hold.
void write_bodies(const baton::Path& path, const Bodies& bodies, double softening,
                  const baton::Notify& notify = baton::print_notice);

} // namespace nbody
