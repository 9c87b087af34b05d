#pragma once

#include <baton/core/error.hpp>
#include <baton/core/surroundings.hpp>

namespace baton::detail {

/// What to do about a failure to open CUDA or to load a kernel, as a sentence.
std::string cuda_remedy(const Error& failure,
                        const Surroundings& surroundings = Surroundings::here());

} // namespace baton::detail
