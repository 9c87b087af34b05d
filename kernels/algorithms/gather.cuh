#pragma once

#include <baton/kernel.hpp>

namespace baton::detail {

/// Copies the elements that `kept` lists to the start of `to`, one 32-bit word for each index.
BATON_KERNEL(gather_kept, Index word, const Uint32* from, const Uint32* kept, const Uint32* count,
             Index words_each, Uint32* to) {
    const Index element = word / words_each;
    if (element < *count) to[word] = from[kept[element] * words_each + word % words_each];
}

} // namespace baton::detail
