// Inspects a host's framebuffer, and copies to and from it, without raising a GL error or changing
// GL's state.
#pragma once

#include <baton/kernel/vector.hpp>

#include <optional>
#include <string>

namespace baton::detail {

/// What an attachment stores. `fractional` is any float or normalised format.
enum class ComponentType { fractional, signed_integer, unsigned_integer, depth };

/// One buffer of a framebuffer.
struct Attachment {
    unsigned framebuffer;
    unsigned point; ///< Such as GL_COLOR_ATTACHMENT0.
    ComponentType type;
    std::optional<IVec2> size; ///< Empty for the window, whose size GL does not report.
    bool multisampled = false;
    unsigned depth_format = 0; ///< The sized format that a copy of depth must have.
};

/// "framebuffer 3", for errors.
std::string name_of_framebuffer(unsigned id);

// Both throw `bad_argument` unless the framebuffer is complete and has that buffer.
Attachment colour_attachment(unsigned framebuffer, int number);
Attachment depth_attachment(unsigned framebuffer);

/// Regions are x, y, width and height. If their sizes differ, fractional colour is filtered
/// linearly.
void blit(const Attachment& from, IVec4 from_region, const Attachment& to, IVec4 to_region,
          bool convert_srgb);

} // namespace baton::detail
