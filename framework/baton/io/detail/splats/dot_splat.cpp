// .splat files: rows of 32 bytes, and no header.
#include <baton/io/detail/splats/formats.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <fstream>

namespace baton::detail {
namespace {

struct DotSplatRow {
    Vec3 position, scale;
    Vec<Uint8, 4> colour, quaternion;

    Vec4 rotation() const { return Vec4{quaternion} / 128 - 1; }

    bool is_plausible() const {
        return std::abs(length(rotation()) - 1) < 0.03f && length(position) < 1e8f &&
               length(scale) < 1e5f && std::min({scale.x, scale.y, scale.z}) >= 0;
    }
};
static_assert(sizeof(DotSplatRow) == 32);

} // namespace

bool looks_like_dot_splat(std::string_view start) {
    const Index rows = start.size() / sizeof(DotSplatRow);
    Index plausible = 0;
    for (Index i = 0; i < rows; ++i) {
        DotSplatRow row{};
        std::memcpy(&row, &start[i * sizeof row], sizeof row);
        plausible += row.is_plausible();
    }
    // Real scenes have the odd broken splat. Text has no bytes past 127 to be positive components.
    return plausible > rows * 3 / 4 &&
           std::ranges::any_of(start, [](Uint8 byte) { return byte > 127; });
}

SplatScene read_dot_splat(const SplatInput& input) {
    const Index size = file_size(input.path), count = size / sizeof(DotSplatRow);
    if (size % sizeof(DotSplatRow) != 0)
        throw input.error(fmt::format(
            "it is cut short, or not a .splat: its {} bytes are not whole rows of 32", size));
    SplatScene scene = input.allocate(count, 0);
    std::ifstream file{input.path, std::ios::binary};
    input.for_each(count, [&](Index i) {
        DotSplatRow row{};
        if (!file.read(reinterpret_cast<char*>(&row), sizeof row))
            throw input.error("it shrank or failed while it was being read");
        const Vec4 colour = Vec4{row.colour} / 255;
        scene.positions[i] = row.position;
        scene.rotations[i] = row.rotation();
        scene.scales[i] = row.scale;
        scene.opacities[i] = colour.w;
        scene.harmonics[i] = dc_of_colour(colour.xyz());
    });
    return scene;
}

} // namespace baton::detail
