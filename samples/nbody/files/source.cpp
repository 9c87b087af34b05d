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

std::optional<std::string> why_invalid(const Body& body) {
    const Quantities values = quantities_of(body);
    for (Index q = 0; q < values.size(); ++q)
        if (auto problem = why_invalid(q, values[q])) return problem;
    return std::nullopt;
}

void check_before_writing(const baton::Path& file, const Bodies& bodies, Index index) {
    if (const auto problem = why_invalid(bodies.all[index]))
        throw baton::Error{baton::Errc::bad_argument, "write", file.string(),
                           fmt::format("body {}: {}", index + 1, *problem)};
}

std::string listed(const std::vector<std::string>& items) {
    std::string text;
    for (Index i = 0; i < items.size(); ++i) {
        if (i > 0) text += i + 1 == items.size() ? " and " : ", ";
        text += items[i];
    }
    return text;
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
