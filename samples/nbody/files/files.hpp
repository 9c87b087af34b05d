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
};

/// Reads Tipsy or a text table; the content decides which. Throws `bad_input` with the line or
/// offset and the cause, or `bad_usage` for `columns` that make no sense.
Bodies read_bodies(const baton::Path& path, const ReadOptions& options = {});

/// Throws `bad_usage` unless the name ends in .csv or .tipsy.
void check_output_name(const baton::Path& path);

/// Writes the format that the name asks for, whole or not at all. `softening` goes into Tipsy
/// records that did not come from a Tipsy file.
void write_bodies(const baton::Path& path, const Bodies& bodies, double softening);

} // namespace nbody
