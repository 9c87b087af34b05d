#include <baton/draw/particles.hpp>

#include <baton/core/error.hpp>

#include <fmt/core.h>

namespace baton::detail {

Cloud checked_cloud(const Device& device, const Particles& particles, std::string_view label) {
    const auto places = unwrap<Span<const Vec4>>(device, particles.places);
    const auto colours = unwrap<Span<const Vec4>>(device, particles.colours);
    const auto live = unwrap<Span<const Uint32>>(device, particles.live);
    const Index count = particles.count.value_or(places.size());
    if (count > places.size())
        throw Error{Errc::out_of_range, "draw", label,
                    fmt::format("the count is {}, and there are {} places", count, places.size())};
    if (colours.size() > 0 && colours.size() < count)
        throw Error{Errc::size_mismatch, "draw", label,
                    fmt::format("{} particles have {} colours", count, colours.size())};
    constexpr Index most = 2'000'000'000;
    if (count > most)
        throw Error{Errc::unsupported, "draw", label,
                    fmt::format("at most {} particles are drawn at once", most)};
    return {places.data(), colours.size() > 0 ? colours.data() : nullptr,
            live.size() > 0 ? live.data() : nullptr, count};
}

} // namespace baton::detail
