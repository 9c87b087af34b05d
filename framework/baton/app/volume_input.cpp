#include <baton/app/volume_input.hpp>

#include <baton/app/sample.hpp>
#include <baton/core/text.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace baton {
namespace {

Extent choose_extent(const Path& path, const std::string& text) {
    if (text.empty()) {
        if (const auto named = extent_in_name(path)) return *named;
        read_start(path, 0); // A missing file is the likelier mistake.
        throw Error{Errc::bad_usage, "read", path.string(),
                    "a raw volume does not hold its size: give --extent, such as 256x256x128. For "
                    "NIfTI or NRRD, name the file that has the header, and no pipe"};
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

std::array<double, 2> parse_range(std::string_view text) {
    const Index colon = std::min(text.find(':'), text.size());
    const auto number = [](std::string_view part) {
        return parse_number<double>(trim(part)).value_or(NAN);
    };
    const double low = number(text.substr(0, colon)),
                 high = number(text.substr(std::min(colon + 1, text.size())));
    if (std::isfinite(low) && std::isfinite(high) && low < high) return {low, high};
    throw Error{Errc::bad_usage, "set", "--range",
                fmt::format("\"{}\" is not two numbers that rise, such as -1000:400.5", text)};
}

/// A raw file may start with any bytes, so a size that fits counts for more than they do.
bool fits_as_raw(const Path& path, const std::string& extent, const std::string& type) {
    const std::optional<Extent> stated =
        extent.empty() ? extent_in_name(path) : parse_extent(extent);
    std::error_code unknown;
    return stated && file_size(path, unknown) == stated->count() * detail::voxel_bytes(type);
}

ParameterOptions of_file(const char* help) {
    return {.help = help, .restarts = true, .shown = false, .follows_input = true};
}

/// Without `flags`, a sample has no range to set, and so gets all of it.
std::optional<VolumeInput> read_input(Setup& setup, const VolumeFlags* flags) {
    std::vector<std::string> types = voxel_types();
    types.insert(types.begin(), "auto");
    const Path path = setup.input_file("input", "A volume: NIfTI, NRRD, or raw with x fastest");
    const std::string& extent =
        setup.text("extent", "", of_file("A raw one's voxels, as WxHxD, unless its name has them"));
    std::string type =
        setup.choice("type", "auto", types,
                     of_file("Its numbers; auto is what the file's name says, or else uint8"));
    const bool big_endian = setup.toggle("big-endian", false, of_file("Its high bytes come first"));
    const std::string& spacing =
        setup.text("spacing", "1x1x1", of_file("The distances between its voxels"));
    Words declared{"extent", "type", "big-endian", "spacing"};
    VolumeOptions options{.notify = [&](std::string_view text) { setup.notify(text); }};
    if (flags) {
        const std::string& range = setup.text(
            declared.emplace_back("range"), "",
            of_file("LOW:HIGH, the values that become 0 and 1; by default all but a few outliers"));
        if (!range.empty()) options.range = parse_range(range);
        options.inverted = flags->has_invert &&
                           setup.toggle(declared.emplace_back("invert"), false,
                                        of_file("Low values are solid, as in a signed distance"));
    }
    if (path.empty()) {
        for (const std::string& name : declared)
            if (setup.is_given(name))
                throw Error{Errc::bad_usage, "use", "--" + name,
                            "it describes the file of --input, and there is none"};
        return std::nullopt;
    }

    if (setup.is_given("spacing")) options.spacing = DVec3(parse_spacing(spacing));
    if (type == "auto") type = voxel_type_in_name(path).value_or("uint8");
    const bool is_raw = fits_as_raw(path, extent, type) || !has_volume_header(path);
    options.ignores_outliers =
        flags && !(is_raw && (setup.is_on_command_line(flags->scaled_parameter) ||
                              setup.is_in_settings(flags->scaled_parameter)));
    if (!is_raw) setup.set_aside({"extent", "type", "big-endian"}, "the file has a header");
    Volume read = is_raw
                      ? read_volume(path, {choose_extent(path, extent), type, big_endian}, options)
                      : read_volume(path, options);
    if (read.not_finite > 0)
        setup.notify(fmt::format("{} of the voxels are not finite, and are taken as empty",
                                 read.not_finite));
    if (const auto all = read.with_outliers) {
        // So that saved settings give the same picture.
        setup.edit("range", fmt::format("{}:{}", read.low, read.high));
        setup.notify(fmt::format("a few voxels are far from the rest, so the range is {:g}:{:g}; "
                                 "--range {:g}:{:g} includes them",
                                 read.low, read.high, (*all)[0], (*all)[1]));
    }
    if (!read.data_file.empty()) setup.other_inputs.push_back(read.data_file);
    const VolumePlace place = read.place;
    const Vec3 distances =
        per_component<float, 3>([&](int i) { return float(length(place.steps[i])); });
    return VolumeInput{std::move(read), distances, path, place, options.inverted};
}

} // namespace

Vec3 VolumeInput::half_size() const {
    const Vec3 size =
        spacing * Vec3{float(extent.width), float(extent.height), float(extent.depth)};
    return size / std::max({size.x, size.y, size.z});
}

std::optional<VolumeInput> volume_input(Setup& setup) {
    return read_input(setup, nullptr);
}

std::optional<VolumeInput> volume_input(Setup& setup, const VolumeFlags& flags) {
    return read_input(setup, &flags);
}

} // namespace baton
