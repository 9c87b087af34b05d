// The one description of data that draws take.
#pragma once

#include <baton/compute/argument.hpp>
#include <baton/draw/draw_call.hpp>
#include <baton/draw/numbers.hpp>

#include <cstddef>
#include <optional>

namespace baton {

namespace detail {

template <class T>
concept Number = (std::is_arithmetic_v<T> && sizeof(T) <= 8) || same<T, Half> || same<T, Unorm8> ||
                 same<T, Unorm16>;

/// A `Buffer`, or a mapped `SharedBuffer`.
template <class Owner>
concept BufferLike = requires(const Owner& owner) { owner.lend().data; };

struct ElementFormat {
    NumberKind kind;
    Uint8 bytes; ///< Of one number.
    int components;
    Index size;                              ///< Of the element, with any padding or other members.
    std::ptrdiff_t offset = 0, step = bytes; ///< Of the first number, and on to the next.
};

// A position may inherit its members, which compilers lay out as any others.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Winvalid-offsetof"
/// Of a number, or of a `Vec3`, `float4`, `glm::dvec2`, `int[3]` or `std::array<float, 2>`.
template <class T> constexpr ElementFormat element_format() {
    if constexpr (Number<T>) {
        return {same<T, bool>                         ? NumberKind::boolean
                : same<T, Unorm8> || same<T, Unorm16> ? NumberKind::normalised
                : !std::is_integral_v<T>              ? NumberKind::floating
                : std::is_signed_v<T>                 ? NumberKind::signed_integer
                                                      : NumberKind::unsigned_integer,
                sizeof(T), 1, sizeof(T)};
    } else if constexpr (requires(T vector) { vector.x; }) {
        const ElementFormat x = element_format<std::remove_cv_t<decltype(T::x)>>();
        constexpr int count = named_components<T>();
        ElementFormat format{x.kind, x.bytes, count, sizeof(T), offsetof(T, x)};
        if constexpr (count > 1) format.step = std::ptrdiff_t(offsetof(T, y) - offsetof(T, x));
        if constexpr (count > 2) {
            constexpr Index step = offsetof(T, y) - offsetof(T, x);
            static_assert(offsetof(T, z) == offsetof(T, y) + step,
                          "x, y and z must be evenly spaced");
            if constexpr (count > 3)
                if (offsetof(T, w) != offsetof(T, z) + step) format.components = 3;
        }
        return format;
    } else {
        static_assert(
            requires(T array) { array[0]; },
            "an element is a number or a vector; for a struct, name a member too");
        const ElementFormat first =
            element_format<std::remove_cvref_t<decltype(std::declval<T&>()[0])>>();
        return {first.kind, first.bytes, int(sizeof(T) / first.bytes), sizeof(T)};
    }
}
#pragma GCC diagnostic pop

/// The memory that a view lies in.
struct ViewMemory {
    Index address = 0;          ///< 0 for a shared buffer, which has none until it is mapped.
    std::optional<Index> bytes; ///< Unknown for a pointer.
    const Device* device = nullptr;
    const AnySharedBuffer* shared = nullptr;
};

template <class T> struct TypedMemory {
    using Element = T;
    ViewMemory memory;
    Extent extent;
};

template <class T> TypedMemory<T> memory_of(const T* data) {
    return {{reinterpret_cast<Index>(data)}};
}
template <class T> TypedMemory<T> memory_of(const SharedBuffer<T>& buffer) {
    return {{0, buffer.size() * sizeof(T), nullptr, &buffer}, buffer.extent()};
}
template <BufferLike Owner> auto memory_of(const Owner& buffer) {
    const auto lent = buffer.lend();
    auto typed = detail::memory_of(lent.data);
    typed.memory.bytes = lent.extent.count() * sizeof *lent.data;
    typed.memory.device = lent.device;
    typed.extent = lent.extent;
    return typed;
}

/// A buffer of either kind, a mapping or a pointer.
template <class Data>
concept Viewable = requires(const Data& data) { detail::memory_of(data); };
template <class Data>
concept SizedViewable = Viewable<Data> && !std::is_pointer_v<Data>;
template <class Data>
using ElementIn = typename decltype(detail::memory_of(std::declval<const Data&>()))::Element;

} // namespace detail

/// Where the numbers of a `StridedView` lie. Distances are in bytes, and may be negative or 0.
/// Those left empty follow from the ones before them, with no gaps.
struct StridedLayout {
    /// For plain numbers: how many make one element, such as 3 for positions or RGB.
    std::optional<int> components{};
    /// The components are whole arrays, one after another, as in a CHW image.
    bool planar = false;
    std::optional<std::ptrdiff_t> component{}, x{}, y{}, z{};
    std::ptrdiff_t offset = 0; ///< Of the first element.
};

/// Elements of one to four numbers in a device's memory, in up to three dimensions. The numbers are
/// floats, doubles, halves, `Unorm`s, bools or integers. It refers to the memory, and owns nothing.
/// Each draw checks it against the memory.
class StridedView {
public:
    /// All of a `Buffer`, a `SharedBuffer` or a mapping.
    template <detail::SizedViewable Data>
    StridedView(const Data& buffer) : StridedView(buffer, detail::memory_of(buffer).extent) {}
    /// One member of each element: `{bodies, &Body::velocity}`.
    template <detail::SizedViewable Data, class T, class Member>
    StridedView(const Data& buffer, Member T::* member)
        : StridedView(buffer, detail::memory_of(buffer).extent, member) {}

