#include <nbody/files/source.hpp>

#include <baton/core/text.hpp>

#include <fmt/core.h>

#include <cmath>

namespace nbody {

Quantities quantities_of(const Body& body) {
    const DVec3 &p = body.position, &v = body.velocity;
    return {body.mass, p.x, p.y, p.z, v.x, v.y, v.z};
}

Body body_from(const Quantities& values, Kind kind) {
    const auto [mass, x, y, z, vx, vy, vz] = values;
    return {.position = {x, y, z}, .velocity = {vx, vy, vz}, .mass = mass, .kind = kind};
}

std::optional<std::string> why_invalid(Index quantity, double value) {
    const std::string_view name = quantity_names[quantity];
    if (std::isnan(value)) return fmt::format("{} is NaN", name);
    if (std::isinf(value)) return fmt::format("{} is infinite", name);
    if (quantity == 0 && value < 0) return fmt::format("mass is negative ({:g})", value);
    return std::nullopt;
}

baton::Error Source::error(std::string_view cause) const {
    return {baton::Errc::bad_input, "read", name, cause};
}

baton::Error Source::error_on_line(Index line, std::string_view cause) const {
    return error(fmt::format("line {}: {}", line, cause));
}

void Source::check_count(Index bodies, Index bytes_each, Index file_size) const {
    if (bodies == 0) throw error("it holds no bodies");
    if (const Index needed = file_size + bodies * bytes_each; needed > memory)
        throw error(fmt::format("its {} bodies need {} of memory, and {} is available", bodies,
                                baton::format_bytes(double(needed)),
                                baton::format_bytes(double(memory))));
}

} // namespace nbody
