#pragma once

#include <baton/gl/object.hpp>
#include <baton/kernel/portable.hpp>

#include <cstddef>

namespace baton::gl {

/// A buffer of fixed size, for any of GL's uses: vertices, indices, pixels, storage or commands.
class Buffer : public Object {
public:
    enum class Home {
        gpu,
        host, ///< Host memory that stays mapped: see `data`.
    };

    /// Throws `out_of_memory`.
    Buffer(const Context& context, Index bytes, Home home, std::string label = "buffer");

    Index bytes() const { return bytes_; }
    /// Null unless made with `Home::host`. Use a `Fence` to know when GL is done with the memory.
    std::byte* data() const { return data_; }

private:
    Index bytes_;
    std::byte* data_ = nullptr;
};

/// The size of any buffer; 0 if there is none of that name.
Index buffer_bytes(unsigned id);

} // namespace baton::gl