    /// From a device pointer, or a buffer in another shape: `{numbers, count, {.components = 3}}`.
    template <detail::Viewable Data>
    StridedView(const Data& data, const Extent& size, const StridedLayout& layout = {})
        : StridedView(detail::memory_of(data).memory,
                      detail::element_format<detail::ElementIn<Data>>(), size, layout) {}
    template <detail::Viewable Data, class T, class Member>
    StridedView(const Data& data, const Extent& size, Member T::* member)
        : StridedView(detail::memory_of(data).memory, detail::element_format<Member>(), size,
                      {.x = sizeof(T), .offset = offset_of(member)}) {
        static_assert(detail::same<T, detail::ElementIn<Data>>, "it is a member of another type");
    }

    template <class T> StridedView(Span<T> list) : StridedView(list.data(), list.size()) {}
    template <class T>
    StridedView(Span2<T> rows)
        : StridedView(rows.data(), rows.size(), {.y = rows.pitch() * sizeof(T)}) {}
    template <class T>
    StridedView(Span3<T> slices)
        : StridedView(slices.data(), slices.size(),
                      {.y = slices.pitch() * sizeof(T), .z = slices.slice_pitch() * sizeof(T)}) {}

    template <std::same_as<Attribute> A>
    explicit StridedView(const A& attribute) : StridedView(of(attribute)) {}
    /// For a type that is known only at run time.
    StridedView(const detail::ViewMemory& memory, const detail::ElementFormat& format,
                const Extent& size, const StridedLayout& layout);

    /// Makes the components of one view from two to four arrays of scalars: x, y and z, or red,
    /// green and blue. Throws `size_mismatch` or `wrong_device` unless they agree.
    static StridedView separate(std::initializer_list<StridedView> arrays);

    /// With two axes exchanged. x is 0.
    StridedView transposed(int a = 0, int b = 1) const;
    StridedView flipped(int axis) const;
    /// One number of each element.
    StridedView component(int index) const;
    /// The first `count` elements of a list.
    StridedView first(Index count) const;

    int components() const { return elements_.component_count; }

    Extent extent;
    const Device* device = nullptr; ///< Null if only the address is known.

    // For draws.
    detail::StridedElements elements() const;
    const detail::ViewMemory& memory(int component) const { return memory_.at(Index(component)); }

protected:
    detail::StridedElements elements_;

private:
    template <class T, class Member> static std::ptrdiff_t offset_of(Member T::* member) {
        alignas(T) const char storage[sizeof(T)]{};
        const T* const element = reinterpret_cast<const T*>(storage);
        return std::ptrdiff_t(reinterpret_cast<Index>(&(element->*member)) -
                              reinterpret_cast<Index>(element));
    }
    static StridedView of(const Attribute& attribute);
    detail::Stride& stride_of(int axis, int component);

    std::array<detail::ViewMemory, 4> memory_{}; ///< For each component.
};

} // namespace baton
