#include "reference.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <random>

namespace baton::test {
namespace {

using PixelAt = std::function<DVec4(int x, int y)>;

Levels each_pixel(const Levels& like, const PixelAt& make) {
    Levels made{like.width, like.height, like.deep};
    for (int y = 0; y < like.height; ++y)
        for (int x = 0; x < like.width; ++x) made.pixels[y * like.width + x] = make(x, y);
    return made;
}

void each_offset(int radius, const std::function<void(int, int)>& visit) {
    for (int j = -radius; j <= radius; ++j)
        for (int i = -radius; i <= radius; ++i) visit(i, j);
}

double bell(double x, double sigma) {
    return std::exp(-x * x / (2 * sigma * sigma));
}

/// A mean with a weight for each channel, in which colour also counts by its alpha.
struct Mean {
    DVec4 sum{}, total{};

    void add(DVec4 pixel, DVec4 weight) {
        weight *= DVec4{pixel.w, pixel.w, pixel.w, 1};
        sum += pixel * weight;
        total += weight;
    }
    DVec4 value() const { return sum / max(total, DVec4(1e-300)); }
};

Levels blur(const Levels& from, int radius, double sigma) {
    if (radius == 0) return from;
    const auto pass = [&](const Levels& source, int dx, int dy) {
        return each_pixel(source, [&](int x, int y) {
            Mean mean;
            for (int i = -radius; i <= radius; ++i)
                mean.add(source(x + i * dx, y + i * dy), DVec4(bell(i, sigma)));
            return mean.value();
        });
    };
    return pass(pass(from, 1, 0), 0, 1);
}

Levels gaussian(const Levels& from, double sigma) {
    return blur(from, int(std::ceil(3 * sigma)), sigma);
}

DVec4 median(const Levels& from, int x, int y, int radius) {
    return per_component<double, 4>([&](int c) {
        std::vector<double> values;
        each_offset(radius, [&](int i, int j) { values.push_back(from(x + i, y + j)[c]); });
        const auto middle = values.begin() + std::ssize(values) / 2;
        std::ranges::nth_element(values, middle);
        return *middle;
    });
}

DVec4 bilateral(const Levels& from, int x, int y, const Filter& filter) {
    const double sigma = filter.get("sigma"), range = filter.get("range");
    const DVec4 own = from(x, y);
    Mean mean;
    each_offset(int(filter.get("radius")), [&](int i, int j) {
        const DVec4 other = from(x + i, y + j);
        const DVec4 alike = per_component<double, 4>(
            [&](int c) { return c < 3 && own.w == 0 ? 1 : bell(other[c] - own[c], range); });
        mean.add(other, alike * bell(std::hypot(i, j), sigma));
    });
    return mean.value();
}

DVec4 denoise(const Levels& from, int x, int y, const Filter& filter) {
    const int patch = int(filter.get("patch"));
    const double spread = std::pow(filter.get("strength") * (2 * patch + 1), 2);
    const auto seen = [&](int i, int j) {
        const DVec4 pixel = from(x + i, y + j);
        return DVec4{pixel.xyz() * pixel.w / 255.0, pixel.w};
    };
    Mean mean;
    each_offset(int(filter.get("radius")), [&](int i, int j) {
        DVec4 squares{};
        each_offset(patch, [&](int p, int q) {
            const DVec4 apart = seen(i + p, j + q) - seen(p, q);
            squares += apart * apart;
        });
        mean.add(from(x + i, y + j), max(exp(-squares / spread), DVec4(std::exp2(-64))));
    });
    return mean.value();
}

DVec3 weighed(const Levels& from, int x, int y, const FilterMatrix& matrix) {
    DVec3 sum{};
    for (int j = 0; j < matrix.height; ++j)
        for (int i = 0; i < matrix.width; ++i)
            sum += from(x + i - matrix.width / 2, y + j - matrix.height / 2).xyz() *
                   matrix.weights[j * matrix.width + i];
    return sum;
}

DVec4 sobel(const Levels& from, int x, int y) {
    const DVec3 gx = weighed(from, x, y, {3, 3, {-1, 0, 1, -2, 0, 2, -1, 0, 1}});
    const DVec3 gy = weighed(from, x, y, {3, 3, {-1, -2, -1, 0, 0, 0, 1, 2, 1}});
    return {sqrt(gx * gx + gy * gy), from(x, y).w};
}

DVec4 convolve(const Levels& from, int x, int y, const Filter& filter) {
    const std::vector<double>& weights = filter.matrix().weights;
    const double sum = std::accumulate(weights.begin(), weights.end(), 0.0);
    const double divisor = filter.get("normalize") == 1 && std::abs(sum) > 1e-9 ? sum : 1;
    return {weighed(from, x, y, filter.matrix()) * filter.get("scale") / divisor +
                filter.get("offset"),
            from(x, y).w};
}

Levels equalize(const Levels& from) {
    Levels made = from;
    for (int c = 0; c < 3; ++c) {
        std::vector<double> shown;
        for (const DVec4& pixel : from.pixels)
            if (pixel.w > 0) shown.push_back(pixel[c]);
        std::ranges::sort(shown);
        if (shown.empty() || shown.front() == shown.back()) continue;
        const auto no_brighter = [&](double level) {
            return double(std::ranges::upper_bound(shown, level) - shown.begin());
        };
        const double darkest = no_brighter(shown.front());
        for (DVec4& pixel : made.pixels)
            pixel[c] = 255 * (no_brighter(pixel[c]) - darkest) / (double(shown.size()) - darkest);
    }
    return made;
}

DVec4 transform(const Levels& from, int x, int y, const Filter& filter) {
    const DVec2 centre{(from.width - 1) / 2.0, (from.height - 1) / 2.0};
    // Anticlockwise on the screen, where y points down.
    const double angle =
        std::atan2(centre.y - y, x - centre.x) - filter.get("angle") * std::numbers::pi / 180;
    const double distance = std::hypot(x - centre.x, y - centre.y) / filter.get("scale");
    const DVec2 place = centre + DVec2{std::cos(angle), -std::sin(angle)} * distance;
    const DVec2 corner = floor(place);
    Mean mean;
    for (const double j : {corner.y, corner.y + 1})
        for (const double i : {corner.x, corner.x + 1})
            mean.add(from(int(i), int(j)),
                     DVec4((1 - std::abs(place.x - i)) * (1 - std::abs(place.y - j))));
    return mean.value();
}

Levels unclamped(const Filter& filter, const Levels& from) {
    const auto with = [&](auto define, const auto&... rest) {
        return each_pixel(from, [&](int x, int y) { return define(from, x, y, rest...); });
    };
    switch (filter.kind()) {
    case FilterKind::box: return blur(from, int(filter.get("radius")), INFINITY);
    case FilterKind::gaussian: return gaussian(from, filter.get("sigma"));
    case FilterKind::median: return with(median, int(filter.get("radius")));
    case FilterKind::bilateral: return with(bilateral, filter);
    case FilterKind::sobel: return with(sobel);
    case FilterKind::denoise: return with(denoise, filter);
    case FilterKind::convolve: return with(convolve, filter);
    case FilterKind::equalize: return equalize(from);
    case FilterKind::transform: return with(transform, filter);
    case FilterKind::sharpen: break;
    }
    const Levels soft = gaussian(from, filter.get("sigma"));
    return each_pixel(from, [&](int x, int y) {
        const DVec4 own = from(x, y);
        if (soft(x, y).w == 0) return own;
        return DVec4{own.xyz() + (own - soft(x, y)).xyz() * filter.get("amount"), own.w};
    });
}

template <class Pixel> Levels apply_at_depth(Queue& queue, FilterChain chain, const Levels& from) {
    const Buffer<Pixel> source = upload<Pixel>(queue, from);
    // Not what any filter would leave, so that a pixel left unwritten shows.
    Buffer<Pixel> target =
        upload<Pixel>(queue, each_pixel(from, [&](int x, int y) { return 255.0 - from(x, y); }));
    chain.apply(queue, source, target);
    return download(queue, target);
}

} // namespace

Levels random_levels(int width, int height, bool deep, Alpha alpha, unsigned seed) {
    std::mt19937 random{seed};
    const double steps = deep ? 257 : 1;
    const auto up_to = [&](int most) {
        return double(random() % unsigned(most * steps + 1)) / steps;
    };
    return each_pixel({width, height, deep}, [&](int x, int y) {
        const unsigned colour_patch = unsigned(x / 13 + y / 11 * 3) + seed;
        DVec4 pixel = per_component<double, 4>([&](int c) -> double {
            switch (colour_patch % 4) {
            case 0: return up_to(255);
            case 1: return up_to(20) + 70 * c;
            case 2: return random() % 2 == 0 ? 0 : 255;
            default: return random() % 40 == 0 ? 0 : 255 - 7 * c;
            }
        });
        const double alphas[]{up_to(255), 0, 255, up_to(3)};
        pixel.w = alpha == Alpha::opaque ? 255 : alphas[(unsigned(x / 17 + y / 9) + seed) % 4];
        return per_component<double, 4>(
            [&](int c) { return std::round(pixel[c] * steps) / steps; });
    });
}

Levels reference(const Filter& filter, const Levels& from) {
    Levels made = unclamped(filter, from);
    for (DVec4& pixel : made.pixels) pixel = clamp(pixel, 0, 255);
    return made;
}

Levels filtered_by(Queue& queue, const std::vector<Filter>& filters, const Levels& from,
                   const FilterChainOptions& options) {
    FilterChain chain{queue.device(), filters, options};
    return from.deep ? apply_at_depth<Rgba16>(queue, std::move(chain), from)
                     : apply_at_depth<Rgba8>(queue, std::move(chain), from);
}

testing::AssertionResult within(double levels, const Levels& actual, const Levels& expected,
                                double least_alpha) {
    if (actual.extent() != expected.extent()) return testing::AssertionFailure() << "sizes differ";
    for (Index i = 0; i < actual.pixels.size(); ++i)
        for (int c = expected.pixels[i].w < least_alpha ? 3 : 0; c < 4; ++c)
            if (!(std::abs(actual.pixels[i][c] - expected.pixels[i][c]) <= levels))
                return testing::AssertionFailure()
                       << "channel " << c << " at " << i % actual.width << ", " << i / actual.width
                       << " of " << actual.width << "x" << actual.height << " is "
                       << actual.pixels[i][c] << ", not " << expected.pixels[i][c]
                       << "; alpha should be " << expected.pixels[i].w;
    return testing::AssertionSuccess();
}

} // namespace baton::test
