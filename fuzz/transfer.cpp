// The volume sample's transfer functions.
#include "target.hpp"

#include <volume/transfer.hpp>

void fuzz(std::string_view bytes) {
    using namespace volume;
    const auto transfer = unless_refused([&] { return parse_transfer(bytes); });
    if (!transfer) return;
    const std::string text = to_text(*transfer); // It rounds, so compare texts.
    require(to_text(parse_transfer(text)) == text, "a printed function reads back the same");
    for (const Stop& stop : *transfer)
        require(stop.opacity >= 0 && stop.opacity <= 1, "opacity stays from 0 to 1");
}
