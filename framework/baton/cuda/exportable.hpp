#pragma once

#include <baton/cuda/object.hpp>

namespace baton::cuda {

/// Device memory, not cleared, that GL or Vulkan can import. Wraps cuMemGetAllocationGranularity,
/// cuMemCreate, cuMemRelease, cuMemAddressReserve, cuMemAddressFree, cuMemMap, cuMemUnmap,
/// cuMemSetAccess and cuMemExportToShareableHandle.
class ExportableMemory : public Object<CUmemGenericAllocationHandle, &Driver::MemRelease> {
public:
    /// Throws `unsupported` if the device cannot export memory.
    ExportableMemory(const Context& context, Index bytes, std::string label = "exportable memory");

    void* data() const { return address_.get(); }
    /// What was asked for, rounded up to the device's pages. Import with this size.
    Index bytes() const { return bytes_; }
    /// A new file descriptor, for the caller to close or hand on.
    [[nodiscard]] int export_descriptor() const;

private:
    Index bytes_ = 0;
    std::shared_ptr<void> address_;
};

} // namespace baton::cuda
