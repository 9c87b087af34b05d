// Private: giving GL objects their storage, with a named error where there is no room.
#pragma once

#include <baton/gl/buffer.hpp>

#include <functional>

namespace baton::gl {

struct Room {
    std::string_view action;
    Index bytes;
    std::string size{}; ///< As the error puts it. Left empty: the bytes.
    Buffer::Home home = Buffer::Home::gpu;
};

/// Calls `allocate`, which says whether it worked, unless the machine has too little memory free:
/// NVIDIA's GL accepts any size, and then hangs. Throws `out_of_memory`.
void take_room(const Object& object, const Room& room, const std::function<bool()>& allocate);

} // namespace baton::gl
