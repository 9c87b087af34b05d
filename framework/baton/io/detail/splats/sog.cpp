// PlayCanvas's SOG 2: a meta.json, and images that have a pixel for each splat.
#include <baton/io/detail/splats/formats.hpp>

#include <baton/io/detail/splats/codecs.hpp>
#include <baton/io/detail/splats/json_field.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace baton::detail {
namespace {

constexpr Index longest_webp_side = 16384, sog_palette_columns = 64, most_sog_labels = 65536;

struct SogImage {
    Path path;
    std::string bytes; ///< The file's, and after `decode` the pixels'.
    Extent extent{0, 0};

    void decode() { bytes = decode_lossless_webp(bytes, path); }
    const char* pixel(Index i) const { return &bytes[4 * i]; }
    Error error(std::string_view cause) const {
        return {Errc::bad_input, "read", path.string(), cause};
    }
};

struct SogFolder {
    Path path;
    FolderReader read;

    /// One of the `files` images of `section`. It must have room for `pixels`, and not far more.
    SogImage open(const JsonField& section, Index index, Index files, Index pixels) const {
        const JsonField field = section.member("files").item(index, files);
        const std::string name = field.text();
        const Path relative{name};
        if (name.empty() || relative.is_absolute() || std::ranges::count(relative, "..") > 0 ||
            name.find('\0') != name.npos)
            throw field.error("must name a file within the scene's folder");
        const Index most_pixels = 4 * pixels + (1 << 20);
        SogImage image{path / name, read(name, 5 * most_pixels)};
        image.extent = lossless_webp_extent(image.bytes, image.path);
        if (image.extent.count() < pixels || image.extent.count() > most_pixels)
            throw image.error(fmt::format("it is {}x{}, and meta.json calls for {} to {} pixels",
                                          image.extent.width, image.extent.height, pixels,
                                          most_pixels));
        return image;
    }
};

class SogCodebook {
public:
    explicit SogCodebook(const JsonField& section) {
        const JsonField book = section.member("codebook");
        for (Index i = 0; i < values_.size(); ++i) {
            const JsonField entry = book.item(i, values_.size());
            // JavaScript writes null for a number that is not finite.
            values_[i] = entry.value().is_null() ? NAN : entry.number();
        }
    }

    Vec3 operator()(const char* pixel) const {
        return per_component<float, 3>([&](int i) { return values_[Uint8(pixel[i])]; });
    }

private:
    std::array<float, 256> values_{};
};

/// The higher harmonics: each splat's label picks one of a palette's entries.
struct SogHarmonics {
    SogHarmonics(const SogFolder& folder, const JsonField& section, Index count)
        : palette{folder.open(section, 0, 2, 1)}, labels{folder.open(section, 1, 2, count)},
          codebook{section} {
        const auto [width, height, depth] = palette.extent;
        degree = degree_with_higher_terms(width / sog_palette_columns).value_or(0);
        if (degree == 0 || width % sog_palette_columns != 0 ||
            (section.has("bands") && section.member("bands").whole_number(1, 15) != Index(degree)))
            throw palette.error(fmt::format(
                "it is {} pixels wide, which does not fit the degree of its harmonics", width));
        entries = std::min(height * sog_palette_columns, most_sog_labels);
        if (section.has("count")) entries = section.member("count").whole_number(1, entries);
    }

    void unpack(Index splat, std::span<Vec3> terms) const {
        const Index label = little_endian(labels.pixel(splat), 2);
        if (label >= entries)
            throw labels.error(
                fmt::format("splat {} has the label {}, and the palette has {} entries", splat,
                            label, entries));
        const Index first = label * (Index(harmonic_terms(degree)) - 1);
        for (Index i = 0; i < terms.size(); ++i) terms[i] = codebook(palette.pixel(first + i));
    }

