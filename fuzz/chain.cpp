// Chains of filters, as --filter takes them.
#include "target.hpp"

#include <baton/app/chain_input.hpp>

void fuzz(std::string_view bytes) {
    using namespace baton;
    const auto chain = unless_refused([&] { return parse_chain({std::string{bytes}}); });
    if (!chain) return;
    require(parse_chain({chain_text(*chain)}) == *chain, "a printed chain reads back the same");
    for (const Filter& filter : *chain)
        require(parse_filter_matrix(to_string(filter.matrix())) == filter.matrix(),
                "a printed matrix reads back the same");
}
