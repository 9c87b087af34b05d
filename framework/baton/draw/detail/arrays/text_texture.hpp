#pragma once

#include <baton/gl/texture.hpp>

#include <map>

namespace baton::detail {

/// Lines of text as textures of coverage, with row 0 at the top.
class TextTextures {
public:
    /// `height` is that of a digit, in pixels. Text wider than `width` is cut short. Null if there
    /// is no font, which it says once. Throws `bad_argument` unless the text is UTF-8.
    const gl::Texture* get(const gl::Context& context, const std::string& text, int height,
                           int width);

private:
    std::map<std::tuple<std::string, int, int>, gl::Texture> cache_;
    bool has_warned_ = false;
};

} // namespace baton::detail
