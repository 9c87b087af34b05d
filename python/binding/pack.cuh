#pragma once

#include <baton/kernel.hpp>

namespace baton::python {

/// Distances are in bytes.
struct Packing {
    Index from, to;
    long long strides[4]; ///< Of the source's channels, x, y and z.
    int channels, bytes;
    bool is_aligned, reverses_bytes;
    /// Slices are laid out as a grid, with so many in each of its rows.
    int columns;
    Index row_pitch, column_step, row_step;

    template <class T> BATON_FN static void move(Index target, Index source) {
        *reinterpret_cast<T*>(target) = *reinterpret_cast<const T*>(source);
    }

    BATON_FN void move_number(Index target, Index source) const {
        if (!is_aligned || reverses_bytes || bytes == 1)
            for (int i = 0; i < bytes; ++i)
                move<Uint8>(target + Index(i), source + Index(reverses_bytes ? bytes - 1 - i : i));
        else if (bytes == 4)
            move<Uint32>(target, source);
        else
            bytes == 2 ? move<Uint16>(target, source) : move<Uint64>(target, source);
    }
};

struct alignas(16) Word {
    Uint64 halves[2];
};

BATON_KERNEL(copy_words, Index i, const Word* from, Word* to) {
    to[i] = from[i];
}

/// Copies strided elements to rows with no gaps.
BATON_KERNEL(pack_elements, Index3 at, Packing p) {
    const Index source =
        p.from + Index(at.x * p.strides[1] + at.y * p.strides[2] + at.z * p.strides[3]);
    const Index target = p.to + Index(at.z / p.columns) * p.row_step +
                         Index(at.z % p.columns) * p.column_step + Index(at.y) * p.row_pitch +
                         Index(at.x) * Index(p.channels * p.bytes);
    for (int i = 0; i < p.channels; ++i)
        p.move_number(target + Index(i * p.bytes), source + Index(i * p.strides[0]));
}

} // namespace baton::python
