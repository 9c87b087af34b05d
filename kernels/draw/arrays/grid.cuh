// Reduces a field, an image or a volume to what is drawn of it.
#pragma once

#include <baton/kernel/colour_map.hpp>
#include <kernels/draw/arrays/colours.hpp>

namespace baton::detail {

/// The cells that are on screen.
struct CellWindow {
    IVec2 first, size;

    /// Calls `visit(x, y)` for the cells that one element of a launch covers, and counts them.
    template <class Visit> BATON_FN float for_each(Index2 at, Visit visit) const {
        const auto edge = [&](int axis, int element) {
            return Index(first[axis]) + Index(element) * Index(size[axis]) / Index(at.size()[axis]);
        };
        const Index left = edge(0, at.x), right = edge(0, at.x + 1);
        const Index bottom = edge(1, at.y), top = edge(1, at.y + 1);
        for (Index y = bottom; y < top; ++y)
            for (Index x = left; x < right; ++x) visit(x, y);
        return float((right - left) * (top - bottom));
    }
};

/// Gives each element the mean of the cells that it covers. It is marked if any is NaN, so that a
/// single NaN still shows in a field far larger than the screen.
BATON_KERNEL(shade_field, Index2 at, ElementColours field, CellWindow window, Span<Uint32> shades) {
    double sum = 0;
    bool any_nan = false;
    const float count = window.for_each(at, [&](Index x, Index y) {
        const auto value = field.values.scalar_at<double>(x, y);
        any_nan |= value != value;
        sum += field.shade(value);
    });
    shades[at.linear()] = bits_as<Uint32>(any_nan ? field.nan_shade() : float(sum) / count);
}

/// The same for an image. Colours count by their opacity, so that clear pixels leave no fringe.
BATON_KERNEL(shade_image, Index2 at, ElementColours image, CellWindow window, Span<Uint32> pixels) {
    Vec4 sum{};
    bool any_nan = false;
    const float count = window.for_each(at, [&](Index x, Index y) {
        Vec4 colour = image.reader(image.values.at<float, 4>(x, y), image.values.component_count);
        any_nan |= !(colour == colour);
        colour = clamp(colour, 0, 1);
        sum += Vec4{colour.xyz() * colour.w, colour.w};
    });
    pixels[at.linear()] =
        any_nan ? image.nan_colour : pack_rgba({sum.xyz() / sum.w, sum.w / count});
}

/// Writes a cell's coordinates, and then each of its numbers, as lines of text.
BATON_KERNEL(write_readout, Index line, StridedElements grid, IVec2 cell, Legend* text) {
    LabelWriter writer{text->ticks[line]};
    if (line == 0) return writer.coordinates(cell);
    writer.value(grid.at<double, 4>(Index(cell.x), Index(cell.y))[int(line) - 1],
                 grid.components[0].is_integer());
}

/// Scales a volume's values for the ray marcher. NaN becomes the value that is `clear`.
BATON_KERNEL(shade_voxels, Index3 at, StridedElements values, const DVec2* range, float clear,
             Surface3<Unorm16> voxels) {
    const auto value = values.scalar_at<double>(Index(at.x), Index(at.y), Index(at.z));
    voxels.write(at, value == value ? float(inverse_lerp(value, range->x, range->y)) : clear);
}

BATON_KERNEL(colour_voxels, Index3 at, ElementColours colours, ColourMap map,
             Surface3<Rgba16f> voxels) {
    const Uint32 bits = colours[at.linear()];
    const bool mapped = colours.code == ColourCode::shade;
    const Vec3 colour = mapped && bits_as<float>(bits) >= 0
                            ? colour_at(map, bits_as<float>(bits))
                            : Vec4(bits_as<Rgba8>(mapped ? colours.nan_colour : bits)).xyz();
    voxels.write(at, {srgb_to_linear(colour), 1});
}

} // namespace baton::detail
