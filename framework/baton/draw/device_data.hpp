// Shorthands for the views that `draw_field` and `draw_points` take.
#pragma once

#include <baton/draw/styles.hpp>

#include <array>

namespace baton {

/// A grid of scalars.
struct Field : StridedView {
    std::optional<Index> pitch;

    /// `pitch_bytes` is the distance between row starts, as cudaMallocPitch gives it. Left empty,
    /// rows are tightly packed.
    template <detail::Number T>
    Field(const T* data, const Extent& size, std::optional<Index> pitch_bytes = {})
        : StridedView(data, size), pitch(pitch_bytes), has_plain_rows_(true) {}
    template <class T>
    Field(Span2<T> rows) : Field(rows.data(), rows.size(), rows.pitch() * sizeof(T)) {}
    template <detail::SizedViewable Data>
    Field(const Data& buffer) : StridedView(buffer), has_plain_rows_(true) {}
    template <detail::SizedViewable Data, class T, class Member>
    Field(const Data& buffer, Member T::* member) : StridedView(buffer, member) {}
    template <std::same_as<StridedView> View> Field(const View& view) : StridedView(view) {}

    /// With the present extent and pitch. Throws `bad_argument` if a row exceeds the pitch.
    StridedView view(std::string_view label) const;

private:
    bool has_plain_rows_ = false;
};

/// A list of positions of two to four numbers, of which a fourth is ignored.
struct DevicePoints : StridedView {
    int axis_count = min(components(), 3);
    Index count = extent.count();

    /// Of `Vec3`, `float2`, `double4`, `glm::vec3`, `float[3]` or the like.
    template <class Position>
        requires(!detail::Number<Position>)
    DevicePoints(const Position* positions, Index size) : StridedView(positions, size) {
        take_unnamed_axes<Position>();
    }
    /// `components` numbers for each point, and `stride_bytes` from one point to the next.
    template <std::floating_point T>
    DevicePoints(const T* numbers, Index size, int components,
                 std::optional<Index> stride_bytes = {})
        : StridedView(numbers, size, checked_layout(sizeof(T), components, stride_bytes)) {}
    /// `{bodies, count, &Body::position}`.
    template <class T, class Position>
    DevicePoints(const T* elements, Index size, Position T::* member)
        : StridedView(elements, size, member) {
        take_unnamed_axes<Position>();
    }
    template <detail::BufferLike Owner>
    DevicePoints(const Owner& buffer) : StridedView(buffer, buffer.size()) {
        take_unnamed_axes<detail::ElementIn<Owner>>();
    }
    template <detail::BufferLike Owner, class T, class Position>
    DevicePoints(const Owner& buffer, Position T::* member)
        : StridedView(buffer, buffer.size(), member) {
        take_unnamed_axes<Position>();
    }
    template <std::same_as<StridedView> View> DevicePoints(const View& view) : StridedView(view) {}

    /// From an array for each of two or three axes.
    template <std::floating_point... T>
        requires(sizeof...(T) == 2 || sizeof...(T) == 3)
    static DevicePoints separate(Index size, const T*... arrays) {
        return StridedView::separate({StridedView{arrays, size}...});
    }
    /// The same from buffers. Throws `size_mismatch` or `wrong_device` unless they agree.
    template <detail::BufferLike... Owner> static DevicePoints separate(const Owner&... axes) {
        return StridedView::separate({StridedView{axes, axes.size()}...});
    }

    /// With the present counts.
    StridedView view() const;

private:
    /// A struct of up to four numbers from `x` on, such as {x, y, height}, is all position.
    template <class Position> void take_unnamed_axes() {
        constexpr detail::ElementFormat format = detail::element_format<Position>();
        if (format.offset != 0 || format.step != format.bytes ||
            format.size > Index{4} * format.bytes)
            return;
        for (; axis_count < min(int(format.size / format.bytes), 3); ++axis_count) {
            elements_.components[axis_count] = elements_.components[axis_count - 1];
            elements_.components[axis_count].address += format.bytes;
            elements_.component_count = axis_count + 1;
        }
    }
    static StridedLayout checked_layout(Index bytes, int components, std::optional<Index> stride);
};

} // namespace baton
