// Plain views of memory, as kernels receive them. They own nothing.
#pragma once

#include <baton/kernel/bounds.hpp>
#include <baton/kernel/extent.hpp>

namespace baton {

template <class T> class Span {
public:
    Span() = default;
    BATON_FN constexpr Span(T* data, Index size) : data_(data), size_(size) {}
    template <detail::WritableOf<T> U>
    BATON_FN constexpr Span(Span<U> other) : Span(other.data(), other.size()) {}

    BATON_FN constexpr T* data() const { return data_; }
    BATON_FN constexpr Index size() const { return size_; }
    BATON_FN constexpr T& operator[](Index at) const {
        BATON_BOUNDS(at, size_, detail::dummy_element<T>());
        return data_[at];
    }
    BATON_FN constexpr T* begin() const { return data_; }
    BATON_FN constexpr T* end() const { return data_ + size_; }

private:
    T* data_ = nullptr;
    Index size_ = 0;
};

/// Rows of elements. Row 0 comes first in memory, and each row starts `pitch` elements
/// after the one before.
template <class T> class Span2 {
public:
    Span2() = default;
    BATON_FN constexpr Span2(T* data, IVec2 size, Index pitch)
        : data_(data), size_(size), pitch_(pitch) {}
    BATON_FN constexpr Span2(T* data, IVec2 size) : Span2(data, size, Index(size.x)) {}
    template <detail::WritableOf<T> U>
    BATON_FN constexpr Span2(Span2<U> other) : Span2(other.data(), other.size(), other.pitch()) {}

    BATON_FN constexpr T* data() const { return data_; }
    BATON_FN constexpr IVec2 size() const { return size_; }
    BATON_FN constexpr Index pitch() const { return pitch_; }
    BATON_FN constexpr T& operator[](IVec2 at) const {
        BATON_BOUNDS(at, size_, detail::dummy_element<T>());
        return data_[Index(at.y) * pitch_ + Index(at.x)];
    }

private:
    T* data_ = nullptr;
    IVec2 size_{};
    Index pitch_ = 0;
};

/// Slices of rows. Both pitches count elements.
template <class T> class Span3 {
public:
    Span3() = default;
    BATON_FN constexpr Span3(T* data, IVec3 size, Index pitch, Index slice_pitch)
        : data_(data), size_(size), pitch_(pitch), slice_pitch_(slice_pitch) {}
    BATON_FN constexpr Span3(T* data, IVec3 size)
        : Span3(data, size, Index(size.x), Index(size.x) * Index(size.y)) {}
    template <detail::WritableOf<T> U>
    BATON_FN constexpr Span3(Span3<U> other)
        : Span3(other.data(), other.size(), other.pitch(), other.slice_pitch()) {}

    BATON_FN constexpr T* data() const { return data_; }
    BATON_FN constexpr IVec3 size() const { return size_; }
    BATON_FN constexpr Index pitch() const { return pitch_; }
    BATON_FN constexpr Index slice_pitch() const { return slice_pitch_; }
    BATON_FN constexpr T& operator[](IVec3 at) const {
        BATON_BOUNDS(at, size_, detail::dummy_element<T>());
        return data_[Index(at.z) * slice_pitch_ + Index(at.y) * pitch_ + Index(at.x)];
    }

private:
    T* data_ = nullptr;
    IVec3 size_{};
    Index pitch_ = 0, slice_pitch_ = 0;
};

} // namespace baton
