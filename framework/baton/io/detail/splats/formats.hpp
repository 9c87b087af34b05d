// One reader for each format of splats, and what they share.
#pragma once

#include <baton/core/error.hpp>
#include <baton/draw/internal/harmonics.hpp>
#include <baton/io/splats.hpp>
#include <baton/kernel/maths.hpp>

#include <optional>

namespace baton::detail {

/// The file that is being read, and those who are told of it.
struct SplatInput {
    const Path& path;
    const SplatReadOptions& options;

    Error error(std::string_view cause) const;
    /// `text` follows the file's name.
    void notify(std::string_view text) const;
    void report(Index done, Index total) const;
    /// Throws unless the scene fits in memory beside `working_bytes`.
    void check_memory(Index count, int degree, Index working_bytes) const;
    /// Throws if the bytes would swell as those of no real scene do.
    void check_swelling(Index packed_bytes, Index unpacked_bytes) const;
    /// A scene of zeros, of degree 3 at most.
    SplatScene allocate(Index count, int degree) const;

    /// Calls `step` with each index, and reports the progress.
    template <class Step> void for_each(Index count, const Step& step) const {
        for (Index i = 0; i < count; ++i) {
            if (i % 16384 == 0) report(i, count);
            step(i);
        }
        report(count, count);
    }
};

/// `start` is the file's first bytes, with all of the header.
SplatScene read_splat_ply(const SplatInput& input, std::string_view start);
bool looks_like_dot_splat(std::string_view start);
SplatScene read_dot_splat(const SplatInput& input);
SplatScene read_spz(const SplatInput& input);
/// The input is its meta.json.
SplatScene read_loose_sog(const SplatInput& input);
SplatScene read_zipped_sog(const SplatInput& input);

inline constexpr int highest_splat_degree = 3;

/// How many terms a scene has for each splat, if its file has this degree.
constexpr Index terms_kept(int degree) {
    return Index(harmonic_terms(degree < highest_splat_degree ? degree : highest_splat_degree));
}

/// The degree that has `count` terms after the first, if any has.
std::optional<int> degree_with_higher_terms(Index count);

/// The first harmonic that gives this colour.
inline Vec3 dc_of_colour(Vec3 colour) {
    return (colour - 0.5f) / 0.2820947918f;
}

/// The unit quaternion whose component `largest` is positive, and whose others are these.
Vec4 from_smallest_three(Vec3 others, int largest);

/// The first `size` bytes as an unsigned number.
inline Index little_endian(const char* bytes, int size) {
    Index value = 0;
    for (int i = 0; i < size; ++i) value |= Index{Uint8(bytes[i])} << 8 * i;
    return value;
}

/// Three bytes, each from 0 to 255.
inline Vec3 three_bytes(const char* bytes) {
    return {float(Uint8(bytes[0])), float(Uint8(bytes[1])), float(Uint8(bytes[2]))};
}

} // namespace baton::detail