    SogImage palette, labels;
    SogCodebook codebook;
    int degree = 0;
    Index entries = 0;
};

Vec4 sog_rotation(const SogImage& image, Index splat) {
    const int alpha = Uint8(image.pixel(splat)[3]);
    if (alpha < 252)
        throw image.error(
            fmt::format("splat {} has the alpha {}, and a rotation has 252 to 255", splat, alpha));
    return from_smallest_three(
        (three_bytes(image.pixel(splat)) / 127.5f - 1) / std::numbers::sqrt2_v<float>, alpha - 252);
}

SplatScene read_sog(const SplatInput& input, const SogFolder& folder, const std::string& name) {
    const Path meta_path = folder.path / name;
    const nlohmann::json json = parse_json(folder.read(name, 4 << 20), meta_path);
    const JsonField meta{json, meta_path};
    if (!meta.has("version") && !meta.has("means"))
        throw meta.error("is not the meta.json of a SOG");
    if (const Index version =
            meta.has("version") ? meta.member("version").whole_number(0, 1000) : 1;
        version != 2)
        throw meta.error(fmt::format("is SOG version {}, and Baton reads 2", version));
    const Index count = meta.member("count").whole_number(0, longest_webp_side * longest_webp_side);
    const JsonField means = meta.member("means"), scales = meta.member("scales"),
                    dc = meta.member("sh0");
    const DVec3 least{means.member("mins").vector()}, most{means.member("maxs").vector()};
    const SogCodebook log_scale_of{scales}, dc_of{dc};

    SogImage low = folder.open(means, 0, 2, count), high = folder.open(means, 1, 2, count),
             rotations = folder.open(meta.member("quats"), 0, 1, count),
             sizes = folder.open(scales, 0, 1, count), colours = folder.open(dc, 0, 1, count);
    std::vector images{&low, &high, &rotations, &sizes, &colours};
    std::optional<SogHarmonics> higher;
    if (meta.has("shN")) {
        higher.emplace(folder, meta.member("shN"), count);
        images.insert(images.end(), {&higher->palette, &higher->labels});
    }
    const int degree = higher ? higher->degree : 0;
    Index packed_bytes = 0, pixel_bytes = 0;
    for (const SogImage* image : images) {
        packed_bytes += image->bytes.size();
        pixel_bytes += 4 * image->extent.count();
    }
    input.check_swelling(packed_bytes, pixel_bytes);
    input.check_memory(count, degree, pixel_bytes);
    for (SogImage* image : images) {
        input.report(0, count);
        image->decode();
    }

    SplatScene scene = input.allocate(count, degree);
    scene.antialiased = meta.has("antialias") && json["antialias"] == true;
    const Index terms = terms_kept(degree);
    input.for_each(count, [&](Index i) {
        const DVec3 share =
            DVec3{three_bytes(high.pixel(i)) * 256 + three_bytes(low.pixel(i))} / 65535;
        const DVec3 logs = least + (most - least) * share;
        scene.positions[i] = per_component<float, 3>([&](int axis) {
            return float(std::copysign(std::expm1(std::abs(logs[axis])), logs[axis]));
        });
        scene.rotations[i] = sog_rotation(rotations, i);
        scene.scales[i] = exp(log_scale_of(sizes.pixel(i)));
        scene.opacities[i] = float(Uint8(colours.pixel(i)[3])) / 255;
        scene.harmonics[i * terms] = dc_of(colours.pixel(i));
        if (higher) higher->unpack(i, std::span{scene.harmonics}.subspan(i * terms + 1, terms - 1));
    });
    return scene;
}

} // namespace

SplatScene read_loose_sog(const SplatInput& input) {
    const Path folder = input.path.parent_path();
    const auto read = [&](const std::string& name, Index most_bytes) {
        if (std::error_code unknown;
            is_other(folder / name, unknown)) // A pipe could block for ever.
            throw Error{Errc::bad_input, "read", (folder / name).string(),
                        "it is not a plain file"};
        return read_file(folder / name, most_bytes);
    };
    return read_sog(input, {folder, read}, input.path.filename().string());
}

SplatScene read_zipped_sog(const SplatInput& input) {
    return read_sog(input, {input.path, open_zipped_folder(input.path, "meta.json")}, "meta.json");
}

} // namespace baton::detail
