#include <baton/diagnostics/profile/plan.hpp>

#include <baton/core/error.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <bit>

namespace baton::profile {
namespace {

constexpr Index kib = 1024, mib = 1024 * kib;
constexpr Resource buffer = std::nullopt, rgba8 = format_of<Rgba8>;

/// The given values without repeats, or else the defaults.
template <class T>
std::vector<T> given_or(const std::vector<T>& given, const std::vector<T>& defaults) {
    std::vector<T> values;
    for (const T& value : given)
        if (std::ranges::count(values, value) == 0) values.push_back(value);
    return given.empty() ? defaults : values;
}

Extent extent_for(const Resource& resource, const Size& size) {
    if (const IVec2* pixels = std::get_if<IVec2>(&size)) {
        if (resource) return {Index(pixels->x), Index(pixels->y)};
        throw Error{Errc::bad_usage, "profile a buffer", "",
                    "its size is in bytes, such as 16MiB, not a width and height"};
    }
    if (!resource) return divide_up(std::get<Index>(size), 16) * 16;
    const Index pixels = divide_up(std::get<Index>(size), resource->bytes());
    const Index width = Index{1} << std::bit_width(pixels) / 2; // Nearly square.
    return {width, divide_up(pixels, width)};
}

std::vector<Way> ways_for(const PlanOptions& options, Direction direction) {
    const auto routes = given_or(options.routes, {all_routes.begin(), all_routes.end()});
    std::vector<Way> ways;
    for (const Route route : routes) {
        if (route != Route::exported)
            ways.push_back({route});
        else if (direction == Direction::to_gl)
            for (const int latency :
                 given_or(options.latencies, options.quick ? std::vector{1} : std::vector{1, 4}))
                if (latency > 0) ways.push_back({.route = route, .latency = latency});
    }
    for (const Route route : routes)
        if (options.bare && route != Route::exported) ways.push_back({route, true});
    return ways;
}

class Planner {
public:
    explicit Planner(const PlanOptions& options) : options_(options) {}

    /// Every combination of these, by every way.
    void add(const std::vector<Resource>& resources, const std::vector<Direction>& directions,
             const std::vector<Size>& sizes, const std::vector<Index>& counts) {
        for (const Resource& resource : resources)
            for (const Direction direction : directions)
                for (const Size& size : sizes)
                    for (const Index count : counts)
                        add_ways({{}, resource, direction, extent_for(resource, size), count});
    }

    std::vector<Case> cases;

private:
    void add_ways(Case job) {
        if (std::ranges::any_of(cases, [&](const Case& old) { return old.same_job(job); })) return;
        for (const Way& way : ways_for(options_, job.direction)) {
            job.way = way;
            for (const bool batched : {true, false}) {
                job.batched = batched;
                const bool wanted = way.bare ? !batched
                                    : job.count == 1
                                        ? batched
                                        : options_.batched.value_or(batched) == batched;
                if (wanted) cases.push_back(job);
            }
        }
        if (cases.size() > most_cases)
            throw Error{Errc::bad_usage, "profile", "",
                        fmt::format("a sweep holds at most {} cases", most_cases)};
    }

    const PlanOptions& options_;
};

void check_numbers(const PlanOptions& options) {
    const auto is_valid = [](const Size& size) {
        constexpr Index eib = Index{1} << 60; // Rounding it up cannot overflow.
        if (const IVec2* pixels = std::get_if<IVec2>(&size)) return pixels->x > 0 && pixels->y > 0;
        return std::get<Index>(size) > 0 && std::get<Index>(size) <= eib;
    };
    if (!std::ranges::all_of(options.sizes, is_valid) || !is_valid(options.largest_bytes))
        throw Error{Errc::bad_usage, "profile", "", "a size is from 1 byte or pixel to 1 EiB"};
    if (std::ranges::count(options.counts, 0) > 0)
        throw Error{Errc::bad_usage, "profile", "", "a count is at least 1"};
}

std::vector<Size> default_sizes(const PlanOptions& options) {
    std::vector<Size> sizes;
    for (Index bytes = 4 * kib; bytes < options.largest_bytes; bytes *= options.quick ? 16 : 4)
        sizes.emplace_back(bytes);
    sizes.emplace_back(options.largest_bytes);
    return sizes;
}

} // namespace

std::vector<Case> plan(const PlanOptions& options) {
    check_numbers(options);
    const bool in_pixels = std::ranges::any_of(
        options.sizes, [](const Size& size) { return std::holds_alternative<IVec2>(size); });
    const auto resources =
        given_or(options.resources, in_pixels ? std::vector{rgba8} : std::vector{buffer, rgba8});
    const auto directions =
        given_or(options.directions, {all_directions.begin(), all_directions.end()});
    const auto counts = given_or(options.counts, {1});

    Planner planner{options};
    planner.add(resources, directions, given_or(options.sizes, default_sizes(options)), counts);
    // Formats and counts matter less, so each is varied alone.
    if (options.sizes.empty() && options.resources.empty()) {
        const std::vector<Resource> others{format_of<Rgba16f>, format_of<Unorm8>, format_of<float>,
                                           format_of<Vec4>};
        planner.add({others.begin(), options.quick ? others.begin() + 1 : others.end()}, directions,
                    {std::min(16 * mib, options.largest_bytes)}, counts);
    }
    if (options.sizes.empty() && options.counts.empty())
        planner.add({resources.front()}, {directions.front()}, {64 * kib},
                    options.quick ? std::vector<Index>{8} : std::vector<Index>{2, 4, 8, 16});

    if (planner.cases.empty())
        throw Error{Errc::bad_usage, "profile route", "export",
                    "it only carries data to GL, with a latency of 1 or more"};
    return std::move(planner.cases);
}

} // namespace baton::profile
