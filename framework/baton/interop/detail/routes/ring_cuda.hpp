// Private to interop/: slots of device memory that GL sees as buffers.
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
    void announce(Index slot) const;

private:
    Index spare_word() const { return stride_ - sizeof(Uint32); }
    gl::Object proven_buffer(Queue& queue, Index slot) const;

    Index depth_, stride_;
    cuda::ExportableMemory memory_;
    gl::ImportedMemory imported_;
    std::vector<gl::Object> buffers_;
};

} // namespace baton::detail
