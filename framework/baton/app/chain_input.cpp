#include <baton/app/chain_input.hpp>

#include <baton/core/text.hpp>

#include <sstream>

namespace baton {

std::vector<Filter> parse_chain(const Words& words) {
    std::vector<Filter> chain;
    for (const std::string& word : words) {
        std::istringstream parts{word};
        for (std::string part; std::getline(parts, part, '|');)
            chain.push_back(parse_filter(trim(part)));
    }
    return chain;
}

std::string chain_text(std::span<const Filter> chain) {
    std::string text;
    for (const Filter& filter : chain) text.append(text.empty() ? "" : " | ") += to_string(filter);
    return text;
}

std::vector<Filter> chain_input(Parameters& parameters) {
    std::vector<Filter> chain = parse_chain(
        parameters.texts("filter", "NAME or NAME:PARAMETER=VALUE,...; repeat it for a chain\n" +
                                       describe_filters()));
    // Stored as one value, the chain is saved with the settings and kept when another file opens.
    if (!chain.empty()) parameters.edit("filter", chain_text(chain));
    return chain;
}

} // namespace baton
