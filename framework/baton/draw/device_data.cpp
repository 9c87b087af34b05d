// Shows memory that GL cannot see: a kernel in the caller's queue fills a shared buffer from it.
#include <baton/draw/painter.hpp>

#include <baton/compute/buffer.hpp>
#include <baton/core/error.hpp>
#include <baton/core/text.hpp>
#include <baton/draw/detail/raster_state.hpp>
#include <baton/gl/state.hpp>
#include <baton/interop/mapping.hpp>
#include <kernels/draw/device_data.cuh>

#include <baton_shaders.hpp>

#include <fmt/core.h>

#include <cmath>

namespace baton {
namespace detail {

/// Every draw reuses these, whatever its queue: each mapping waits for the draw before it.
/// They never take the export route, on which a draw would show the data of an earlier one.
struct StagingBuffers {
    std::optional<SharedBuffer<Vec3>> positions;
    std::optional<SharedBuffer<float>> shades;
    std::optional<SharedBuffer<Legend>> legend;
    std::optional<Buffer<FieldRange>> range;
};

} // namespace detail

namespace {

detail::StagingBuffers& staging_buffers(std::shared_ptr<detail::StagingBuffers>& staging) {
    if (!staging) staging = std::make_shared<detail::StagingBuffers>();
    return *staging;
}

/// New storage is slow to register, so it grows by at least half and never shrinks.
template <class T>
SharedBuffer<T>& ensure_capacity(std::optional<SharedBuffer<T>>& buffer, const Interop& interop,
                                 Index count, const char* label) {
    if (!buffer) return buffer.emplace(interop, count, SharedBufferOptions{.label = label});
    if (buffer->size() < count) buffer->resize(max(count, buffer->size() + buffer->size() / 2));
    return *buffer;
}

/// Checks memory that holds `count` runs of `run_bytes`, each `step` bytes after the last.
void check_runs(const Queue& queue, const detail::Numbers& numbers, Index count, Index step,
                Index run_bytes, std::string_view label) {
    if (reinterpret_cast<Index>(numbers.data) % numbers.bytes != 0 || step % numbers.bytes != 0)
        throw Error{Errc::bad_argument, "draw", label,
                    fmt::format("its address and its pitch or stride must be multiples of {} bytes",
                                numbers.bytes)};
    Index bytes = 0;
    if (__builtin_mul_overflow(count - 1, step, &bytes) ||
        __builtin_add_overflow(bytes, run_bytes, &bytes))
        throw Error{Errc::out_of_range, "draw", label, "it is larger than any memory"};
    detail::check_readable(queue.device(), numbers.data, bytes, "draw", label);
}

detail::FieldGrid checked_grid(const Queue& queue, const Field& field, const FieldStyle& style) {
    const auto refuse = [&](std::string_view cause) {
        return Error{Errc::bad_argument, "draw", style.label, cause};
    };
    detail::check_device(queue.device(), field.device, style.label);
    if (field.extent.empty()) throw refuse("its extent is " + to_string(field.extent));
    detail::checked_size(field.extent, 2, style.label);
    const Index row = field.extent.width * field.numbers.bytes, pitch = field.pitch.value_or(row);
    if (pitch < row)
        throw refuse(fmt::format("its pitch is {} bytes, and a row takes {}", pitch, row));
    if (const auto& range = style.range;
        range &&
        !(std::isfinite(range->low) && std::isfinite(range->high) && range->low < range->high))
        throw refuse(fmt::format("its range must rise between finite values, not from {} to {}",
                                 range->low, range->high));
    check_runs(queue, field.numbers, field.extent.height, pitch, row, style.label);
    return {field.numbers, field.extent.width, field.extent.height, pitch};
}

/// In pixels of the viewport. Boxes are x, y, width and height.
struct FieldLayout {
    Vec4 field, bar;
    float text; ///< The height of a digit; 0 without a legend.

