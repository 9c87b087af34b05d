// Data that lies in a device's memory already, described for `draw_field` and `draw_points`.
#pragma once

#include <baton/compute/argument.hpp>
#include <baton/draw/numbers.hpp>

#include <array>
#include <optional>

namespace baton {

namespace detail {

template <class T>
concept Number = (std::is_arithmetic_v<T> && sizeof(T) <= 8) || std::is_same_v<T, Half>;

/// A `Buffer`, or a mapped `SharedBuffer`.
template <class Owner>
concept BufferLike = requires(const Owner& owner) { owner.lend().data; };

template <Number T> Numbers numbers_at(const T* data, Index stride) {
    const NumberKind kind = !std::is_integral_v<T> ? NumberKind::floating
                            : std::is_signed_v<T>  ? NumberKind::signed_integer
                                                   : NumberKind::unsigned_integer;
    return {reinterpret_cast<const Uint8*>(data), stride, kind, sizeof(T)};
}

/// The first coordinate of a `Vec3`, `float3`, `glm::dvec2`, `double[3]` or `std::array<float, 2>`.
template <class Position> auto coordinate_of(const Position& position) {
    if constexpr (requires { position.x; })
        return position.x;
    else
        return position[0];
}

} // namespace detail

/// A grid of floats, doubles, halves or integers. It refers to the memory, and owns nothing.
struct Field {
    detail::Numbers numbers;
    Extent extent;
    std::optional<Index> pitch;
    const Device* device = nullptr; ///< Null if only the address is known.

    /// `pitch_bytes` is the distance between row starts, as cudaMallocPitch gives it. Left empty,
    /// rows are tightly packed.
    template <detail::Number T>
    Field(const T* data, const Extent& size, std::optional<Index> pitch_bytes = {})
        : numbers(detail::numbers_at(data, sizeof(T))), extent(size), pitch(pitch_bytes) {}
    template <class T>
    Field(Span2<T> rows) : Field(rows.data(), rows.size(), rows.pitch() * sizeof(T)) {}
    template <detail::BufferLike Owner>
    Field(const Owner& buffer) : Field(buffer.lend().data, buffer.extent()) {
        device = buffer.lend().device;
    }
};

/// Positions of two to four floats or doubles, of which a fourth is ignored. It owns nothing.
struct DevicePoints {
    std::array<detail::Numbers, 3> axes{};
    int axis_count = 0;
    Index count = 0;
    const Device* device = nullptr; ///< Null if only the addresses are known.

    /// Of `Vec3`, `float2`, `double4`, `glm::vec3`, `float[3]` or the like.
    template <class Position>
        requires(!detail::Number<Position>)
    DevicePoints(const Position* positions, Index size) {
        describe(positions, size, sizeof(Position));
    }
    /// `components` numbers for each point, and `stride_bytes` from one point to the next.
    template <std::floating_point T>
    DevicePoints(const T* numbers, Index size, int components,
                 std::optional<Index> stride_bytes = {}) {
        describe(detail::numbers_at(numbers, stride_bytes.value_or(components * sizeof(T))), size,
                 components);
    }
    /// `{bodies, count, &Body::position}`.
    template <class T, class Position>
    DevicePoints(const T* elements, Index size, Position T::* member) {
        describe(elements ? &(elements->*member) : nullptr, size, sizeof(T));
    }
    template <detail::BufferLike Owner>
    DevicePoints(const Owner& buffer) : DevicePoints(buffer.lend().data, buffer.size()) {
        device = buffer.lend().device;
    }
    template <detail::BufferLike Owner, class T, class Position>
    DevicePoints(const Owner& buffer, Position T::* member)
        : DevicePoints(static_cast<const T*>(buffer.lend().data), buffer.size(), member) {
        device = buffer.lend().device;
    }

    /// From an array for each of two or three axes.
    template <std::floating_point... T>
        requires(sizeof...(T) == 2 || sizeof...(T) == 3)
    static DevicePoints separate(Index size, const T*... arrays) {
        return {{detail::numbers_at(arrays, sizeof(T))...}, sizeof...(T), size};
    }
    /// The same from buffers. Throws `size_mismatch` or `wrong_device` unless they agree.
    template <detail::BufferLike First, detail::BufferLike... Rest>
    static DevicePoints separate(const First& x, const Rest&... others) {
        DevicePoints points = separate(x.size(), x.lend().data, others.lend().data...);
        points.device = x.lend().device;
        (points.check_axis(others.size(), others.lend().device, others.lend().label), ...);
        return points;
    }

private:
    DevicePoints(const std::array<detail::Numbers, 3>& arrays, int array_count, Index size)
        : axes(arrays), axis_count(array_count), count(size) {}

    template <class Position> void describe(const Position* first, Index size, Index stride) {
        using T = decltype(detail::coordinate_of(*first));
        constexpr Index each = sizeof(T), components = sizeof(Position) / each;
        static_assert(std::is_floating_point_v<T> && components >= 2 && components <= 4,
                      "a position is two to four floats or doubles");
        describe(detail::numbers_at(reinterpret_cast<const T*>(first), stride), size, components);
    }
    void describe(const detail::Numbers& first, Index size, int components);
    void check_axis(Index size, const Device* owner, std::string_view label) const;
};

/// Each changes evenly in lightness or hue, as the eye sees them.
enum class ColourMap {
    aurora,  ///< Deep violet through teal to yellow.
    ember,   ///< Black through crimson to pale gold.
    glacier, ///< Night blue to white.
    balance, ///< Blue, white and red, for signed values. Its automatic range is symmetric about 0.
    cycle,   ///< Ends where it starts, for angles.
    grey,
};

struct ValueRange {
    double low, high;
};

/// Colours are sRGB, as they will be seen.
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
};

} // namespace baton
