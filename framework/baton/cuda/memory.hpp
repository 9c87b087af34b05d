// Untyped memory that CUDA can reach. `DeviceMemory` and `HostMemory` add an element type.
#pragma once

#include <baton/cuda/object.hpp>

namespace baton::cuda {

/// Linear device memory, not cleared. Wraps cuMemAlloc, cuMemAllocPitch and cuMemFree.
class Memory : public Object<CUdeviceptr, &Driver::MemFree> {
public:
    Memory(const Context& context, Index bytes, std::string label = "memory");
    /// Rows that each start at an address that suits the GPU, `bytes() / rows` apart.
    static Memory pitched(const Context& context, Index row_bytes, Index rows,
                          std::string label = "memory");
    /// Checks that the bytes lie within one allocation on the context's device.
    static Memory borrow(const Context& context, CUdeviceptr address, Index bytes,
                         std::string label = "memory");

    void* data() const { return reinterpret_cast<void*>(handle()); }
    Index bytes() const { return bytes_; }

private:
    Memory(const Context& context, std::string label, CUdeviceptr borrowed, Index bytes)
        : Object(context, std::move(label), borrowed), bytes_(bytes) {}

    Index bytes_;
};

/// Page-locked host memory, which copies without blocking. Wraps cuMemHostAlloc and cuMemFreeHost.
class PinnedMemory : public Object<void*, &Driver::MemFreeHost> {
public:
    /// `flags` are those named `CU_MEMHOSTALLOC_`.
    PinnedMemory(const Context& context, Index bytes, std::string label = "pinned memory",
                 unsigned flags = 0);
    /// Checks that the bytes are page-locked, whether allocated so or registered.
    static PinnedMemory borrow(const Context& context, void* data, Index bytes,
                               std::string label = "pinned memory");

    void* data() const { return handle(); }

private:
    using Object::Object;
};

/// Page-locks someone else's host memory, which must outlive it. Wraps cuMemHostRegister and
/// cuMemHostUnregister.
class RegisteredMemory : public Object<void*, &Driver::MemHostUnregister> {
public:
    /// `flags` are those named `CU_MEMHOSTREGISTER_`.
    RegisteredMemory(const Context& context, void* data, Index bytes,
                     std::string label = "registered memory", unsigned flags = 0);
    /// Checks that the bytes are page-locked already.
    static RegisteredMemory borrow(const Context& context, void* data, Index bytes,
                                   std::string label = "registered memory");

private:
    using Object::Object;
};

enum class Place { pageable, pinned, device, array };

struct PointerInfo {
    /// `pageable` for every address that CUDA does not know; the rest is then unset.
    Place place = Place::pageable;
    int device = -1;
    /// The bytes of its allocation that lie before it, and from it on.
    Index offset = 0, bytes_left = 0;
};

/// What an address points into. Wraps cuPointerGetAttributes.
PointerInfo query_pointer(const Context& context, const void* pointer);

} // namespace baton::cuda
