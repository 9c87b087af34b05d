#include <baton/cuda/memory.hpp>

#include <baton/core/text.hpp>

#include <fmt/core.h>

#include <array>

namespace baton::cuda {
namespace {

std::string allocating(Index bytes) {
    return "allocate " + format_bytes(double(bytes)) + " for";
}

void check_borrowed(const Context& context, const void* data, Index bytes, Place place,
                    std::string_view label) {
    if (bytes == 0) return;
    const PointerInfo found = query_pointer(context, data);
    if (found.place != place)
        throw Error{Errc::bad_argument, "borrow", label,
                    place == Place::device ? "the address is not in device memory"
                                           : "the address is not in page-locked host memory"};
    if (place == Place::device && found.device != context.device().index())
        throw Error{
            Errc::wrong_device, "borrow", label,
            fmt::format("it is on cuda:{}, not cuda:{}", found.device, context.device().index())};
    if (bytes > found.bytes_left)
        throw Error{Errc::out_of_range, "borrow", label,
                    fmt::format("it takes {} bytes, and its allocation ends after {}", bytes,
                                found.bytes_left)};
}

} // namespace

Memory::Memory(const Context& context, Index bytes, std::string label)
    : Object(context, std::move(label)), bytes_(bytes) {
    if (bytes > 0) create(allocating(bytes), &Driver::MemAlloc, bytes); // The driver refuses 0.
}

Memory Memory::pitched(const Context& context, Index row_bytes, Index rows, std::string label) {
    Memory memory{context, 0, std::move(label)};
    if (row_bytes == 0 || rows == 0) return memory;
    constexpr unsigned widest_access = 16;
    Index pitch = 0;
    memory.create(allocating(row_bytes * rows), &Driver::MemAllocPitch, &pitch, row_bytes, rows,
                  widest_access);
    memory.bytes_ = pitch * rows;
    return memory;
}

Memory Memory::borrow(const Context& context, CUdeviceptr address, Index bytes, std::string label) {
    check_borrowed(context, reinterpret_cast<void*>(address), bytes, Place::device, label);
    return {context, std::move(label), address, bytes};
}

PinnedMemory::PinnedMemory(const Context& context, Index bytes, std::string label, unsigned flags)
    : Object(context, std::move(label)) {
    if (bytes > 0) create(allocating(bytes), &Driver::MemHostAlloc, bytes, flags);
}

PinnedMemory PinnedMemory::borrow(const Context& context, void* data, Index bytes,
                                  std::string label) {
    check_borrowed(context, data, bytes, Place::pinned, label);
    return {context, std::move(label), data};
}

RegisteredMemory::RegisteredMemory(const Context& context, void* data, Index bytes,
                                   std::string label, unsigned flags)
    : Object(context, std::move(label)) {
    if (bytes == 0) return;
    enter()->MemHostRegister(data, bytes, flags).check("page-lock", this->label());
    adopt(data);
}

RegisteredMemory RegisteredMemory::borrow(const Context& context, void* data, Index bytes,
                                          std::string label) {
    check_borrowed(context, data, bytes, Place::pinned, label);
    return {context, std::move(label), data};
}

PointerInfo query_pointer(const Context& context, const void* pointer) {
    if (!pointer) return {};
    unsigned type = 0;
    int device = -1;
    CUdeviceptr start = 0, on_device = 0;
    Index bytes = 0;
    std::array which{CU_POINTER_ATTRIBUTE_MEMORY_TYPE, CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL,
                     CU_POINTER_ATTRIBUTE_RANGE_START_ADDR, CU_POINTER_ATTRIBUTE_RANGE_SIZE,
                     CU_POINTER_ATTRIBUTE_DEVICE_POINTER};
    std::array<void*, which.size()> values{&type, &device, &start, &bytes, &on_device};
    const auto address = reinterpret_cast<CUdeviceptr>(pointer);
    context.enter()
        ->PointerGetAttributes(unsigned(which.size()), which.data(), values.data(), address)
        .check("query a pointer");
    if (type == 0) return {};
    // Registered memory can have two addresses, and the range may be given in either.
    const Index offset = address - start < bytes ? address - start : on_device - start;
    return {type == CU_MEMORYTYPE_HOST ? Place::pinned : Place::device, device, offset,
            offset < bytes ? bytes - offset : 0};
}

} // namespace baton::cuda
