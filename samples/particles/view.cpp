#include "view.hpp"

#include <baton/core/error.hpp>
#include <baton/core/system.hpp>
#include <baton/core/text.hpp>

#include <fmt/compile.h>

namespace particles {

using namespace baton;

Raster Choices::wanted_raster() const {
    const Raster named = parse_raster(raster);
    return named == Raster::automatic && repeatable ? Raster::compute : named;
}

Vec3 Choices::tilted(Vec3 vector) const {
    constexpr float radians = pi / 180;
    return rotation(Vec3{-1, 0, 0}, tilt_forward * radians) *
           (rotation(Vec3{0, 0, 1}, tilt * radians) * vector);
}

Table::Table(const Path& path) : file_(path) {
    file_.write("x,y,z,vx,vy,vz\n");
}

void Table::add(Vec3 position, Vec3 velocity) {
    fmt::memory_buffer row;
    fmt::format_to(fmt::appender(row), FMT_COMPILE("{},{},{},{},{},{}\n"), position.x, position.y,
                   position.z, velocity.x, velocity.y, velocity.z);
    file_.write({row.data(), row.size()});
}

void check_room(Setup& setup, const Choices& choices, Index simulation_bytes,
                Index drawing_bytes_each) {
    // What comes from the device, and the same in order.
    const Index output_each = choices.writes_output ? 2 * sizeof(Vec4) + 2 * sizeof(Vec3) : 0;
    const auto require = [&](Index held, Index each, Index free, std::string_view where) {
        if (choices.count * each <= free) return;
        const Index total_each = divide_up(held, choices.count) + each;
        throw Error{Errc::bad_usage, "simulate", choices.scene,
                    fmt::format("{} particles need {} of {} memory, which holds at most {}",
                                choices.count, format_bytes(double(choices.count * total_each)),
                                where, (free + held) / total_each)};
    };
    if (setup.device().backend() == Backend::cpu)
        return require(simulation_bytes, drawing_bytes_each + output_each,
                       setup.device().free_memory(), "host");
    require(simulation_bytes, drawing_bytes_each, setup.device().free_memory(), "device");
    require(0, output_each, available_host_memory(), "host");
}

Vec3 pointer_at(Frame& frame, Vec3 anchor) {
    return frame.camera().point_under(frame.mouse().position, frame.size(), anchor);
}

} // namespace particles
