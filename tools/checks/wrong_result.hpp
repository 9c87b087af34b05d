#pragma once

#include <baton/core/error.hpp>

namespace baton::tools {

/// What a check throws, and a benchmark in place of a time.
inline Error wrong_result(std::string_view cause) {
    return {Errc::wrong_result, "trust the result", "", cause};
}

} // namespace baton::tools
