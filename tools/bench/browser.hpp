// A scripted browser, at the far end of a simulated link.
#pragma once

#include <string>
#include <vector>

namespace baton::tools {

struct SimulatedLink {
    double megabits = 1e9; ///< A second, toward the browser.
    double round_trip_us = 0;
};

/// Times are when the link has delivered a picture, so decoding is no part of them.
struct Watched {
    std::vector<double> arrivals_us, frames; ///< Of each picture, and its frame's number.
    std::vector<double> delays_us; ///< From some input to the first picture that could show it.
    std::string last_jpeg;
};

/// Watches a program that is served on 127.0.0.1. `path` has the token.
Watched watch_served(int port, const std::string& path, const SimulatedLink& link, double seconds);

} // namespace baton::tools
