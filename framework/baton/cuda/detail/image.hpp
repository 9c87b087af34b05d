// Reads images of GPU code: cubins, fatbins and PTX.
#pragma once

#include <baton/launch/arguments.hpp>

#include <map>

namespace baton::detail {

/// The driver takes no size, and would read past the end of an image that was cut short.
bool is_complete_image(std::string_view image);

/// Each kernel's parameter sizes by its symbol, for drivers that cannot give them. `image` is one
/// that the driver has accepted. Compressed code is not read.
std::map<std::string, KernelSignature> parameter_sizes(const void* image);

} // namespace baton::detail
