#include <baton/core/log.hpp>

#include <cstdio>

namespace baton {

void print_notice(std::string_view text) {
    std::fprintf(stderr, "baton: %.*s\n", static_cast<int>(text.size()), text.data());
}

} // namespace baton
