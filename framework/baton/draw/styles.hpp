// How the draws of device data look. Colours are sRGB, as they will be seen, unless said otherwise.
#pragma once

#include <baton/draw/strided_view.hpp>
#include <baton/kernel/colour_map.hpp>

namespace baton {

struct ValueRange {
    double low, high;
};

/// How scalars become colours, and the legend that says so.
struct ColourScale {
    ColourMap map = ColourMap::viridis;
    /// Left empty: from the least to the greatest finite value, found on the device at each draw.
    std::optional<ValueRange> range{};
    std::string_view title{}, unit{};
    Vec3 nan_colour{1, 0.1f, 0.85f};
    bool legend = true;
    /// How many other legends lie to its right. A frame or a viewer counts them itself.
    int legends_before = 0;
};

/// One colour, as `{1, 0.5f, 0}`; an array of RGB or RGBA colours; or an array of scalars, with a
/// scale: `{speeds, {.map = ColourMap::turbo, .title = "Speed", .unit = "m/s"}}`. Floats in a
/// colour run from 0 to 1, and integers from 0 to 255, or to 65535 if they have 16 bits.
struct Colouring {
    std::optional<Vec4> colour;
    std::optional<StridedView> values;
    ColourScale scale;

    /// The draw's own default.
    Colouring() = default;
    Colouring(float red, float green, float blue, float opacity = 1)
        : colour(Vec4{red, green, blue, opacity}) {}
    Colouring(Vec3 rgb) : colour(Vec4{rgb, 1}) {}
    Colouring(Vec4 rgba) : colour(rgba) {}
    Colouring(const StridedView& array, const ColourScale& mapping = {})
        : values(array), scale(mapping) {}
    template <detail::SizedViewable Data> Colouring(const Data& buffer) : values(buffer) {}

    bool has_legend() const { return values && values->components() == 1 && scale.legend; }
};

/// A `StridedView`, or none.
struct OptionalView : std::optional<StridedView> {
    OptionalView() = default;
    template <class Data>
        requires std::convertible_to<const Data&, StridedView>
    OptionalView(const Data& data) : optional(data) {}
};

struct PointStyle {
    std::string_view label = "draw points";
    float size = 0.009f; ///< The diameter, in the scene's units. Never less than a pixel is drawn.
    /// Linear light, which may exceed 1 and glow. Without it or `colours`, colour follows height.
    std::optional<Vec3> colour{};
    Colouring colours{};
    bool in_pixels = false; ///< `size` is in pixels.
    /// Whether kernels place the pixels, and not GL. Left empty: the faster, as measured.
    std::optional<bool> in_kernels{};
};

struct LineStyle {
    std::string_view label = "draw lines";
    float width = 1.5f;  ///< In pixels.
    Colouring colours{}; ///< For each vertex, or else each line. They may be translucent.
    /// Each row of the positions is one polyline. Otherwise each pair of them is a line.
    bool joined = false;
    OptionalView edges{}; ///< Pairs of indices, in place of either.
};

struct ArrowStyle {
    std::string_view label = "draw arrows";
    float width = 1.5f; ///< Of the shaft, in pixels.
    float scale = 1;    ///< Multiplies the vectors.
    Colouring colours{};
};

struct MeshStyle {
    std::string_view label = "draw mesh";
    Colouring colours{};    ///< For each vertex, or else each triangle.
    OptionalView normals{}; ///< For each vertex. Left empty, they come from the triangles.
    bool flat = false;      ///< Lights each triangle by its own normal.
    bool wireframe = false; ///< Draws the edges too.
    bool solid = true;      ///< False draws the edges alone, in the mesh's colours.
    Vec4 wire_colour{0.05f, 0.06f, 0.09f, 0.7f};
};

struct FieldStyle {
    std::string_view label = "draw field";
    ColourMap colours = ColourMap::aurora;
    /// Left empty: from the least to the greatest finite value, found on the device at each draw.
    std::optional<ValueRange> range{};
    Vec3 nan_colour{1, 0.1f, 0.85f};
    bool legend = true;
    bool smooth = false;   ///< Blends between cells where they are larger than pixels.
    bool stretch = false;  ///< Fills the available space, and does not keep cells square.
    bool top_down = false; ///< Row 0 at the top, as a matrix is written.
    /// Around the field. With less alpha, what was drawn before shows through.
    Vec4 background{0.055f, 0.06f, 0.08f, 1};
    std::string_view title{}, unit{};
    /// In a frame or a viewer: the wheel zooms, a drag pans, and the pointer shows a cell's value.
    bool interactive = false;
};

/// As in `FieldStyle`, but for the defaults.
struct ImageStyle {
    std::string_view label = "draw image";
    /// The values of black and white. Left empty, they follow from the type, as in a `Colouring`.
    std::optional<ValueRange> range{};
    Vec3 nan_colour{1, 0.1f, 0.85f};
    bool smooth = false;
    bool stretch = false;
    bool top_down = true;
    Vec4 background{0.055f, 0.06f, 0.08f, 1};
    bool interactive = true;
};

struct VolumeStyle {
    std::string_view label = "draw volume";
    /// Its range takes the values from clear to opaque. Its map and legend go unused with
    /// `colours`.
    ColourScale scale{.map = ColourMap::magma};
    Colouring colours{}; ///< One colour, or colours or other scalars for each voxel.
    Vec3 centre{};
    std::optional<Vec3> size{}; ///< Left empty, voxels are cubes and the longest side is 2.
    /// The extinction over half the longest side, where the value is the greatest.
    float density = 30;
    /// The most rows of rays; a taller picture is enlarged. Left empty: 2160 on a GPU, else 240.
    std::optional<int> rows{};

    Vec3 half_size(const Extent& voxels) const;
};

} // namespace baton
