#pragma once

#include <baton/core/files.hpp>
#include <baton/kernel/vector.hpp>

namespace particles {

/// Writes positions and velocities as CSV. The file appears only on `commit`.
class CsvWriter {
public:
    explicit CsvWriter(const baton::Path& path);
    void add(baton::Vec3 position, baton::Vec3 velocity);
    void commit() { file_.commit(); }

private:
    baton::OutputFile file_;
};

} // namespace particles
