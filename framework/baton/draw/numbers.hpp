// Numbers of a type that is known only at run time, as kernels read them.
#pragma once

#include <baton/kernel/extent.hpp>
#include <baton/kernel/pixel.hpp>

namespace baton::detail {

/// A distance in bytes, which may be negative.
using Stride = long long;

enum class NumberKind : Uint8 {
    floating,
    bfloat,
    normalised, ///< Unsigned integers that stand for 0 to 1.
    boolean,
    signed_integer,
    unsigned_integer,
};

/// One component of every element.
struct Numbers {
    Index address = 0;
    Stride stride = 0; ///< From one element of a row to the next.
    NumberKind kind = NumberKind::floating;
    Uint8 bytes = 0; ///< Of one number.

    BATON_FN bool is_integer() const { return kind >= NumberKind::boolean; }

    /// The number that lies `offset` bytes in.
    template <class To> BATON_FN To at(Stride offset) const {
        const Index from = address + Index(offset);
        switch (kind) {
        case NumberKind::floating: break;
        case NumberKind::bfloat: return To(bits_as<float>(load<Uint32, Uint16>(from) << 16));
        case NumberKind::normalised:
            return To(bytes == 1 ? load<float, Unorm8>(from) : load<float, Unorm16>(from));
        case NumberKind::signed_integer: return sized<To, Int8, Int16, Int32, long long>(from);
        default: return sized<To, Uint8, Uint16, Uint32, Uint64>(from);
        }
        if (bytes == 4) return load<To, float>(from);
        return bytes == 8 ? load<To, double>(from) : To(load<float, Half>(from));
    }

private:
    template <class To, class T> BATON_FN static To load(Index from) {
        return To(*reinterpret_cast<const T*>(from));
    }
    template <class To, class One, class Two, class Four, class Eight>
    BATON_FN To sized(Index from) const {
        if (bytes > 2) return bytes == 4 ? load<To, Four>(from) : load<To, Eight>(from);
        return bytes == 1 ? load<To, One>(from) : load<To, Two>(from);
    }
};

/// A `StridedView` as kernels take it.
struct StridedElements {
    Numbers components[4];
    int component_count = 0;
    Extent extent;
    Stride row_stride = 0, slice_stride = 0;

    /// The first N components of an element. Those that it lacks are 0.
    template <class To, int N> BATON_FN Vec<To, N> at(Index x, Index y, Index z = 0) const {
        return per_component<To, N>([&](int i) {
            return i < component_count ? components[i].at<To>(offset(i, x, y, z)) : To(0);
        });
    }
    template <class To> BATON_FN To scalar_at(Index x, Index y, Index z = 0) const {
        return components[0].at<To>(offset(0, x, y, z));
    }

    // The same by an index that counts along the rows.
    template <class To, int N> BATON_FN Vec<To, N> element(Index i) const {
        const Vec<Index, 3> place = place_of(i);
        return at<To, N>(place.x, place.y, place.z);
    }
    template <class To> BATON_FN To scalar(Index i) const {
        const Vec<Index, 3> place = place_of(i);
        return scalar_at<To>(place.x, place.y, place.z);
    }

    /// The N indices of a line or triangle: one element, or N scalars in a row. A negative index
    /// becomes one that is too large for any array.
    template <int N> BATON_FN Vec<Index, N> indices(Index i) const {
        if (component_count == N) return element<Index, N>(i);
        return per_component<Index, N>([&](int k) { return scalar<Index>(N * i + Index(k)); });
    }

private:
    BATON_FN Stride offset(int component, Index x, Index y, Index z) const {
        return Stride(x) * components[component].stride + Stride(y) * row_stride +
               Stride(z) * slice_stride;
    }
    BATON_FN Vec<Index, 3> place_of(Index i) const {
        // This spares a list the divisions.
        if (i < extent.width || component_count == 0) return {i, 0, 0};
        const Index row = i / extent.width;
        return {i - row * extent.width, row % extent.height, row / extent.height};
    }
};

} // namespace baton::detail
