#include <baton/cuda/typed_memory.hpp>

#include <baton/core/sizes.hpp>

#include <fmt/core.h>

#include <numeric>

namespace baton::cuda::internal::regions {
namespace {

class IpcMemory : public Object<CUdeviceptr, &Driver::IpcCloseMemHandle> {
public:
    IpcMemory(const Context& context, const CUipcMemHandle& allocation, std::string label)
        : Object(context, std::move(label)) {
        create("open another process's memory", &Driver::IpcOpenMemHandle, allocation,
               CU_IPC_MEM_LAZY_ENABLE_PEER_ACCESS);
    }
};

} // namespace

Region allocate(const Context& context, const Extent& extent, Index element_bytes,
                const DeviceMemoryOptions& options) {
    const Index bytes = bytes_of(extent, element_bytes, options.label);
    if (!options.pitched || bytes == 0) {
        const Memory memory{context, bytes, options.label};
        return {memory.hold(), Place::device, memory.data(), element_bytes, extent};
    }
    // Spans count their pitch in elements, so a row must be whole elements as well as aligned.
    const Index step = std::lcm(
        element_bytes, Index(context.device().attribute(CU_DEVICE_ATTRIBUTE_TEXTURE_ALIGNMENT)));
    const Index steps = divide_up(extent.width * element_bytes, step);
    const Index rows = extent.height * extent.depth;
    const Index padded = bytes_of({steps, rows}, step, options.label);
    const auto memory = Memory::pitched(context, padded / rows, rows, options.label);
    const Index pitch = memory.bytes() / rows / element_bytes;
    return {memory.hold(), Place::device, memory.data(), element_bytes, extent, pitch};
}

Region allocate(const Context& context, const Extent& extent, Index element_bytes,
                const HostMemoryOptions& options) {
    const unsigned flags = (options.write_combined ? CU_MEMHOSTALLOC_WRITECOMBINED : 0) |
                           (options.mapped ? CU_MEMHOSTALLOC_DEVICEMAP : 0);
    const PinnedMemory memory{context, bytes_of(extent, element_bytes, options.label),
                              options.label, flags};
    return {memory.hold(), Place::pinned, memory.data(), element_bytes, extent};
}

Region allocate(const MemoryPool& pool, const Extent& extent, Index element_bytes,
                const Stream& stream, std::string label) {
    const Index bytes = bytes_of(extent, element_bytes, label);
    const auto [data, hold] = pool.allocate(bytes, stream, std::move(label));
    return {hold, Place::device, data, element_bytes, extent};
}

Region page_lock(const Context& context, const Region& host, const HostMemoryOptions& options) {
    if (options.write_combined)
        throw Error{Errc::bad_argument, "page-lock", options.label,
                    "only new memory can be write-combined"};
    const RegisteredMemory memory{context, host.base, host.extent.count() * host.element_bytes,
                                  options.label,
                                  options.mapped ? CU_MEMHOSTREGISTER_DEVICEMAP : 0U};
    return {memory.hold(), Place::pinned, host.base, host.element_bytes, host.extent};
}

Region borrow(const Context& context, Region layout, Index alignment, std::string label) {
    const auto address = reinterpret_cast<CUdeviceptr>(layout.base);
    const auto [width, height, depth] = layout.extent;
    if (address % alignment != 0)
        throw Error{Errc::bad_argument, "borrow", label,
                    fmt::format("its address is not a multiple of {} bytes", alignment)};
    if (layout.pitch < width)
        throw Error{Errc::bad_argument, "borrow", label,
                    fmt::format("its pitch of {} is below its width of {}", layout.pitch, width)};
    // The last row needs no padding.
    const Index bytes = layout.extent.empty()
                            ? 0
                            : bytes_of({layout.pitch, height, depth}, layout.element_bytes, label) -
                                  (layout.pitch - width) * layout.element_bytes;
    layout.owner = layout.on_host()
                       ? PinnedMemory::borrow(context, layout.base, bytes, std::move(label)).hold()
                       : Memory::borrow(context, address, bytes, std::move(label)).hold();
    return layout;
}

Region map(const Region& pinned) {
    CUdeviceptr address = 0;
    if (!pinned.extent.empty())
        pinned.owner->context.enter()
            ->MemHostGetDevicePointer(&address, pinned.base, 0)
            .check("map", pinned.label());
    Region mapped = pinned;
    mapped.place = Place::device;
    mapped.base = reinterpret_cast<void*>(address);
    return mapped;
}

ExportedMemory export_handle(const Region& memory) {
    const Context& context = memory.owner->context;
    // Borrowed memory can start within an allocation, and only whole ones can be exported.
    const Index offset = query_pointer(context, memory.base).offset;
    ExportedMemory exported{{}, offset, memory.element_bytes, memory.extent, memory.pitch};
    context.enter()
        ->IpcGetMemHandle(&exported.allocation, reinterpret_cast<CUdeviceptr>(memory.base) - offset)
        .check("export", memory.label());
    return exported;
}

Region open(const Context& context, const ExportedMemory& exported, Index element_bytes,
            std::string label) {
    if (exported.element_bytes != element_bytes)
        throw Error{Errc::size_mismatch, "open", label,
                    fmt::format("its elements have {} bytes, not {}", exported.element_bytes,
                                element_bytes)};
    const IpcMemory memory{context, exported.allocation, std::move(label)};
    auto* data = reinterpret_cast<void*>(memory.handle() + exported.offset);
    return {memory.hold(), Place::device, data, element_bytes, exported.extent, exported.pitch};
}

void check_present(const Region& region) {
    detail::check_present(region.owner != nullptr, "CUDA memory");
}

} // namespace baton::cuda::internal::regions
