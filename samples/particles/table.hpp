#pragma once

#include <baton/core/files.hpp>
#include <baton/kernel/vector.hpp>

namespace particles {

/// A file of positions and velocities, which appears whole or not at all.
class Table {
public:
    explicit Table(const baton::Path& path);
    void add(baton::Vec3 position, baton::Vec3 velocity);
    void commit() { file_.commit(); }

private:
    baton::OutputFile file_;
};

} // namespace particles
