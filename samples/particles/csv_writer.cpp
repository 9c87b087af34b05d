#include "csv_writer.hpp"

#include <fmt/compile.h>

namespace particles {

using namespace baton;

CsvWriter::CsvWriter(const Path& path) : file_(path) {
    file_.write("x,y,z,vx,vy,vz\n");
}

void CsvWriter::add(Vec3 position, Vec3 velocity) {
    fmt::memory_buffer row;
    fmt::format_to(fmt::appender(row), FMT_COMPILE("{},{},{},{},{},{}\n"), position.x, position.y,
                   position.z, velocity.x, velocity.y, velocity.z);
    file_.write({row.data(), row.size()});
}

} // namespace particles
