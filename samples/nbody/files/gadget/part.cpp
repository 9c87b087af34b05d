#include <nbody/files/gadget/part.hpp>

#include <fmt/core.h>

#include <cmath>

namespace nbody {

Index header_count(const Source& source, std::string_view name, double value) {
    constexpr double most = 0x1p44; // Beyond any simulation, yet safe to add and multiply.
    if (value >= 0 && value <= most && value == std::floor(value)) return Index(value);
    throw source.error(fmt::format("the header's {} holds {}, which is no count", name, value));
}

double attribute_of(const Bodies& bodies, const std::string& name) {
    const auto found = bodies.gadget_attributes.find(name);
    return found == bodies.gadget_attributes.end() ? 0 : found->second;
}

bool is_comoving(const Bodies& bodies) {
    return attribute_of(bodies, "ComovingIntegrationOn") != 0;
}

} // namespace nbody
