#include <baton/draw/strided_view.hpp>

#include <baton/core/error.hpp>
#include <baton/core/text.hpp>

#include <fmt/core.h>

#include <span>
#include <utility>

namespace baton {
namespace {

using detail::Stride;

/// Wraps on overflow. A draw refuses such a view, as larger than any memory.
Stride times(Stride stride, Index count) {
    return bits_as<Stride>(Index(stride) * count);
}

Index& side_of(Extent& extent, int axis) {
    if (axis < 0 || axis > 2)
        throw Error{Errc::bad_argument, "describe data", "",
                    fmt::format("an axis is 0, 1 or 2, not {}", axis)};
    return axis == 0 ? extent.width : axis == 1 ? extent.height : extent.depth;
}

std::span<detail::Numbers> components_of(detail::StridedElements& elements) {
    return {elements.components, Index(elements.component_count)};
}

} // namespace

StridedView::StridedView(const detail::ViewMemory& memory, const detail::ElementFormat& format,
                         const Extent& size, const StridedLayout& layout)
    : extent(size), device(memory.device) {
    const int count = layout.components.value_or(format.components);
    if (count < 1 || count > 4)
        throw Error{Errc::bad_argument, "describe data", "",
                    fmt::format("an element is 1 to 4 numbers, not {}", count)};
    if (format.components > 1 && Index(count) * format.bytes > format.size)
        throw Error{Errc::bad_argument, "describe data", "",
                    fmt::format("its elements have {} numbers, not {}", format.components, count)};
    const Stride interleaved =
        format.components > 1
            ? Stride(format.size)
            : times(std::abs(layout.component.value_or(format.bytes)), Index(count));
    const Stride x = layout.x.value_or(layout.planar ? format.bytes : interleaved);
    elements_.row_stride = layout.y.value_or(times(std::abs(x), size.width));
    elements_.slice_stride = layout.z.value_or(times(std::abs(elements_.row_stride), size.height));
    const Stride step = layout.component.value_or(
        layout.planar ? times(std::abs(elements_.slice_stride), size.depth) : format.step);
    elements_.component_count = count;
    for (Index i = 0; i < Index(count); ++i)
        elements_.components[i] = {memory.address + Index(layout.offset) + Index(format.offset) +
                                       Index(times(step, i)),
                                   x, format.kind, format.bytes};
    memory_.fill(memory);
}

StridedView StridedView::of(const Attribute& attribute) {
    using enum detail::NumberKind;
    const PixelFormat numbers = attribute.format.numbers;
    const detail::NumberKind kind = numbers.channel <= Channel::unorm16 ? normalised
                                    : !numbers.is_integer()             ? floating
                                    : numbers.channel >= Channel::int8  ? signed_integer
                                                                        : unsigned_integer;
    const AnySharedBuffer& buffer = *attribute.buffer;
    return {{0, buffer.size() * buffer.element_bytes(), nullptr, &buffer},
            {kind, Uint8(attribute.format.bytes() / Index(numbers.channels)), numbers.channels,
             buffer.element_bytes()},
            buffer.extent(),
            {.x = buffer.element_bytes(), .offset = std::ptrdiff_t(attribute.offset)}};
}

StridedView StridedView::separate(std::initializer_list<StridedView> arrays) {
    if (arrays.size() < 2 || arrays.size() > 4)
        throw Error{Errc::bad_argument, "join arrays", "",
                    fmt::format("it takes 2 to 4, not {}", arrays.size())};
    StridedView joined = *arrays.begin();
    Index next = 0;
    for (const StridedView& array : arrays) {
        if (array.extent != joined.extent)
            throw Error{Errc::size_mismatch, "join arrays", "",
                        fmt::format("one has {} elements, and the first {}",
                                    to_string(array.extent), to_string(joined.extent))};
        const detail::StridedElements &own = array.elements_, &first = joined.elements_;
        if (own.component_count != 1 ||
            (joined.extent.height > 1 && own.row_stride != first.row_stride) ||
            (joined.extent.depth > 1 && own.slice_stride != first.slice_stride))
            throw Error{Errc::bad_argument, "join arrays", "",
                        "each must hold scalars, with its rows as far apart as the others'"};
        if (joined.device) detail::check_device(*joined.device, array.device, "separate arrays");
        if (array.device) joined.device = array.device;
        joined.memory_[next] = array.memory_[0];
        joined.elements_.components[next++] = own.components[0];
    }
    joined.elements_.component_count = int(next);
    return joined;
}

Stride& StridedView::stride_of(int axis, int component) {
    return axis == 0   ? elements_.components[component].stride
           : axis == 1 ? elements_.row_stride
                       : elements_.slice_stride;
}

StridedView StridedView::transposed(int a, int b) const {
    StridedView view = *this;
    std::swap(side_of(view.extent, a), side_of(view.extent, b));
    const Stride before = view.stride_of(0, 0);
    std::swap(view.stride_of(a, 0), view.stride_of(b, 0));
    if (view.stride_of(0, 0) == before) return view;
    for (int i = 1; i < components(); ++i)
        if (std::exchange(view.stride_of(0, i), view.stride_of(0, 0)) != before)
            throw Error{Errc::unsupported, "transpose", "", "its components differ in stride"};
    return view;
}

StridedView StridedView::flipped(int axis) const {
    StridedView view = *this;
    const Index last = max(side_of(view.extent, axis), Index{1}) - 1;
    for (int i = 0; i < components(); ++i)
        view.elements_.components[i].address += Index(times(view.stride_of(axis, i), last));
    for (int i = 0; i < (axis == 0 ? components() : 1); ++i) view.stride_of(axis, i) *= -1;
    return view;
}

StridedView StridedView::component(int index) const {
    if (index < 0 || index >= components())
        throw Error{Errc::out_of_range, "take a component", "",
                    fmt::format("{} is not one of the {} of an element", index, components())};
    StridedView view = *this;
    components_of(view.elements_)[0] = elements_.components[index];
    view.memory_[0] = memory(index);
    view.elements_.component_count = 1;
    return view;
}

StridedView StridedView::first(Index count) const {
    if (count > extent.width || extent.height != 1 || extent.depth != 1)
        throw Error{Errc::out_of_range, "take part of a list", "",
                    fmt::format("{} elements of {}", count, to_string(extent))};
    StridedView view = *this;
    view.extent = count;
    return view;
}

detail::StridedElements StridedView::elements() const {
    detail::StridedElements all = elements_;
    all.extent = extent;
    return all;
}

} // namespace baton
