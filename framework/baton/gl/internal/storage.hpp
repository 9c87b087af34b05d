// Gives GL objects their storage, with a named error if memory runs out. For Baton's own layers.
#pragma once

#include <baton/gl/buffer.hpp>

#include <functional>

namespace baton::gl::inline internal {

struct StorageRequest {
    std::string_view action;
    Index bytes;
    std::string size{}; ///< For the error message. Left empty: the size in bytes.
    Buffer::Home home = Buffer::Home::gpu;
};

/// Calls `allocate`, which says whether it worked, unless the machine has too little memory free:
/// NVIDIA's GL accepts any size, and then hangs. Throws `out_of_memory`.
void allocate_storage(const Object& object, const StorageRequest& request,
                      const std::function<bool()>& allocate);

} // namespace baton::gl::inline internal
