// Niantic's .spz: an array of bytes for each attribute, packed with gzip or, from version 4, zstd.
#include <baton/io/detail/splats/formats.hpp>

#include <baton/io/detail/splats/codecs.hpp>
#include <baton/io/detail/unzipped.hpp>
#include <baton/kernel/pixel.hpp>

#include <fmt/core.h>

#include <array>
#include <bit>
#include <cmath>
#include <numbers>
#include <numeric>

namespace baton::detail {
namespace {

struct SpzHeader {
    Index version, count;
    int degree, fraction_bits;
    bool antialiased, has_extensions;
    Index streams, table; ///< From version 4: how many, and where their sizes are.

    /// Bytes of a splat's position, opacity, colour, scale, rotation and higher harmonics.
    std::array<Index, 6> strides() const {
        return {version == 1 ? 6U : 9U,
                1,
                3,
                3,
                version < 3 ? 3U : 4U,
                3 * (Index(harmonic_terms(degree)) - 1)};
    }
    Index unpacked_bytes() const {
        const auto each = strides();
        return count * std::reduce(each.begin(), each.end());
    }
};

SpzHeader read_spz_header(const SplatInput& input, Unzipped& file) {
    std::string bytes = file.read(0, 20);
    if (bytes.size() >= 4 && !bytes.starts_with("NGSP"))
        throw input.error("it is gzipped, but not a .spz; unpack it first");
    if (bytes.size() < 16) throw input.error("it is cut short within its header");
    bytes.resize(20);
    const auto field = [&](Index offset, int size) { return little_endian(&bytes[offset], size); };
    const SpzHeader header{.version = field(4, 4),
                           .count = field(8, 4),
                           .degree = int(field(12, 1)),
                           .fraction_bits = int(field(13, 1)),
                           .antialiased = (field(14, 1) & 1) != 0,
                           .has_extensions = field(14, 1) > 1,
                           .streams = field(15, 1),
                           .table = field(16, 4)};
    if (header.version < 1 || header.version > 4)
        throw input.error(
            fmt::format("it is .spz version {}, and Baton reads 1 to 4", header.version));
    if (header.degree > 4)
        throw input.error(
            fmt::format("its harmonics have degree {}, and a .spz has at most 4", header.degree));
    if (header.version > 1 && header.fraction_bits > 24)
        throw input.error(
            fmt::format("its positions have {} bits of fraction, out of 24", header.fraction_bits));
    return header;
}

Error spz_cut_short(const SplatInput& input, const SpzHeader& header) {
    return input.error(fmt::format("it is cut short: its header declares {} splats", header.count));
}

std::string unpack_gzipped_spz(const SplatInput& input, const SpzHeader& header, Unzipped& file) {
    const Index size = header.unpacked_bytes();
    if (size > file.most_bytes()) throw spz_cut_short(input, header);
    input.check_memory(header.count, header.degree, size);
    std::string bytes = file.read(16, size);
    if (bytes.size() < size) throw spz_cut_short(input, header);
    if (file.has_more && !header.has_extensions)
        throw input.error("it holds more data than its header declares");
    return bytes;
}

std::string unpack_spz_streams(const SplatInput& input, const SpzHeader& header, Unzipped& file) {
    const auto strides = header.strides();
    const Index needed = header.count == 0 ? 0 : strides.size() - (header.degree == 0);
    if (header.streams < needed)
        throw input.error(
            fmt::format("it has {} streams, and its splats need {}", header.streams, needed));
    const Index file_bytes = file_size(input.path), first = header.table + 16 * header.streams;
    if (file.most_bytes() > file_bytes)
        throw input.error("it is gzipped, as version 4 is not; unpack it first");
    if (first > file_bytes) throw spz_cut_short(input, header);
    const std::string table = file.read(header.table, 16 * needed);
    if (table.size() < 16 * needed) throw spz_cut_short(input, header);
    const auto packed_size = [&](Index i) { return little_endian(&table[16 * i], 8); };

    Index end = first;
    for (Index i = 0; i < needed; end += packed_size(i++)) {
        if (packed_size(i) > file_bytes - end) throw spz_cut_short(input, header);
        if (const Index size = little_endian(&table[16 * i + 8], 8);
            size != header.count * strides[i])
            throw input.error(fmt::format("its stream {} has {} bytes, and {} splats need {}", i,
                                          size, header.count, header.count * strides[i]));
    }
    input.check_swelling(end - first, header.unpacked_bytes());
    input.check_memory(header.count, header.degree, header.unpacked_bytes());

    std::string bytes;
    bytes.reserve(header.unpacked_bytes());
    for (Index i = 0, at = first; i < needed; at += packed_size(i++)) {
        input.report(0, header.count);
        const Index size = header.count * strides[i];
        bytes.resize(bytes.size() + size);
        unpack_zstd(file.read(at, packed_size(i)), std::span{bytes}.last(size), input.path);
    }
    return bytes;
}

Vec3 spz_position(const SpzHeader& header, const char* bytes) {
    return per_component<float, 3>([&](int axis) {
        if (header.version == 1)
            return float(std::bit_cast<Half>(Uint16(little_endian(bytes + 2 * axis, 2))));
        const Int32 fixed = Int32(little_endian(bytes + 3 * axis, 3) << 8) >> 8; // With its sign.
        return float(fixed) / float(1 << header.fraction_bits);
    });
}

/// As x, y, z and w.
Vec4 spz_rotation(const SpzHeader& header, const char* bytes) {
    if (header.version < 3) return from_smallest_three(three_bytes(bytes) / 127.5f - 1, 3);
    const Index word = little_endian(bytes, 4);
    const Vec3 others = per_component<float, 3>([&](int i) {
        const Index bits = word >> (20 - 10 * i);
        return float(bits & 511) / (bits & 512 ? -511.0f : 511.0f);
    });
    return from_smallest_three(others / std::numbers::sqrt2_v<float>, int(word >> 30));
}

} // namespace

SplatScene read_spz(const SplatInput& input) {
    Unzipped file{input.path};
    const SpzHeader header = read_spz_header(input, file);
    const std::string bytes = header.version < 4 ? unpack_gzipped_spz(input, header, file)
                                                 : unpack_spz_streams(input, header, file);
    if (header.has_extensions) input.notify("has extensions, which are left out");
    SplatScene scene = input.allocate(header.count, header.degree);
    scene.antialiased = header.antialiased;

    // Half a turn about x gives a PLY's axes. It negates the terms that are odd in y and z
    // together.
    constexpr Vec3 turn{1, -1, -1};
    constexpr std::array<float, 16> signs{1, -1, -1, 1, -1, 1, 1, -1, 1, -1, 1, -1, -1, 1, -1, 1};
    const auto strides = header.strides();
    std::array<Index, 6> before{};
    std::exclusive_scan(strides.begin(), strides.end(), before.begin(), Index{0});
    const Index terms = terms_kept(header.degree);
    input.for_each(header.count, [&](Index i) {
        const auto attribute = [&](Index k) {
            return &bytes[before[k] * header.count + i * strides[k]];
        };
        scene.positions[i] = spz_position(header, attribute(0)) * turn;
        scene.opacities[i] = float(Uint8(*attribute(1))) / 255;
        scene.harmonics[i * terms] = (three_bytes(attribute(2)) / 255 - 0.5f) / 0.15f;
        scene.scales[i] = exp(three_bytes(attribute(3)) / 16 - 10);
        const auto [x, y, z, w] = spz_rotation(header, attribute(4));
        scene.rotations[i] = {w, x, -y, -z};
        for (Index term = 1; term < terms; ++term)
            scene.harmonics[i * terms + term] =
                (three_bytes(attribute(5) + 3 * (term - 1)) / 128 - 1) * signs[term];
    });
    return scene;
}

} // namespace baton::detail
