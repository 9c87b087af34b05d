// One filter over a 3840x2160 picture, from device memory to device memory.
#include "benchmark.hpp"
#include "npp.hpp"

#include <checks/twins.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace baton::tools {
namespace {

constexpr Extent picture_extent{3840, 2160};

/// Calls cycle through several pairs of pictures, so that no call finds its data in the cache.
class Pictures {
public:
    Pictures(Queue& queue, bool translucent) : queue_(queue) {
        const std::vector<Rgba8> pixels = make_picture(picture_extent, translucent);
        for (Index i = 0; i < pairs; ++i) {
            queue.copy(pixels, sources_.emplace_back(queue.device(), picture_extent));
            targets_.emplace_back(queue.device(), picture_extent);
        }
    }

    double time(const FilterCall& call) {
        const auto run = [&](Index calls) {
            for (Index i = 0; i < calls; ++i) call(sources_[i % pairs], targets_[i % pairs]);
            queue_.finish();
        };
        // Enough calls between waits to make the cost of waiting negligible.
        const double once = time_runs([&] { run(1); }, {3, 10e3, 0}).median_us;
        const Index calls = pairs * Index(std::clamp(1000 / once, 1.0, 25.0));
        return time_runs([&] { run(calls); }, {5, 30e3, 100e3}).median_us / double(calls);
    }

    const Buffer<Rgba8>& first() const { return sources_[0]; }

private:
    static constexpr Index pairs = 4;
    Queue& queue_;
    std::vector<Buffer<Rgba8>> sources_, targets_;
};

Measurement measure(const Device& device, const Filter& filter, bool translucent) {
    Queue queue{device};
    Pictures pictures{queue, translucent};
    FilterChain tuned{device, {filter}}, plain{device, {filter}, {.element_kernels = true}};
    const auto call_of = [&](FilterChain& chain) -> FilterCall {
        return [&](const Buffer<Rgba8>& from, Buffer<Rgba8>& to) { chain.apply(queue, from, to); };
    };

    check_filter(queue, filter, pictures.first());
    const double us = pictures.time(call_of(tuned));
    std::string fastest = "element kernel";
    Measurement result = beside(us, "NPP", [&] {
        double least = INFINITY;
        for (const auto& [name, call] : npp_forms(queue, filter, picture_extent))
            if (const double own = pictures.time(call); own < least)
                std::tie(fastest, least) = std::pair{name, own};
        return std::isfinite(least) ? least : pictures.time(call_of(plain));
    });
    if (!std::isnan(result.baseline_us)) result.baseline = fastest;
    return result;
}

} // namespace

void add_filters_benchmarks(std::vector<Benchmark>& all) {
    const auto add = [&](int radius, const Filter& filter, bool translucent = false) {
        all.push_back({fmt::format("filters/{}{}/{}", translucent ? "translucent/" : "",
                                   filter.info().name, radius),
                       Backend::cuda,
                       [=](const Device& device) { return measure(device, filter, translucent); }});
    };
    for (const int radius : {2, 8, 32}) add(radius, Filter{FilterKind::box, {{"radius", radius}}});
    for (const int radius : {2, 8, 32})
        add(radius, Filter{FilterKind::gaussian, {{"sigma", radius / 3.0}}});
    add(1, Filter{FilterKind::sobel});
    for (const int radius : {1, 2}) add(radius, Filter{FilterKind::median, {{"radius", radius}}});
    const Filter bilateral{FilterKind::bilateral, {{"radius", 5}, {"sigma", 3}, {"range", 30}}};
    add(5, bilateral);
    add(8, Filter{FilterKind::gaussian, {{"sigma", 8 / 3.0}}}, true);
    add(5, bilateral, true);
}

} // namespace baton::tools
