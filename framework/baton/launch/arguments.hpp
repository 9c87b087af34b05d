// Checks and packs the arguments of a kernel that is known only at run time.
#pragma once

#include <baton/core/type_name.hpp>
#include <baton/kernel/span.hpp>
#include <baton/launch/calculator.hpp>

#include <cstring>
#include <type_traits>

namespace baton {

struct KernelParameter {
    std::string type; ///< As `type_name` spells it; empty if only the size is known.
    Index bytes = 0;
    Index offset = 0; ///< Its position in the packed arguments.
};

/// A kernel's name and parameters.
struct KernelSignature {
    std::string name;
    /// An element kernel's index parameter is left out.
    std::vector<KernelParameter> parameters;
    Index bytes = 0;      ///< The size of the packed arguments.
    int element_rank = 0; ///< The dimensions of an element kernel's index; 0 for other kernels.

    /// Appends a parameter of a `__global__` function.
    void add(Index size, std::string type = {});
    /// The items of a launch over `extent`, in the rank of this kernel's index.
    Items items(const Extent& extent) const;
};

/// "scale(Index, baton::Span<float>, float)", or with sizes alone, "scale(16 bytes, 4 bytes)".
std::string to_string(const KernelSignature& signature);

namespace detail {

/// The arguments of one launch, added in order. A wrong one throws `bad_argument`, which gives its
/// position.
class KernelArguments {
    // NOLINTNEXTLINE(bugprone-sizeof-expression): of a pointer, its own size is meant
    template <class T> static constexpr Index size_of = sizeof(T);

public:
    /// Throws if `count` is not the number of parameters. The signature must outlive this.
    KernelArguments(const KernelSignature& signature, Index count);

    template <class T> void add(T& argument) {
        if constexpr (requires { argument.view().span(); })
            add_memory(argument);
        else
            add_value(argument);
    }

    /// Takes the parameter's own type, or its writable form. Where types are known, numbers convert
    /// too, except a fraction to a whole number, and a value that does not fit.
    template <class T> void add_value(const T& value) {
        static_assert(std::is_trivially_copyable_v<T> && !std::is_array_v<T>,
                      "kernel arguments are copied to the device byte by byte");
        if (takes<T>()) return put(value);
        if constexpr (std::is_arithmetic_v<T>) {
            if (convert(static_cast<long double>(value), std::is_integral_v<T>)) return;
        } else if constexpr (std::is_null_pointer_v<T>) {
            if (next().type.ends_with('*')) return put(value);
        } else if (takes_read_only(&value)) {
            return put(value);
        }
        refuse(type_name<T>(), size_of<T>);
    }

    /// Takes a `cuda::DeviceMemory` or `cuda::View` for a span or pointer of its elements.
    template <class Memory> void add_memory(Memory& memory) {
        const auto view = memory.view();
        using T = typename decltype(view)::Element;
        if (takes_view<Span<T>>()) return put(view.span());
        if (takes_view<Span2<T>>()) return put(view.span2());
        if (takes_view<Span3<T>>()) return put(view.span3());
        if (takes_view<T*>()) return put(static_cast<T*>(view.region().kernel_address(0)));
        refuse((std::is_const_v<T> ? "read-only memory of " : "memory of ") + type_name<T>());
    }

    /// Whether the next parameter is a T, as far as can be told.
    template <class T> bool takes() const {
        return next().bytes == size_of<T> && (next().type.empty() || next().type == type_name<T>());
    }
    /// Gives the next parameter its value, once `takes` has agreed.
    template <class T> void put(const T& value) {
        std::memcpy(bytes_.data() + next().offset, &value, size_of<T>);
        ++position_;
    }
    /// Throws for the next argument, which `given` describes. `bytes` is its size, or 0 if it has
    /// no fixed size.
    [[noreturn]] void refuse(std::string_view given, Index bytes = 0) const;

    /// The array of argument pointers for cuLaunchKernel; call it after adding every argument. An
    /// element kernel also receives `extent`.
    void** addresses(const Extent& extent);

private:
    const KernelParameter& next() const { return signature_.parameters[position_]; }
    bool convert(long double number, bool is_integer);

    template <class View> bool takes_view() const {
        return takes<View>() || takes_read_only(static_cast<const View*>(nullptr));
    }
    bool takes_read_only(const void* /*other*/) const { return false; }
    template <class T> bool takes_read_only(T* const* /*pointer*/) const {
        return takes<const T*>() || takes<const void*>() || (!std::is_const_v<T> && takes<void*>());
    }
    template <template <class> class View, class T>
        requires same<View<T>, Span<T>> || same<View<T>, Span2<T>> || same<View<T>, Span3<T>>
    bool takes_read_only(const View<T>* /*span*/) const {
        return takes<View<const T>>();
    }

    const KernelSignature& signature_;
    Index position_ = 0;
    std::vector<std::byte> bytes_;
    std::vector<void*> addresses_;
};

} // namespace detail
} // namespace baton
