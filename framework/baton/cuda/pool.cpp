#include <baton/cuda/pool.hpp>

namespace baton::cuda {
namespace {

struct PoolAllocation : internal::KeepAlive {
    Hold pool;
    CUstream stream = nullptr;
    CUdeviceptr address = 0;

    ~PoolAllocation() {
        if (const Context::Scope driver{context, std::nothrow}; driver && address)
            driver->MemFreeAsync(address, stream).ignore();
    }
};

} // namespace

MemoryPool::MemoryPool(const Context& context, const PoolOptions& options)
    : Object(context, options.label) {
    if (!context.device().attribute(CU_DEVICE_ATTRIBUTE_MEMORY_POOLS_SUPPORTED))
        throw Error{Errc::unsupported, "create pool", label(), "the device has no memory pools"};
    CUmemPoolProps properties{};
    properties.allocType = CU_MEM_ALLOCATION_TYPE_PINNED;
    properties.location.type = CU_MEM_LOCATION_TYPE_DEVICE;
    properties.location.id = context.device().index();
    create("create pool", &Driver::MemPoolCreate, &properties);
    cuuint64_t keep = options.keep_bytes;
    enter()
        ->MemPoolSetAttribute(handle(), CU_MEMPOOL_ATTR_RELEASE_THRESHOLD, &keep)
        .check("create pool", label());
}

MemoryPool MemoryPool::borrow(const Context& context, CUmemoryPool handle, std::string label) {
    return {context, std::move(label), handle};
}

MemoryPool::Block MemoryPool::allocate(Index bytes, const Stream& stream, std::string label) const {
    stream.context().check_same(context(), "allocate from pool", this->label());
    const auto allocation = std::make_shared<PoolAllocation>();
    allocation->context = context().share();
    allocation->label = std::move(label);
    allocation->parent = stream.hold();
    allocation->pool = hold();
    allocation->stream = stream.handle();
    CUdeviceptr address = 0;
    if (bytes > 0)
        enter()
            ->MemAllocFromPoolAsync(&address, bytes, handle(), stream.handle())
            .check("allocate", allocation->label);
    allocation->address = address;
    return {reinterpret_cast<void*>(address), allocation};
}

void MemoryPool::trim(Index keep_bytes) {
    enter()->MemPoolTrimTo(handle(), keep_bytes).check("trim pool", label());
}

Index MemoryPool::attribute(CUmemPool_attribute which) const {
    cuuint64_t value = 0;
    enter()->MemPoolGetAttribute(handle(), which, &value).check("inspect pool", label());
    return value;
}

} // namespace baton::cuda
