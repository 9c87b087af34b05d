// What the particle renderers take.
#pragma once

#include <baton/compute/argument.hpp>
#include <baton/draw/lighting.hpp>

#include <optional>

namespace baton {

/// Particles in a device's memory. Each member takes a `Buffer` or a plain span. It owns nothing.
struct Particles {
    detail::Argument<Span<const Vec4>> places; ///< Centres, and radii in w.
    /// Linear colours, and opacities in w. Left empty, the style gives the colour.
    detail::Argument<Span<const Vec4>> colours = Span<const Vec4>{};
    /// A count that kernels keep on the device: only that many particles, from the first, are
    /// drawn. The host never reads it.
    detail::Argument<Span<const Uint32>> live = Span<const Uint32>{};
    /// The same limit, where the host knows it.
    std::optional<Index> count{};
};

namespace detail {

/// `Particles` as kernels see them. Throws `wrong_device`, `out_of_range` or `size_mismatch`.
Cloud checked_cloud(const Device& device, const Particles& particles, std::string_view label);

} // namespace detail
} // namespace baton
