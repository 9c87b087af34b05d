#include <baton/cuda/exportable.hpp>

#include <baton/core/sizes.hpp>
#include <baton/core/text.hpp>

namespace baton::cuda {
namespace {

/// A range of addresses, and the memory that may be mapped there.
struct AddressRange {
    Context context;
    Index bytes;
    CUdeviceptr address = 0;
    bool mapped = false;

    AddressRange(const Context& owner, Index size) : context(owner.share()), bytes(size) {}
    AddressRange(const AddressRange&) = delete;
    AddressRange& operator=(const AddressRange&) = delete;
    ~AddressRange() {
        const Context::Scope driver{context, std::nothrow};
        if (!driver || address == 0) return;
        driver->CtxSynchronize().ignore(); // Unlike cuMemFree, an unmap does not wait for kernels.
        if (mapped) driver->MemUnmap(address, bytes).ignore();
        driver->MemAddressFree(address, bytes).ignore();
    }
};

} // namespace

ExportableMemory::ExportableMemory(const Context& context, Index bytes, std::string label)
    : Object(context, std::move(label)) {
    const std::string action = "allocate " + format_bytes(double(bytes)) + " for";
    const Device& device = context.device();
    if (!device.attribute(CU_DEVICE_ATTRIBUTE_VIRTUAL_MEMORY_MANAGEMENT_SUPPORTED) ||
        !device.attribute(CU_DEVICE_ATTRIBUTE_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR_SUPPORTED))
        throw Error{Errc::unsupported, action, this->label(),
                    device.name() + " cannot export memory"};

    CUmemAllocationProp wanted{};
    wanted.type = CU_MEM_ALLOCATION_TYPE_PINNED;
    wanted.requestedHandleTypes = CU_MEM_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR;
    wanted.location = {CU_MEM_LOCATION_TYPE_DEVICE, device.handle()};
    const Context::Scope driver = enter();
    Index page = 0;
    driver->MemGetAllocationGranularity(&page, &wanted, CU_MEM_ALLOC_GRANULARITY_MINIMUM)
        .check(action, this->label());
    bytes_ = divide_up(bytes, page) * page;
    create(action, &Driver::MemCreate, bytes_, &wanted, 0ull);

    const auto range = std::make_shared<AddressRange>(context, bytes_);
    driver->MemAddressReserve(&range->address, bytes_, page, 0, 0).check(action, this->label());
    driver->MemMap(range->address, bytes_, 0, handle(), 0).check(action, this->label());
    range->mapped = true;
    const CUmemAccessDesc access{wanted.location, CU_MEM_ACCESS_FLAGS_PROT_READWRITE};
    driver->MemSetAccess(range->address, bytes_, &access, 1).check(action, this->label());
    address_ = {range, reinterpret_cast<void*>(range->address)};
}

int ExportableMemory::export_descriptor() const {
    int descriptor = -1;
    enter()
        ->MemExportToShareableHandle(&descriptor, handle(),
                                     CU_MEM_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR, 0)
        .check("export", label());
    return descriptor;
}

} // namespace baton::cuda
