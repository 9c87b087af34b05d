#include <baton/app/volume_input.hpp>

#include <baton/app/sample.hpp>
#include <baton/core/text.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace baton {
namespace {

Extent choose_extent(const Path& path, const std::string& text) {
    if (text.empty()) {
        if (const auto named = extent_in_name(path)) return *named;
        read_start(path, 0); // A missing file is the likelier mistake.
        throw Error{Errc::bad_usage, "read", path.string(),
                    "a raw volume does not hold its size: give --extent, such as 256x256x128"};
    }
    int rank = 0;
    if (const auto extent = parse_extent(text, &rank); extent && rank == 3) return *extent;
    throw Error{Errc::bad_usage, "set", "--extent",
                fmt::format("\"{}\" is not three whole numbers, such as 256x256x128", text)};
}

Vec3 parse_spacing(std::string_view text) {
    Vec3 spacing{};
    std::string_view rest = text;
    for (int axis = 0; axis < 3; ++axis) {
        const Index cross = rest.find_first_of("xX");
        spacing[axis] = parse_number<float>(trim(rest.substr(0, cross))).value_or(0);
        const bool in_range = spacing[axis] >= 1e-9f && spacing[axis] <= 1e9f;
        if (!in_range || (cross == std::string_view::npos) != (axis == 2))
            throw Error{
                Errc::bad_usage, "set", "--spacing",
                fmt::format("\"{}\" is not three numbers from 1e-9 to 1e9, such as 1x1x2.5", text)};
        rest.remove_prefix(cross + 1);
    }
    return spacing;
}

} // namespace

Vec3 VolumeInput::half_size() const {
    const Vec3 size =
        spacing * Vec3{float(extent.width), float(extent.height), float(extent.depth)};
    return size / std::max({size.x, size.y, size.z});
}

std::optional<VolumeInput> volume_input(Setup& setup) {
    const auto of_file = [](const char* help) {
        return ParameterOptions{
            .help = help, .restarts = true, .shown = false, .follows_input = true};
    };
    std::vector<std::string> types = voxel_types();
    types.insert(types.begin(), "auto");
    const Path path = setup.input_file("input", "A raw volume: bare numbers, with x fastest");
    const std::string& extent =
        setup.text("extent", "", of_file("Its voxels, as WxHxD, unless the file's name has them"));
    const std::string& type =
        setup.choice("type", "auto", types,
                     of_file("Its numbers; auto is what the file's name says, or else uint8"));
    const bool big_endian = setup.toggle("big-endian", false, of_file("Its high bytes come first"));
    const std::string& spacing =
        setup.text("spacing", "1x1x1", of_file("The distances between its voxels"));

    if (path.empty()) {
        for (const std::string name : {"extent", "type", "big-endian", "spacing"})
            if (setup.is_given(name))
                throw Error{Errc::bad_usage, "use", "--" + name,
                            "it describes the file of --input, and there is none"};
        return std::nullopt;
    }
    const Vec3 distances = parse_spacing(spacing);
    const RawLayout layout{choose_extent(path, extent),
                           type == "auto" ? voxel_type_in_name(path).value_or("uint8") : type,
                           big_endian};
    VolumeInput volume{read_raw_volume(path, layout), distances, path};
    if (volume.not_finite > 0)
        setup.notify(fmt::format("{} of the voxels are not finite, and are taken as empty",
                                 volume.not_finite));
    return volume;
}

} // namespace baton
