// Untyped memory that CUDA can reach.
#pragma once

#include <baton/cuda/object.hpp>

namespace baton::cuda {

/// Linear device memory, not cleared. Wraps cuMemAlloc and cuMemFree.
class Memory : public Object<CUdeviceptr, &Driver::MemFree> {
public:
    Memory(const Context& context, Index bytes, std::string label = "memory");

    void* data() const { return reinterpret_cast<void*>(handle()); }
    Index bytes() const { return bytes_; }

private:
    Index bytes_;
};

/// Page-locked host memory, which copies without blocking. Wraps cuMemHostAlloc and cuMemFreeHost.
class PinnedMemory : public Object<void*, &Driver::MemFreeHost> {
public:
    PinnedMemory(const Context& context, Index bytes, std::string label = "pinned memory");

    void* data() const { return handle(); }
};

/// Page-locks someone else's host memory, which must outlive it. Wraps cuMemHostRegister and
/// cuMemHostUnregister.
class RegisteredMemory : public Object<void*, &Driver::MemHostUnregister> {
public:
    RegisteredMemory(const Context& context, void* data, Index bytes,
                     std::string label = "registered memory");
};

} // namespace baton::cuda
