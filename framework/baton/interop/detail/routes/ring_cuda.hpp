// The export route's ring: slots of device memory that GL imports as buffers.
#pragma once

#include <baton/compute/queue.hpp>
#include <baton/cuda/exportable.hpp>
#include <baton/interop/detail/routes/imported_memory.hpp>

#include <vector>

namespace baton::detail {

/// Slot numbers wrap around.
class Ring {
public:
    Ring(const gl::Context& context, const Device& device, Index slot_bytes, Index depth,
         const std::string& label);
    Ring(const Ring&) = delete;
    Ring& operator=(const Ring&) = delete;
    ~Ring();

    Index depth() const { return depth_; }
    Index bytes() const { return memory_.bytes(); }
    std::byte* data(Index slot) const;
    unsigned id(Index slot) const { return buffers_[slot % depth_].id(); }

    /// Tells GL that CUDA has written the slot.
    void mark_written(Index slot) const;

private:
    Index tag_offset() const { return stride_ - sizeof(Uint32); }
    gl::Object import_verified(Queue& queue, Index slot) const;

    Index depth_, stride_;
    cuda::ExportableMemory memory_;
    ImportedMemory imported_;
    std::vector<gl::Object> buffers_;
};

} // namespace baton::detail
