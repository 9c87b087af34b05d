// Turns what a caller passes to `launch` into what the kernel receives.
#pragma once

#include <baton/compute/device.hpp>
#include <baton/core/error.hpp>
#include <baton/kernel/span.hpp>
#include <baton/kernel/surface.hpp>
#include <baton/launch/arguments.hpp>

#include <type_traits>

namespace baton::detail {

/// Elements of type `T` can be viewed as another type `U` with the same meaning, and no more
/// rights.
template <class T, class U>
concept ElementsViewableAs =
    !same<T, U> && SameElement<T, U> && (std::is_const_v<U> || !std::is_const_v<T>);

template <class T, class U>
concept AlignedFor = alignof(T) >= alignof(U);

/// A non-owning view of linear memory, valid for one call. A buffer's or mapping's `lend()` returns
/// it.
template <class T> struct Linear {
    T* data;
    Extent extent;
    const Device* device;
    std::string_view label;

    template <class U>
        requires ElementsViewableAs<T, U> && AlignedFor<T, U>
    operator Linear<U>() const {
        return {reinterpret_cast<U*>(data), extent, device, label};
    }
};

/// A non-owning view of an image, valid for one call.
template <class Pixel> struct Pixels {
    ImageStorage* storage;
    const Device* device;
    std::string_view label;

    template <class U>
        requires ElementsViewableAs<Pixel, U>
    operator Pixels<U>() const {
        return {storage, device, label};
    }
};

/// An image, and how a texture reads it.
template <class Pixel> struct SampledPixels {
    ImageStorage* storage;
    const Device* device;
    std::string_view label;
    Sampling sampling;

    template <class U>
        requires SameElement<U, Pixel>
    SampledPixels(const Pixels<U>& image, Sampling how = default_sampling)
        : storage(image.storage), device(image.device), label(image.label), sampling(how) {}

    static constexpr Sampling default_sampling{
        format_of<Pixel>.is_integer() ? TextureFilter::nearest : TextureFilter::linear};
};

/// The size as ints. Throws `size_mismatch` unless it has `rank` dimensions at most, and they fit.
IVec3 checked_size(const Extent& extent, int rank, std::string_view label);
/// Throws `size_mismatch` unless the image has exactly this rank.
IVec3 checked_size(const ImageShape& shape, int rank, std::string_view label);

/// The handle for a `Texture`. Throws `bad_argument` for a linear filter on integer pixels.
Uint64 checked_texture(ImageStorage& image, Sampling sampling, std::string_view label);

/// Specialised for each parameter type that refers to memory: `make` builds the parameter from a
/// view of type `From`.
template <class Parameter> struct ViewOf;

template <class T> struct ViewOf<T*> {
    using From = Linear<T>;
    static T* make(const From& from) { return from.data; }
};

template <class T> struct ViewOf<Span<T>> {
    using From = Linear<T>;
    static Span<T> make(const From& from) { return {from.data, from.extent.count()}; }
};

template <class T> struct ViewOf<Span2<T>> {
    using From = Linear<T>;
    static Span2<T> make(const From& from) {
        return {from.data, checked_size(from.extent, 2, from.label).xy()};
    }
};

template <class T> struct ViewOf<Span3<T>> {
    using From = Linear<T>;
    static Span3<T> make(const From& from) {
        return {from.data, checked_size(from.extent, 3, from.label)};
    }
};

template <class Pixel, int Rank> struct ViewOf<SurfaceOf<Pixel, Rank>> {
    using From = Pixels<Pixel>;
    static SurfaceOf<Pixel, Rank> make(const From& from) {
        const IVec3 size = checked_size(from.storage->shape(), Rank, from.label);
        return {from.storage->surface(), per_component<int, Rank>([&](int i) { return size[i]; })};
    }
};

template <class Pixel, int Rank> struct ViewOf<TextureOf<Pixel, Rank>> {
    using From = SampledPixels<Pixel>;
    static TextureOf<Pixel, Rank> make(const From& from) {
        const IVec3 size = checked_size(from.storage->shape(), Rank, from.label);
        return {checked_texture(*from.storage, from.sampling, from.label),
                per_component<int, Rank>([&](int i) { return size[i]; }), from.sampling};
    }
};

/// A buffer, image or mapping whose `lend()` converts to `From`. A writable one suits a read-only
/// parameter, but not the other way round.
template <class Owner, class From>
concept ViewableAs = requires(Owner& owner) {
    { owner.lend() } -> std::convertible_to<From>;
};

/// An argument that refers to memory: a buffer, image or mapping, which is checked, or a plain span
/// or pointer, which is not.
template <class Parameter> struct ViewArgument {
    using From = typename ViewOf<Parameter>::From;

    Parameter value;
    const Device* device = nullptr;
    std::string_view label;

    template <std::convertible_to<Parameter> Plain> ViewArgument(Plain plain) : value(plain) {}
    template <ViewableAs<From> Owner>
    // NOLINTNEXTLINE(bugprone-forwarding-reference-overload): the concept rules out copies
    ViewArgument(Owner&& owner) : ViewArgument(From(owner.lend()), 0) {}

private:
    ViewArgument(const From& from, int /*tag*/)
        : value(ViewOf<Parameter>::make(from)), device(from.device), label(from.label) {}
};

/// A number. A floating-point value for an integer parameter does not compile, since the arguments
/// are probably in the wrong order.
template <class Parameter> struct NumberArgument {
    Parameter value;

    template <class Number>
        requires std::is_arithmetic_v<Number> &&
                 (std::is_floating_point_v<Parameter> || !std::is_floating_point_v<Number>)
    NumberArgument(Number number) : value(static_cast<Parameter>(number)) {}
};

template <class Parameter> struct ArgumentFor : Identity<const Parameter&> {
    static_assert(std::is_trivially_copyable_v<Parameter> && !std::is_reference_v<Parameter>,
                  "kernel parameters are copied to the device byte by byte");
};
template <class Parameter>
    requires std::is_arithmetic_v<Parameter>
struct ArgumentFor<Parameter> : Identity<NumberArgument<Parameter>> {};
template <class Parameter>
    requires requires { typename ViewOf<Parameter>::From; }
struct ArgumentFor<Parameter> : Identity<ViewArgument<Parameter>> {};

/// What a caller may pass for a kernel's parameter.
template <class Parameter> using Argument = typename ArgumentFor<Parameter>::Type;

/// Throws `wrong_device` unless `owner` is null or the same as `queue_device`.
void check_device(const Device& queue_device, const Device* owner, std::string_view label);

template <class Parameter>
Parameter unwrap([[maybe_unused]] const Device& queue_device, const Argument<Parameter>& argument) {
    if constexpr (std::is_same_v<Argument<Parameter>, const Parameter&>) {
        return argument;
    } else {
        if constexpr (!std::is_arithmetic_v<Parameter>)
            check_device(queue_device, argument.device, argument.label);
        return argument.value;
    }
}

/// Adds `from` as the first type in `Views` that matches the kernel's next parameter, if any does.
template <class... Views, class From> bool add_view(KernelArguments& arguments, const From& from) {
    return ((arguments.takes<Views>() && (arguments.put(ViewOf<Views>::make(from)), true)) || ...);
}

template <class T> void add_resource(KernelArguments& arguments, const Linear<T>& from) {
    if (add_view<Span<T>, Span2<T>, Span3<T>, T*>(arguments, from)) return;
    if (add_view<Span<const T>, Span2<const T>, Span3<const T>, const T*>(arguments, from)) return;
    if (arguments.takes<const void*>() || (!std::is_const_v<T> && arguments.takes<void*>()))
        return arguments.put(from.data);
    arguments.refuse((std::is_const_v<T> ? "a read-only buffer of " : "a buffer of ") +
                     type_name<T>());
}

template <class T> bool add_texture(KernelArguments& arguments, const SampledPixels<T>& from) {
    // Both texture types have the same size, and that may be all that is known of the parameter, so
    // try the image's own rank first.
    return from.storage->shape().rank == 3 ? add_view<Texture3<T>, Texture<T>>(arguments, from)
                                           : add_view<Texture<T>, Texture3<T>>(arguments, from);
}

template <class T> void add_resource(KernelArguments& arguments, const SampledPixels<T>& from) {
    if (!add_texture(arguments, from)) arguments.refuse("a filtered image of " + type_name<T>());
}

template <class T> void add_resource(KernelArguments& arguments, const Pixels<T>& from) {
    if (add_view<Surface<T>, Surface3<T>, Surface<const T>, Surface3<const T>>(arguments, from))
        return;
    if (add_texture(arguments, SampledPixels<Mutable<T>>{from})) return;
    arguments.refuse((std::is_const_v<T> ? "a read-only image of " : "an image of ") +
                     type_name<T>());
}

/// Converts an argument as `Argument` does, for a kernel whose parameters are known only at run
/// time.
template <class Value>
void add_argument(KernelArguments& arguments, const Device& queue_device, Value& value) {
    if constexpr (requires { value.lend(); }) {
        const auto resource = value.lend();
        check_device(queue_device, resource.device, resource.label);
        add_resource(arguments, resource);
    } else {
        arguments.add(value);
    }
}

/// The result of `filtered`. It refers to an lvalue image, and owns a temporary one.
template <class ImageOrReference> struct Filtered {
    ImageOrReference image;
    Sampling sampling;

    auto lend() const {
        using Pixel = Mutable<typename std::remove_cvref_t<ImageOrReference>::Element>;
        return SampledPixels<Pixel>{image.lend(), sampling};
    }
};

} // namespace baton::detail

namespace baton {

/// An image or a mapped image as the argument for a `Texture` or `Texture3`, with a choice of
/// filter and of what lies past its edges.
template <class AnyImage>
    requires requires(AnyImage& image) { image.lend().storage; }
detail::Filtered<AnyImage> filtered(AnyImage&& image, Sampling sampling = {}) {
    return {std::forward<AnyImage>(image), sampling};
}

} // namespace baton
