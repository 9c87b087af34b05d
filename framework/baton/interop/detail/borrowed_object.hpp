// A GL object that the host program owns and shared resources borrow.
#pragma once

#include <baton/gl/texture.hpp>

namespace baton::detail {

class OpenMapping;

/// GL reuses a deleted object's name at once, so a name does not identify an object. This class
/// therefore adds a tag to the object's debug label, which a new object lacks. The destructor
/// removes the tag.
class BorrowedObject {
public:
    using Kind = gl::Object::Kind;

    /// Throws `bad_argument` if there is no such object, or as `gl::shape_of` does.
    BorrowedObject(const gl::Context& context, Kind object_kind, unsigned object_id,
                   std::string_view label);
    BorrowedObject(const BorrowedObject&) = delete;
    BorrowedObject& operator=(const BorrowedObject&) = delete;
    ~BorrowedObject();

    /// What the host has done to it since it was borrowed, such as "deleted"; empty if nothing.
    std::string_view change() const;
    /// Whether the host has mapped it in a way that keeps GL from using it.
    bool is_mapped_by_host() const;

    const Kind kind;
    const unsigned id;
    Index bytes = 0;        ///< For a buffer.
    gl::TextureShape shape; ///< For an image.

    // Ranges of one buffer are registered and mapped as one.
    std::weak_ptr<void> registration;
    OpenMapping* mapping = nullptr;

private:
    bool exists() const;
    std::string debug_label() const;
    void set_debug_label(std::string_view text) const;

    gl::Context context_;
    std::string tag_;
};

} // namespace baton::detail
