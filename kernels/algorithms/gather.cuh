#pragma once

#include <baton/kernel.hpp>

namespace baton::detail {

/// One word of the elements that `kept` lists.
BATON_KERNEL(gather_kept, Index word, const Uint32* from, const Uint32* kept, const Uint32* count,
             Index words_each, Uint32* to) {
    const Index element = word / words_each;
    if (element < *count) to[word] = from[kept[element] * words_each + word % words_each];
}

} // namespace baton::detail
