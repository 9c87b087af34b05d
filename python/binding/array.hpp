// An array whose type and shape are known only at run time, and copies of it.
#pragma once

#include <baton/compute/buffer.hpp>
#include <baton/draw/strided_view.hpp>

namespace baton::python {

using detail::NumberKind;
using detail::Stride;

struct NumberType {
    NumberKind kind = NumberKind::floating;
    int bytes = 4;
    bool big_endian = false;

    bool operator==(const NumberType&) const = default;
};

/// It owns nothing.
struct Array {
    enum Axis : Index { channel, x, y, z };

    Index address = 0;
    NumberType type;
    std::array<Index, 4> shape{1, 1, 1, 1}; ///< By `Axis`.
    std::array<Stride, 4> strides{};        ///< In bytes.
    bool on_gpu = false;
    int gpu = -1; ///< Which, if that is known.
    /// A CUDA stream whose earlier work the read must follow.
    std::optional<Index> stream;
    /// Whether the producer may touch the memory only in that stream, so that holding the stream
    /// back protects the read.
    bool stays_in_stream = false;
    /// Above 0, z counts pictures, which are to be laid out in so many columns.
    Index columns = 0;

    Index count() const { return shape[channel] * shape[x] * shape[y] * shape[z]; }
    /// Its lowest address, and the bytes from there to its end.
    std::pair<Index, Index> span() const;
    /// Whether draws can take it as it is.
    bool is_plain() const;
    /// Whether a copy of its whole span wastes little.
    bool is_dense() const { return span().second <= 2 * count() * Index(type.bytes); }
    StridedView view() const;
};

/// Memory for copies, which grows as needed.
class Storage {
public:
    /// A plain copy on the queue's device. An array from elsewhere must be plain and dense.
    Array copy(Queue& queue, const Array& array);

private:
    Index reserve(const Device& device, Index bytes);

    std::optional<Buffer<Uint8>> buffer_;
};

} // namespace baton::python
