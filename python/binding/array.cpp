#include "array.hpp"

#include "pack.cuh"

#include <algorithm>

namespace baton::python {
namespace {

bool is_aligned(const Array& array) {
    const int bytes = array.type.bytes;
    return array.address % Index(bytes) == 0 &&
           std::ranges::all_of(array.strides, [=](Stride stride) { return stride % bytes == 0; });
}

} // namespace

std::pair<Index, Index> Array::span() const {
    if (count() == 0) return {address, 0};
    Stride low = 0, high = type.bytes, bytes = 0;
    bool overflows = false;
    for (Index axis = 0; axis < shape.size(); ++axis) {
        Stride reach = 0, &end = strides[axis] < 0 ? low : high;
        overflows |= __builtin_mul_overflow(shape[axis] - 1, strides[axis], &reach) ||
                     __builtin_add_overflow(end, reach, &end);
    }
    if (overflows || __builtin_sub_overflow(high, low, &bytes))
        throw Error{Errc::out_of_range, "read an array", "", "its strides exceed any memory"};
    return {address + Index(low), bytes};
}

bool Array::is_plain() const {
    return is_aligned(*this) && !type.big_endian && columns == 0;
}

StridedView Array::view() const {
    return {{address},
            {type.kind, Uint8(type.bytes), 1, Index(type.bytes)},
            {shape[x], shape[y], shape[z]},
            {.components = int(shape[channel]),
             .component = strides[channel],
             .x = strides[x],
             .y = strides[y],
             .z = strides[z]}};
}

Index Storage::reserve(const Device& device, Index bytes) {
    const bool is_here = buffer_ && *buffer_->lend().device == device;
    if (!is_here || buffer_->size() < bytes || buffer_->size() / 4 > bytes + (1 << 20))
        // A list that grows a little in each frame should not be allocated in each.
        buffer_.emplace(device, bytes + (is_here ? bytes / 4 : 0), "a copy of the array");
    return reinterpret_cast<Index>(buffer_->data());
}

Array Storage::copy(Queue& queue, const Array& array) {
    using enum Array::Axis;
    Array made{.type = {array.type.kind, array.type.bytes},
               .shape = array.shape,
               .on_gpu = queue.device().backend() == Backend::cuda};
    if (array.count() == 0) return made;
    if (array.is_plain() && array.is_dense()) {
        const auto [low, bytes] = array.span();
        const Index start = reserve(queue.device(), bytes);
        const auto* const from = reinterpret_cast<const Word*>(low);
        auto* const to = reinterpret_cast<Word*>(start);
        // Between a program's kernels, a turn to the copy engine leaves the GPU idle.
        if (array.on_gpu && (low | bytes) % sizeof(Word) == 0)
            queue.launch(copy_words, bytes / sizeof(Word), from, to);
        else
            queue.implementation().copy(from, to, bytes, "an array");
        made.address = start + (array.address - low);
        made.strides = array.strides;
        return made;
    }

    const auto [channels, width, height, depth] = array.shape;
    const Index columns = std::clamp<Index>(array.columns, 1, depth);
    const Index gap = array.columns > 0 ? std::max<Index>(std::min(width, height) / 32, 1) : 0;
    if (array.columns > 0)
        made.shape = {channels, columns * (width + gap) - gap,
                      divide_up(depth, columns) * (height + gap) - gap, 1};
    const Index element = channels * Index(array.type.bytes), row = made.shape[x] * element;
    made.strides = {array.type.bytes, Stride(element), Stride(row), Stride(row * made.shape[y])};
    const Index bytes = made.count() * Index(array.type.bytes);
    made.address = reserve(queue.device(), bytes);
    if (gap > 0) queue.implementation().zero(buffer_->data(), bytes, "a grid of images");
    Packing packing{.from = array.address,
                    .to = made.address,
                    .channels = int(channels),
                    .bytes = array.type.bytes,
                    .is_aligned = is_aligned(array),
                    .reverses_bytes = array.type.big_endian,
                    .columns = int(columns),
                    .row_pitch = row,
                    .column_step = (width + gap) * element,
                    .row_step = (height + gap) * row};
    std::ranges::copy(array.strides, packing.strides);
    queue.launch(pack_elements, Extent{width, height, depth}, packing);
    return made;
}

} // namespace baton::python
