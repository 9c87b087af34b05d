// Private to interop/: a large image crosses the bus in bands, so that GL moves one while CUDA
// moves the next.
#pragma once

#include <baton/interop/link.hpp>

namespace baton::detail {

/// A part of an image, or some rows of it.
struct Band {
    gl::Part part;
    std::optional<gl::Rows> rows{}; ///< Left empty: the whole part.
};

enum class Toward { host, image };

/// Copies a band of rows between a CUDA image and the host address of its first row.
void copy_rows(QueueBackend& queue, ImageStorage& image, gl::Rows rows, std::byte* host,
               Toward toward, std::string_view label);

} // namespace baton::detail
