#include <baton/io/detail/splats/formats.hpp>

#include <baton/core/system.hpp>
#include <baton/core/text.hpp>
#include <baton/io/detail/unzipped.hpp>

#include <fmt/core.h>

#include <cmath>

namespace baton::detail {

Error SplatInput::error(std::string_view cause) const {
    return {Errc::bad_input, "read", path.string(), cause};
}

void SplatInput::notify(std::string_view text) const {
    if (options.notify) options.notify(fmt::format("\"{}\" {}", path.string(), text));
}

void SplatInput::report(Index done, Index total) const {
    if (options.progress) options.progress(done, total);
}

void SplatInput::check_memory(Index count, int degree, Index working_bytes) const {
    const Index vectors = 2 + terms_kept(degree),
                needed =
                    count * (vectors * sizeof(Vec3) + sizeof(Vec4) + sizeof(float)) + working_bytes;
    if (!fits_in_host_memory(needed))
        throw error(fmt::format("its {} splats need {} of memory, and {} is free", count,
                                format_bytes(double(needed)),
                                format_bytes(double(available_host_memory()))));
}

void SplatInput::check_swelling(Index packed_bytes, Index unpacked_bytes) const {
    constexpr Index harmless_bytes = 16 << 20;
    if (unpacked_bytes > std::max(harmless_bytes, packed_bytes * best_gzip_ratio))
        throw error(fmt::format("it claims that {} unpack to {}, which no real scene does",
                                format_bytes(double(packed_bytes)),
                                format_bytes(double(unpacked_bytes))));
}

SplatScene SplatInput::allocate(Index count, int degree) const {
    check_memory(count, degree, 0);
    const int kept = std::min(degree, highest_splat_degree);
    if (kept < degree)
        notify(
            fmt::format("has harmonics of degree {}; those above {} are left out", degree, kept));
    return {.positions = std::vector<Vec3>(count),
            .rotations = std::vector<Vec4>(count),
            .scales = std::vector<Vec3>(count),
            .opacities = std::vector<float>(count),
            .harmonics = std::vector<Vec3>(count * terms_kept(degree)),
            .degree = kept};
}

std::optional<int> degree_with_higher_terms(Index count) {
    const int degree = int(std::sqrt(double(count + 1))) - 1;
    return Index(harmonic_terms(degree)) == count + 1 ? std::optional{degree} : std::nullopt;
}

Vec4 from_smallest_three(Vec3 others, int largest) {
    return per_component<float, 4>([&](int i) {
        return i == largest ? std::sqrt(std::max(0.0f, 1 - dot(others, others)))
                            : others[i - (i > largest)];
    });
}

} // namespace baton::detail
