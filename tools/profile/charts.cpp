#include "charts.hpp"

#include "output.hpp"

#include <baton/core/text.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

namespace baton::tools {
namespace {

using Anchor = ChartRenderer::Anchor;
using profile::Result;

constexpr Colour bright = 0xE6EAF3, dim = 0x929AAE, faint = 0x2A3040, axis_grey = 0x6B748C;
constexpr float margin = 1.1f;

void draw_segment(ChartRenderer& renderer, Vec2 from, Vec2 to, Colour colour, float width = 0.07f,
                  bool dashed = false) {
    renderer.line(std::array{from, to}, colour, width, dashed);
}

/// A title, and a legend that wraps below it.
class Header {
public:
    Header(ChartRenderer& renderer, float width, std::string_view title)
        : renderer_(renderer), width_(width) {
        renderer.text({margin, 1.5f}, title, bright, Anchor::start);
    }

    /// Adds a legend entry, and returns the left end of its swatch, which is `swatch` wide.
    Vec2 add(std::string_view name, float swatch) {
        const float length = swatch + 0.4f + renderer_.width_of(name);
        if (at_.x > margin && at_.x + length > width_ - margin) at_ = {margin, at_.y + 1.3f};
        const Vec2 start = at_;
        renderer_.text({start.x + swatch + 0.4f, start.y}, name, dim, Anchor::start);
        at_.x += length + 1;
        return start;
    }
    float bottom() const { return at_.y + 1.4f; }

private:
    ChartRenderer& renderer_;
    float width_;
    Vec2 at_{margin, 3.1f};
};

struct LogScale {
    double low, high;
    float from, to;

