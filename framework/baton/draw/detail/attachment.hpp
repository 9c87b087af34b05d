// Finds out about someone else's framebuffer, and copies to and from it, without a GL error and
// without a trace in GL's state.
#pragma once

#include <baton/kernel/vector.hpp>

#include <optional>
#include <string>

namespace baton::gl {

enum class Holds { fractions, signed_integers, unsigned_integers, depth };

/// One buffer of a framebuffer.
struct Attachment {
    unsigned framebuffer;
    unsigned point; ///< Such as GL_COLOR_ATTACHMENT0.
    Holds holds;
    std::optional<IVec2> size; ///< GL does not tell the window's.
    bool multisampled = false;
    unsigned depth_format = 0; ///< The sized format that a copy of depth must have.
};

/// "framebuffer 3", for errors.
std::string name_of_framebuffer(unsigned id);

// Both throw `bad_argument` unless the framebuffer is complete and has that buffer.
Attachment colour_attachment(unsigned framebuffer, int number);
Attachment depth_attachment(unsigned framebuffer);

/// Regions are x, y, width and height. Between different sizes, fractions are blended.
void blit(const Attachment& from, IVec4 from_region, const Attachment& to, IVec4 to_region,
          bool convert_srgb);

} // namespace baton::gl
