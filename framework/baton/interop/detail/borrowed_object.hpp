// Private to interop/: a GL object of the host's, while shared resources borrow it.
#pragma once

#include <baton/gl/texture.hpp>

namespace baton::detail {

class OpenMapping;

/// GL hands out a deleted object's name again at once, so a name proves nothing. A loan therefore
/// puts a mark in the object's debug label, which a new object lacks, and takes it out at its end.
class Loan {
public:
    using Kind = gl::Object::Kind;

    /// Throws `bad_argument` if there is no such object, or as `gl::shape_of` does.
    Loan(const gl::Context& context, Kind object_kind, unsigned object_id, std::string_view label);
    Loan(const Loan&) = delete;
    Loan& operator=(const Loan&) = delete;
    ~Loan();

    /// What the host has done to it since, such as "deleted"; empty if nothing.
    std::string_view change() const;
    /// Whether the host has mapped it in a way that keeps GL from using it.
    bool is_held_by_host() const;

    const Kind kind;
    const unsigned id;
    Index bytes = 0;        ///< A buffer's.
    gl::TextureShape shape; ///< An image's.

    // Ranges of one buffer are registered and mapped as one.
    std::weak_ptr<void> registration;
    OpenMapping* mapping = nullptr;

private:
    bool exists() const;
    std::string debug_label() const;
    void set_debug_label(std::string_view text) const;

    gl::Context context_;
    std::string mark_;
};

} // namespace baton::detail
