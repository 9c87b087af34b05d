#pragma once

#include <baton/cuda/stream.hpp>

namespace baton::cuda {

struct PoolOptions {
    std::string label = "pool";
    /// Memory past this goes back to the system when a stream is waited for.
    Index keep_bytes = ~Index{0};
};

/// Device memory that is allocated and freed in a stream's order, with no wait for the GPU: see
/// `DeviceMemory`. Wraps cuMemPoolCreate, cuMemPoolDestroy, cuMemPoolSetAttribute,
/// cuMemPoolGetAttribute, cuMemPoolTrimTo, cuMemAllocFromPoolAsync and cuMemFreeAsync.
class MemoryPool : public Object<CUmemoryPool, &Driver::MemPoolDestroy> {
public:
    /// Throws `unsupported` on a device without pools.
    explicit MemoryPool(const Context& context, const PoolOptions& options = {});
    static MemoryPool borrow(const Context& context, CUmemoryPool handle,
                             std::string label = "pool");

    struct Block {
        void* data;
        Hold hold; ///< Frees it, in the same stream.
    };
    Block allocate(Index bytes, const Stream& stream, std::string label) const;

    Index used_bytes() const { return attribute(CU_MEMPOOL_ATTR_USED_MEM_CURRENT); }
    /// What it has taken from the device, used or not.
    Index reserved_bytes() const { return attribute(CU_MEMPOOL_ATTR_RESERVED_MEM_CURRENT); }
    /// Gives back unused memory.
    void trim(Index keep_bytes = 0);

private:
    using Object::Object;

    Index attribute(CUmemPool_attribute which) const;
};

} // namespace baton::cuda
