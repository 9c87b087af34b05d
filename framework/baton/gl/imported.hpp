// Buffers in memory that another API allocated, through GL_EXT_memory_object_fd.
#pragma once

#include <baton/gl/object.hpp>
#include <baton/kernel/portable.hpp>

#include <array>
#include <vector>

namespace baton::gl {

/// Throws `unsupported` unless the context can import memory from the GPU with this UUID.
void require_import_from(const Context& context, const std::array<char, 16>& uuid);

/// Imported memory, cut into buffers of one size. It must end while its context is current.
class ImportedBuffers {
public:
    struct Layout {
        Index total_bytes, count, stride, buffer_bytes;
    };

    /// Takes over the file descriptor, also if it throws.
    ImportedBuffers(const Context& context, int descriptor, const Layout& layout,
                    const std::string& label);

    unsigned id(Index index) const { return buffers_.at(index).id(); }

private:
    std::shared_ptr<unsigned> memory_;
    std::vector<Object> buffers_; // End before the memory does.
};

} // namespace baton::gl