    float operator()(double value) const {
        const double share = high > low ? std::log(value / low) / std::log(high / low) : 0.5;
        return from + (to - from) * float(share);
    }
};

/// Axis ticks that enclose the range: powers of ten and, in a narrow range, 2 and 5 times those.
std::vector<double> ticks_around(double low, double high) {
    const bool fine = high / low < 60;
    std::vector<double> ticks;
    for (int power = int(std::floor(std::log10(low))); ticks.size() < 2 || ticks.back() < high;
         ++power)
        for (const double step : {1, 2, 5}) {
            const double tick = step * std::pow(10.0, power);
            if ((step > 1 && !fine) || (ticks.size() > 1 && ticks.back() >= high)) break;
            if (tick <= low) ticks.clear();
            ticks.push_back(tick);
        }
    return ticks;
}

std::string round_time(double us) {
    return us < 1e3   ? fmt::format("{:g} us", us)
           : us < 1e6 ? fmt::format("{:g} ms", us / 1e3)
                      : fmt::format("{:g} s", us / 1e6);
}

struct Curve {
    std::string name;
    Colour colour;
    bool dashed;
    std::vector<const Result*> results;
};

std::vector<Curve> curves_of(const CurveChart& chart) {
    std::vector<Curve> curves;
    for (const Result* result : chart.results) {
        const profile::Case& what = result->what;
        auto curve = std::ranges::find(curves, what.way_name(), &Curve::name);
        const bool apart = !what.batched && !what.way.bare;
        // A darker shade for resources that are mapped one by one.
        const Colour colour =
            colour_of(what.way) - (apart ? colour_of(what.way) >> 1 & 0x7F7F7F : 0);
        if (curve == curves.end())
            curve = curves.insert(curve, {what.way_name(), colour, what.way.bare});
        curve->results.push_back(result);
    }
    for (Curve& curve : curves) // A count of 1 is on both the batched and the unbatched curve.
        for (const Result* result : chart.results)
            if (chart.x_axis == CurveChart::XAxis::count && result->what.count == 1 &&
                result->what.way == curve.results.front()->what.way &&
                result->what.way_name() != curve.name)
                curve.results.push_back(result);
    return curves;
}

} // namespace

Colour colour_of(const profile::Way& way) {
    if (way.route == Route::exported) return way.latency > 1 ? 0xF58FC2 : 0xB794FF;
    return way.route == Route::map ? 0x7AC860 : 0x5CA0FA;
}

void draw_curves(ChartRenderer& renderer, Vec2 size, const CurveChart& chart) {
    const bool by_size = chart.x_axis == CurveChart::XAxis::size;
    const bool of_time = chart.y_axis == CurveChart::YAxis::time;
    const auto x_of = [&](const Result* result) {
        return double(by_size ? result->what.bytes() : result->what.count);
    };
    const auto y_of = [&](const Result* result) {
        return of_time ? result->us : result->gb_per_s();
    };

    Header header{renderer, size.x, chart.title};
    std::vector<Curve> curves = curves_of(chart);
    for (const Curve& curve : curves) {
        const Vec2 swatch = header.add(curve.name, 1.3f);
        draw_segment(renderer, swatch, swatch + Vec2{1.3f, 0}, curve.colour, 0.16f, curve.dashed);
    }
    if (curves.empty()) return;

    std::set<double> xs, ys;
    for (const Result* result : chart.results) {
        xs.insert(x_of(result));
        ys.insert(y_of(result));
    }
    for (const profile::Limit& limit : chart.limits)
        if (limit.gb_per_s > 0) ys.insert(limit.gb_per_s);
    const std::vector<double> ticks = ticks_around(*ys.begin(), *ys.rbegin());
    const LogScale x{*xs.begin(), *xs.rbegin(), margin + 4, size.x - margin - 1.4f};
    const LogScale y{ticks.front(), ticks.back(), size.y - 2.6f, header.bottom() + 0.3f};

    for (const double tick : ticks) {
        draw_segment(renderer, {x.from, y(tick)}, {x.to, y(tick)}, faint);
        renderer.text({x.from - 0.6f, y(tick)},
                      of_time ? round_time(tick) : fmt::format("{:g}", tick), dim, Anchor::end);
    }
    float free_from = 0;
    for (const double value : xs) {
        const std::string name = by_size ? format_bytes(value) : fmt::format("{}", value);
        const float half = renderer.width_of(name) / 2;
        draw_segment(renderer, {x(value), y.from}, {x(value), y.from + 0.3f}, axis_grey);
        if (x(value) - half < free_from) continue;
        renderer.text({x(value), y.from + 1.2f}, name, dim, Anchor::middle);
        free_from = x(value) + half + 0.6f;
    }
    float last_label = -9;
    for (const profile::Limit& limit : chart.limits) {
        if (limit.gb_per_s <= 0) continue;
        const float height = y(limit.gb_per_s);
        draw_segment(renderer, {x.from, height}, {x.to, height}, axis_grey);
        const bool crowded = std::abs(height - last_label) < 1.1f;
        renderer.text({x.from + 0.2f, height + (crowded ? 0.7f : -0.6f)}, limit.name, axis_grey,
                      Anchor::start);
        last_label = height;
    }

    std::ranges::reverse(curves); // Baton's curves are drawn last, on top.
    for (Curve& curve : curves) {
        std::ranges::sort(curve.results, {}, x_of);
        std::vector<Vec2> points;
        points.reserve(curve.results.size());
        for (const Result* result : curve.results)
            points.emplace_back(x(x_of(result)), y(y_of(result)));
        renderer.line(points, curve.colour, curve.dashed ? 0.1f : 0.16f, curve.dashed);
        for (Index i = 0; i < points.size(); ++i) {
            const Result& result = *curve.results[i];
            renderer.dot(points[i], curve.colour,
                         fmt::format("{}: {}, {} GB/s", result.what.name(),
                                     format_duration(result.us), format_speed(result.gb_per_s())));
        }
    }
}

float stage_bars_height(Index ways) {
    return 5.2f + 1.7f * float(ways);
}

void draw_stage_bars(ChartRenderer& renderer, Vec2 size, std::string_view title,
                     const profile::Job& job) {
    struct Stage {
        const char* name;
        double profile::Split::* us;
        Colour colour;
    };
    constexpr std::array<Stage, 4> stages{{{"map", &profile::Split::map_us, 0xE8A84C},
                                           {"kernel", &profile::Split::kernel_us, 0x4CC9B0},
                                           {"unmap", &profile::Split::unmap_us, 0xEC7468},
                                           {"draw", &profile::Split::draw_us, 0x8C9BF5}}};
    Header header{renderer, size.x, title};
    for (const Stage& stage : stages)
        renderer.box(header.add(stage.name, 0.7f) - Vec2{0, 0.35f}, Vec2{0.7f}, stage.colour, "");

    double longest = 1e-9;
    float start = 0;
    for (const Result* result : job) {
        longest = std::max(longest, result->split.total_us());
        start = std::max(start, margin + renderer.width_of(result->what.way_name()) + 0.8f);
    }
    const float available = size.x - margin - 4.2f - start;
    float y = header.bottom() + 0.5f;
    for (const Result* result : job) {
        renderer.text({margin, y}, result->what.way_name(), bright, Anchor::start);
        float x = start;
        for (const Stage& stage : stages) {
            const double us = result->split.*stage.us;
            const float length = available * float(us / longest);
            renderer.box({x, y - 0.5f}, {length, 1}, stage.colour,
                         fmt::format("{}: {}", stage.name, format_duration(us)));
            x += length;
        }
        renderer.text({x + 0.5f, y}, format_duration(result->split.total_us()), dim, Anchor::start);
        y += 1.7f;
    }
}

} // namespace baton::tools