    int ticks() const { return text > 0 ? clamp(int(bar.w / (5 * text)), 3, 7) : 3; }
};

FieldLayout field_layout(Vec2 viewport, const Extent& cells, const FieldStyle& style) {
    float text = roundf(clamp(min(viewport.x, 1.5f * viewport.y) / 80, 9, 32));
    if (!style.legend || viewport.x < 16 * text || viewport.y < 13 * text)
        text = 0; // It does not fit.
    const float margin = 2 * text, legend = 8.5f * text;
    const Vec2 available = viewport - Vec2{2 * margin + legend - text, 2 * margin};
    const Vec2 shape{float(cells.width), float(cells.height)};
    const Vec2 fitted =
        style.stretch ? available : shape * min(available.x / shape.x, available.y / shape.y);
    const Vec2 size = max(floor(fitted + 0.5f), Vec2{1});
    const Vec2 corner = floor(margin + (available - size) / 2);
    const float bar_height = min(max(size.y, 20 * text), available.y);
    return {{corner.x, corner.y, size.x, size.y},
            {corner.x + size.x + roundf(1.5f * text), floorf((viewport.y - bar_height) / 2),
             roundf(1.25f * text), bar_height},
            text};
}

void set_style(const gl::Program& program, const FieldLayout& layout, const FieldStyle& style) {
    program.set("field", layout.field);
    program.set("bar", layout.bar);
    program.set("text", layout.text);
    program.set("colours", int(style.colours));
    program.set("nan_colour", style.nan_colour);
    program.set("background", style.background);
    program.set("blended", style.smooth);
    program.set("top_down", style.top_down);
}

} // namespace

void DevicePoints::describe(const detail::Numbers& first, Index size, int components) {
    if (components < 2 || components > 4 || first.stride < Index(components) * first.bytes)
        throw Error{Errc::bad_argument, "describe points", "",
                    fmt::format("a position is 2 to 4 numbers within its stride, not {} of {} "
                                "bytes within {}",
                                components, first.bytes, first.stride)};
    count = size;
    axis_count = min(components, 3);
    for (Index axis = 0; axis < Index(axis_count); ++axis) {
        axes[axis] = first;
        if (first.data) axes[axis].data += axis * first.bytes;
    }
}

void DevicePoints::check_axis(Index size, const Device* owner, std::string_view label) const {
    detail::check_device(*device, owner, label);
    if (size != count)
        throw Error{Errc::size_mismatch, "take points from", label,
                    fmt::format("it has {} elements, and the first axis {}", size, count)};
}

void Painter::draw_points(Queue& queue, const DevicePoints& points, const Viewpoint& viewpoint,
                          const PointStyle& style) {
    interop_.context().require("draw", style.label);
    detail::check_device(queue.device(), points.device, style.label);
    if (points.count == 0) return;
    for (const detail::Numbers& axis : std::span{points.axes}.first(points.axis_count))
        check_runs(queue, axis, points.count, axis.stride, axis.bytes, style.label);

    auto& positions =
        ensure_capacity(staging_buffers(staging_).positions, interop_, points.count, "points");
    with_mapped(queue, write(positions), [&](auto& out) {
        const auto& [x, y, z] = points.axes;
        queue.launch(detail::gather_points, points.count, x, y, z, out);
    });
    draw_first_points(positions, points.count, viewpoint, style);
}

void Painter::draw_field(Queue& queue, const Field& field, const FieldStyle& style) {
    interop_.context().require("draw", style.label);
    detail::check_device(queue.device(), &interop_.device(), style.label);
    const detail::FieldGrid grid = checked_grid(queue, field, style);
    const Vec4 viewport(gl::get_viewport());
    const FieldLayout layout = field_layout({viewport.z, viewport.w}, field.extent, style);
    // No more than the screen can show is handed to GL.
    const Extent shown{min(grid.width, Index(layout.field.z)),
                       min(grid.height, Index(layout.field.w))};

    detail::StagingBuffers& staging = staging_buffers(staging_);
    auto& shades = ensure_capacity(staging.shades, interop_, shown.count(), "field");
    auto& legend = ensure_capacity(staging.legend, interop_, 1, "legend");
    if (!staging.range) queue.zero(staging.range.emplace(queue.device(), 1, "field range"));
    Buffer<detail::FieldRange>& range = *staging.range;
    const ValueRange fixed = style.range.value_or(ValueRange{0, 1});
    const detail::LegendOptions options{.automatic = !style.range,
                                        .symmetric = style.colours == ColourMap::balance,
                                        .integers =
                                            field.numbers.kind != detail::NumberKind::floating,
                                        .low = fixed.low,
                                        .high = fixed.high,
                                        .ticks = layout.ticks()};
    with_mapped(queue, write(shades), write(legend), [&](auto& shades_out, auto& legend_out) {
        constexpr Index rows = 32;
        if (options.automatic)
            queue.launch(detail::find_field_range, {grid.width, divide_up(grid.height, rows)}, grid,
                         rows, range);
        queue.launch(detail::write_field_legend, 1, options, range, legend_out);
        queue.launch(detail::shade_field, shown, grid, range, shades_out, legend_out);
    });

    const gl::Program& program = fill_program(shaders::field_frag);
    set_style(program, layout, style);
    program.set("origin", viewport.xy());
    program.set("cells", Vec2{float(shown.width), float(shown.height)});
    const detail::DefaultRasterState default_state;
    draw(program, {.label = style.label,
                   .primitive = Primitive::triangles,
                   .count = 3,
                   .storage = {&shades, &legend},
                   .blend = gl::Blend::over,
                   .depth_test = false});
}

} // namespace baton
