// Linear memory with an element type and an extent. It starts with unknown contents.
#pragma once

#include <baton/cuda/pool.hpp>
#include <baton/cuda/view.hpp>

#include <span>

namespace baton::cuda {

struct DeviceMemoryOptions {
    std::string label = "device memory";
    /// Pads each row so that the next starts at an address that suits the GPU and its textures.
    bool pitched = false;
};

struct HostMemoryOptions {
    std::string label = "pinned memory";
    /// Quick for the host to write and the GPU to read, and very slow for the host to read.
    bool write_combined = false;
    /// Kernels can access it directly, with no copy (zero-copy memory).
    bool mapped = false;
};

/// Plain bytes by which another process on this machine opens a `DeviceMemory`.
struct ExportedMemory {
    CUipcMemHandle allocation;
    Index offset, element_bytes;
    Extent extent;
    Index pitch;
};

/// The parts of the classes below that need no element type.
namespace internal::regions {

Region allocate(const Context& context, const Extent& extent, Index element_bytes,
                const DeviceMemoryOptions& options);
Region allocate(const Context& context, const Extent& extent, Index element_bytes,
                const HostMemoryOptions& options);
Region allocate(const MemoryPool& pool, const Extent& extent, Index element_bytes,
                const Stream& stream, std::string label);
Region page_lock(const Context& context, const Region& host, const HostMemoryOptions& options);
/// Checks `layout` against what its address points into.
Region borrow(const Context& context, Region layout, Index alignment, std::string label);
Region map(const Region& pinned);
ExportedMemory export_handle(const Region& memory);
Region open(const Context& context, const ExportedMemory& exported, Index element_bytes,
            std::string label);
/// Throws `moved_from` if it has no owner.
void check_present(const Region& region);

} // namespace internal::regions

/// What `DeviceMemory` and `HostMemory` share. A const one is read-only.
template <class T> class TypedMemory {
public:
    using Element = T;

    TypedMemory(TypedMemory&&) noexcept = default;
    TypedMemory& operator=(TypedMemory&&) noexcept = default;

    const Extent& extent() const { return region().extent; }
    Index size() const { return extent().count(); }
    const Context& context() const { return region().owner->context; }
    const std::string& label() const { return region().owner->label; }

    T* data() { return static_cast<T*>(region().base); }
    const T* data() const { return static_cast<T*>(region().base); }

    View<T> view() { return View<T>{region()}; }
    View<const T> view() const { return View<const T>{region()}; }
    View<T> part(const Offset& at, const Extent& size) { return view().part(at, size); }
    View<const T> part(const Offset& at, const Extent& size) const { return view().part(at, size); }

protected:
    explicit TypedMemory(Region region) : region_(std::move(region)) {}

    const Region& region() const {
        internal::regions::check_present(region_);
        return region_;
    }

private:
    Region region_;
};

/// Elements on the GPU, in up to three dimensions. Wraps the calls of `Memory` and `MemoryPool`,
/// cuIpcGetMemHandle, cuIpcOpenMemHandle and cuIpcCloseMemHandle.
template <class T> class DeviceMemory : public TypedMemory<T> {
public:
    DeviceMemory(const Context& context, const Extent& extent,
                 const DeviceMemoryOptions& options = {})
        : DeviceMemory(internal::regions::allocate(context, extent, sizeof(T), options)) {}

    /// Allocated, and in the end freed, in the order of `stream`. Another stream must wait for
    /// `stream` before using the memory, and `stream` must wait for that use before the memory is
    /// freed.
    DeviceMemory(const MemoryPool& pool, const Extent& extent, const Stream& stream,
                 std::string label = "pooled memory")
        : DeviceMemory(
              internal::regions::allocate(pool, extent, sizeof(T), stream, std::move(label))) {}

    /// Checks that the elements are aligned and lie within one allocation on the context's device.
    /// `pitch` counts elements, and is the width if left out.
    static DeviceMemory borrow(const Context& context, T* data, const Extent& extent,
                               std::string label = "borrowed memory",
                               std::optional<Index> pitch = {}) {
        return DeviceMemory{internal::regions::borrow(
            context, {{}, Place::device, data, sizeof(T), extent, pitch.value_or(extent.width)},
            alignof(T), std::move(label))};
    }

    /// This must live until the other process has closed it. Pooled memory cannot be exported.
    ExportedMemory export_handle() const {
        return internal::regions::export_handle(this->region());
    }
    static DeviceMemory open(const Context& context, const ExportedMemory& exported,
                             std::string label = "shared memory") {
        return DeviceMemory{
            internal::regions::open(context, exported, sizeof(T), std::move(label))};
    }

    CUdeviceptr handle() const { return reinterpret_cast<CUdeviceptr>(this->data()); }
    /// Elements from the start of one row to the next.
    Index pitch() const { return this->region().pitch; }

    Span<T> span() { return this->view().span(); }
    Span2<T> span2() { return this->view().span2(); }
    Span3<T> span3() { return this->view().span3(); }
    Span<const T> span() const { return this->view().span(); }
    Span2<const T> span2() const { return this->view().span2(); }
    Span3<const T> span3() const { return this->view().span3(); }

private:
    explicit DeviceMemory(Region region) : TypedMemory<T>(std::move(region)) {}
};

/// Page-locked elements on the host, which a stream copies without blocking. Wraps the calls of
/// `PinnedMemory` and `RegisteredMemory`, and cuMemHostGetDevicePointer.
template <class T> class HostMemory : public TypedMemory<T> {
public:
    HostMemory(const Context& context, const Extent& extent, const HostMemoryOptions& options = {})
        : HostMemory(internal::regions::allocate(context, extent, sizeof(T), options)) {}

    /// Registers the caller's own elements, which must outlive this and its views.
    static HostMemory page_lock(const Context& context, std::span<T> elements,
                                const HostMemoryOptions& options = {}) {
        return HostMemory{
            internal::regions::page_lock(context, cuda::view(elements).region(), options)};
    }
    /// Checks that the elements are page-locked already.
    static HostMemory borrow(const Context& context, T* data, const Extent& extent,
                             std::string label = "borrowed memory") {
        return HostMemory{internal::regions::borrow(
            context, {{}, Place::pinned, data, sizeof(T), extent}, alignof(T), std::move(label))};
    }

    /// The same elements at the address where kernels find them: `memory.mapped().span()`.
    View<T> mapped() { return View<T>{internal::regions::map(this->region())}; }
    View<const T> mapped() const { return View<const T>{internal::regions::map(this->region())}; }

    T& operator[](Index i) { return this->data()[i]; }
    const T& operator[](Index i) const { return this->data()[i]; }
    T* begin() { return this->data(); }
    T* end() { return this->data() + this->size(); }
    const T* begin() const { return this->data(); }
    const T* end() const { return this->data() + this->size(); }

private:
    explicit HostMemory(Region region) : TypedMemory<T>(std::move(region)) {}
};

} // namespace baton::cuda
