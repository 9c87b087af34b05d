#include <baton/cuda/memory.hpp>

#include <baton/core/text.hpp>

namespace baton::cuda {

Memory::Memory(const Context& context, Index bytes, std::string label)
    : Object(context, std::move(label)), bytes_(bytes) {
    if (bytes > 0) // The driver refuses 0.
        create("allocate " + format_bytes(double(bytes)) + " for", &Driver::MemAlloc, bytes);
}

PinnedMemory::PinnedMemory(const Context& context, Index bytes, std::string label)
    : Object(context, std::move(label)) {
    if (bytes > 0) create("allocate", &Driver::MemHostAlloc, bytes, 0U);
}

RegisteredMemory::RegisteredMemory(const Context& context, void* data, Index bytes,
                                   std::string label)
    : Object(context, std::move(label)) {
    enter()->MemHostRegister(data, bytes, 0).check("page-lock", this->label());
    adopt(data);
}

} // namespace baton::cuda
