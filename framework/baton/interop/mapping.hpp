// Maps shared resources for kernels for the length of a scope.
#pragma once

#include <baton/compute/queue.hpp>
#include <baton/interop/shared.hpp>

#include <tuple>

namespace baton {

namespace detail {

class OpenMapping;

struct Request {
    std::shared_ptr<Resource> resource;
    Access access;
    std::optional<gl::Part> part; ///< For an image. Left empty: the whole image.
};

/// One resource of a mapping. Each call throws `mapping_ended` once the scope is over.
struct Slot {
    std::shared_ptr<OpenMapping> mapping;
    Index index;

    Linear<void> linear() const;
    Pixels<void> pixels(gl::Part part) const;
};

/// Where a `<<<>>>` launch goes if it names no stream.
enum class DefaultStream { legacy, per_thread };

// nvcc defines this for `--default-stream per-thread`. It may differ between a program's files.
#ifdef CUDA_API_PER_THREAD_DEFAULT_STREAM
constexpr DefaultStream default_stream_of_this_file = DefaultStream::per_thread;
#else
constexpr DefaultStream default_stream_of_this_file = DefaultStream::legacy;
#endif

/// Owns a mapping, and unmaps it when destroyed.
class MappingScope {
public:
    MappingScope(Queue& queue, std::vector<Request> requests,
                 DefaultStream default_stream = DefaultStream::legacy);
    MappingScope(MappingScope&&) noexcept = default;
    MappingScope& operator=(MappingScope&&) = delete;
    ~MappingScope();

    void end();
    Slot slot(Index index) const { return {mapping_, index}; }

private:
    std::shared_ptr<OpenMapping> mapping_;
};

} // namespace detail

/// A mapped buffer. It becomes a plain span only as a launch's argument, after a check that its
/// mapping is still open. `T` is const if it was mapped to read.
template <class T> class MappedBuffer {
public:
    using Element = T;

    MappedBuffer(detail::Slot slot, const Extent& extent, gl::Part /*unused*/)
        : slot_(std::move(slot)), extent_(extent) {}

    const Extent& extent() const { return extent_; }
    Index size() const { return extent_.count(); }
    /// The device's address, for your own launches while the mapping lasts. Do not keep it.
    T* data() const { return lend().data; }

    detail::Linear<T> lend() const {
        const detail::Linear<void> memory = slot_.linear();
        return {static_cast<T*>(memory.data), extent_, memory.device, memory.label};
    }

private:
    detail::Slot slot_;
    Extent extent_;
};

/// The same for an image.
template <class Pixel> class MappedImage {
public:
    using Element = Pixel;

    MappedImage(detail::Slot slot, const Extent& /*unused*/, gl::Part part)
        : slot_(std::move(slot)), part_(part) {}

    /// Another layer, face or level among those that are mapped.
    MappedImage operator[](gl::Part part) const { return {slot_, {}, part}; }
    Extent extent() const { return lend().storage->shape().extent; }

    detail::Pixels<Pixel> lend() const {
        const detail::Pixels<void> pixels = slot_.pixels(part_);
        return {pixels.storage, pixels.device, pixels.label};
    }

private:
    detail::Slot slot_;
    gl::Part part_;
};

/// A resource and what kernels will do with it, from `read`, `write` or `read_write`.
template <class View> struct Usage {
    detail::Request request;
    Extent extent;
};

namespace detail {
template <class T> inline constexpr bool is_usage = false;
template <class View> inline constexpr bool is_usage<Usage<View>> = true;
} // namespace detail

template <class T> Usage<MappedBuffer<const T>> read(const SharedBuffer<T>& buffer) {
    return {{buffer.resource(), Access::read}, buffer.extent()};
}
/// Kernels will write every element. The old contents are lost, which can save a copy.
template <class T> Usage<MappedBuffer<T>> write(SharedBuffer<T>& buffer) {
    return {{buffer.resource(), Access::write}, buffer.extent()};
}
template <class T> Usage<MappedBuffer<T>> read_write(SharedBuffer<T>& buffer) {
    return {{buffer.resource(), Access::read_write}, buffer.extent()};
}

// With a `part`, the rest of the image is left as it is.
template <class Pixel>
Usage<MappedImage<const Pixel>> read(const SharedImage<Pixel>& image,
                                     std::optional<gl::Part> part = {}) {
    return {{image.resource(), Access::read, part}};
}
template <class Pixel>
Usage<MappedImage<Pixel>> write(SharedImage<Pixel>& image, std::optional<gl::Part> part = {}) {
    return {{image.resource(), Access::write, part}};
}
template <class Pixel>
Usage<MappedImage<Pixel>> read_write(SharedImage<Pixel>& image, std::optional<gl::Part> part = {}) {
    return {{image.resource(), Access::read_write, part}};
}

/// Maps resources together, and unmaps them when it is destroyed. Earlier GL calls come before
/// later work in `queue`, and that work comes before the GL calls that follow the unmap.
///
///     const Mapping mapping{queue, read(from), write(to)};
///     const auto [in, out] = mapping.views();
template <class... Views> class [[nodiscard]] Mapping {
public:
    // A template, so that files with different default streams do not share one definition.
    template <detail::DefaultStream default_stream = detail::default_stream_of_this_file>
    explicit Mapping(Queue& queue, const Usage<Views>&... usages)
        : scope_(queue, {usages.request...}, default_stream),
          views_(make_views(std::index_sequence_for<Views...>{}, usages...)) {}

    const std::tuple<Views...>& views() const& { return views_; }
    void views() && = delete; // A temporary would unmap before its views were used.

    /// Unmaps early. Unlike the destructor, it reports failure.
    void end() { scope_.end(); }

private:
    template <Index... index>
    std::tuple<Views...> make_views(std::index_sequence<index...> /*order*/,
                                    const Usage<Views>&... usages) const {
        return {
            Views{scope_.slot(index), usages.extent, usages.request.part.value_or(gl::Part{})}...};
    }

    detail::MappingScope scope_;
    std::tuple<Views...> views_;
};

/// `with_mapped(queue, read(from), write(to), [&](auto& in, auto& out) { ... })` maps for the
/// length of the function that comes last.
template <class... Arguments> void with_mapped(Queue& queue, Arguments&&... arguments) {
    static_assert(sizeof...(Arguments) >= 2, "give the resources, then a function");
    static_assert((detail::is_usage<std::remove_cvref_t<Arguments>> + ...) + 1 ==
                      sizeof...(Arguments),
                  "give each resource as read(...), write(...) or read_write(...)");
    auto all = std::forward_as_tuple(arguments...);
    [&]<Index... index>(std::index_sequence<index...>) {
        Mapping mapping{queue, std::get<index>(all)...};
        std::apply(std::get<sizeof...(index)>(all), mapping.views());
        mapping.end();
    }(std::make_index_sequence<sizeof...(Arguments) - 1>{});
}

} // namespace baton
