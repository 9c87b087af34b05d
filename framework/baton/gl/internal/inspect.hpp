// Asks GL about images that someone else made. For Baton's own layers.
#pragma once

#include <baton/gl/texture.hpp>

namespace baton::gl::inline internal {

/// A texture's target. Nothing for a kind of texture that CUDA cannot share.
std::optional<Target> target_of(unsigned texture);
/// Whether its storage came from glTexImage or the like, and so can be replaced.
bool is_mutable(unsigned texture);

/// The shape of a texture or renderbuffer, with all the levels that it has storage for. Throws
/// `bad_argument` if it has none, and `unsupported`, naming the cause, if CUDA could not share it.
/// A texture's target never changes, so pass it as `known` after the first call: finding it binds
/// the texture, which CUDA may have mapped.
TextureShape shape_of(Object::Kind kind, unsigned id, std::string_view label,
                      std::optional<Target> known = {});

} // namespace baton::gl::inline internal
