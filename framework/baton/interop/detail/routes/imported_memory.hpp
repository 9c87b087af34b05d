// Buffers in memory that another API allocated, through GL_EXT_memory_object_fd.
#pragma once

#include <baton/gl/object.hpp>
#include <baton/kernel/portable.hpp>

#include <array>

namespace baton::detail {

/// Throws `unsupported` unless the context can import memory from the GPU with this UUID.
void require_import_from(const gl::Context& context, const std::array<char, 16>& uuid);

/// Another API's allocation. It must be destroyed while its context is current, and after its
/// buffers.
class ImportedMemory {
public:
    /// Takes over the file descriptor, also if it throws `gl_failed`.
    ImportedMemory(const gl::Context& context, int descriptor, Index bytes, std::string label);

    /// A buffer in a range of it. Throws `gl_failed`.
    gl::Object buffer(Index offset, Index bytes) const;

private:
    gl::Context context_;
    std::string label_;
    std::shared_ptr<unsigned> name_;
};

} // namespace baton::detail
