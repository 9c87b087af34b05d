// A trainer's cameras.json.
#include <baton/io/splats.hpp>

#include <baton/io/detail/splats/json_field.hpp>
#include <baton/io/file_kind.hpp>
#include <baton/kernel/maths.hpp>

#include <fmt/core.h>

namespace baton {
namespace {

Mat3 splat_camera_rotation(const detail::JsonField& field) {
    const auto row = [&](Index i) { return field.item(i, 3).vector(); };
    const Vec3 x = row(0), y = row(1), z = row(2);
    // Loose enough for numbers that were typed to two places.
    const auto is_near = [](Vec3 a, Vec3 b) { return length(a - b) < 0.03f; };
    if (!is_near({length(x), length(y), dot(x, y)}, {1, 1, 0}) || !is_near(cross(x, y), z))
        throw field.error("must be a rotation, with no scale, shear or mirroring");
    return transpose(Mat3{x, y, z});
}

SplatCamera splat_camera(const detail::JsonField& entry, Index place) {
    const auto side = [&](const char* key) {
        return int(entry.member(key).whole_number(1, detail::longest_side));
    };
    const auto focal = [&](const char* key) {
        const detail::JsonField field = entry.member(key);
        if (field.number() <= 0) throw field.error("must be above 0");
        return field.number();
    };
    const auto name = [&] {
        for (const char* key : {"img_name", "id"}) {
            if (!entry.has(key)) continue;
            const detail::JsonField field = entry.member(key);
            if (field.value().is_number()) return field.value().dump();
            if (!field.text().empty()) return field.text();
        }
        return std::to_string(place);
    };
    SplatCamera camera{.name = name(),
                       .size = {side("width"), side("height")},
                       .position = entry.member("position").vector(),
                       .rotation = splat_camera_rotation(entry.member("rotation")),
                       .focal = {focal("fx"), focal("fy")}};
    if (const auto [width, height] = camera.size;
        Index(width) * Index(height) > detail::most_pixels)
        throw entry.error(fmt::format("is {}x{}, past the limit of {} megapixels", width, height,
                                      detail::most_pixels / 1'000'000));
    return camera;
}

} // namespace

std::vector<SplatCamera> read_splat_cameras(const Path& path) {
    const nlohmann::json json = detail::parse_json(read_file(path, 64 << 20), path);
    if (!json.is_array() || json.empty())
        throw Error{Errc::bad_input, "read", path.string(),
                    "it must be an array of one or more cameras, as a trainer's cameras.json is"};
    const detail::JsonField entries{json, path, "cameras"};
    std::vector<SplatCamera> cameras;
    while (cameras.size() < json.size())
        cameras.push_back(splat_camera(entries.item(cameras.size(), json.size()), cameras.size()));
    return cameras;
}

} // namespace baton
