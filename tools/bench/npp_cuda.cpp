// The few types and signatures of NPP are declared here, so that the build needs none of it.
#include "npp.hpp"

#include <baton/core/error.hpp>
#include <baton/core/system.hpp>
#include <baton/cuda/context.hpp>
#include <baton/cuda/stream.hpp>

#include <fmt/core.h>

#include <cmath>
#include <filesystem>
#include <numeric>

namespace baton::tools {
namespace {

/// NppiSize and NppiPoint.
struct NppInt2 {
    int x, y;
};

struct StreamContext {
    CUstream stream;
    int device, multiprocessors, threads_per_multiprocessor, threads_per_block;
    std::size_t shared_per_block;
    int major, minor;
    unsigned stream_flags;
    int reserved;
};

constexpr int replicate_border = 2;

std::optional<SharedLibrary> open_npp() {
    const std::filesystem::path toolkit = environment("CUDA_HOME").value_or("/usr/local/cuda");
    for (const auto& folder : {std::filesystem::path{}, toolkit / "lib64", toolkit / "lib"})
        for (const char* name : {"libnppif.so.13", "libnppif.so.12"}) try {
                return SharedLibrary{folder / name};
            } catch (const Error&) {
                continue;
            }
    return std::nullopt;
}

class Npp {
public:
    Npp(const SharedLibrary& library, const Queue& queue, const Extent& extent)
        : library_(library), device_(queue.device()), size_{int(extent.width), int(extent.height)} {
        const DeviceLimits& limits = *device_.limits();
        context_ = {.stream = queue.cuda().handle(),
                    .device = device_.cuda().device().index(),
                    .multiprocessors = limits.multiprocessors,
                    .threads_per_multiprocessor = limits.threads_per_sm,
                    .threads_per_block = limits.threads_per_block,
                    .shared_per_block = 48 << 10,
                    .major = limits.capability.major,
                    .minor = limits.capability.minor,
                    .stream_flags = CU_STREAM_DEFAULT};
    }

    /// The arguments must have exactly the types that the function takes.
    template <class... Arguments> void call(const char* name, Arguments... arguments) const {
        const auto function = library_.find<int (*)(Arguments..., StreamContext)>(name);
        if (!function) throw Error{Errc::unavailable, "call", name, "this NPP lacks it"};
        const auto entered = device_.cuda().enter();
        if (const int status = function(arguments..., context_); status != 0)
            throw Error{Errc::driver_failed, "call", name, fmt::format("NPP gave {}", status)};
    }

    /// `extra` are the function's arguments between the pictures and the border. `keep_alive` owns
    /// any memory that they point to.
    template <class... Extra>
    FilterCall filter(const char* name, int channels, const std::shared_ptr<void>& keep_alive,
                      Extra... extra) const {
        return [*this, name, channels, keep_alive, extra...](const Buffer<Rgba8>& from,
                                                             Buffer<Rgba8>& to) {
            const int step = channels * size_.x;
            call(name, from.data(), step, size_, NppInt2{0, 0}, to.data(), step, size_, extra...,
                 replicate_border);
        };
    }

    NppInt2 size() const { return size_; }

private:
    SharedLibrary library_;
    Device device_;
    NppInt2 size_;
    StreamContext context_{};
};

/// A box's have an infinite `sigma`.
std::shared_ptr<Buffer<float>> taps_of(Queue& queue, int radius, double sigma) {
    std::vector<float> weights;
    for (int x = -radius; x <= radius; ++x)
        weights.push_back(float(std::exp(-x * x / (2 * sigma * sigma))));
    const float sum = std::accumulate(weights.begin(), weights.end(), 0.0f);
    for (float& weight : weights) weight /= sum;
    return std::make_shared<Buffer<float>>(queue, weights);
}

NppForm rows_and_columns(const Npp& npp, Queue& queue, int radius, double sigma) {
    const auto taps = taps_of(queue, radius, sigma);
    const auto pass = [&](const char* name) {
        return npp.filter(name, 4, taps, taps->data(), 2 * radius + 1, radius);
    };
    const auto between =
        std::make_shared<Buffer<Rgba8>>(queue.device(), Index(npp.size().x) * Index(npp.size().y));
    return {"NPP, rows and then columns",
            [between, rows = pass("nppiFilterRowBorder32f_8u_C4R_Ctx"),
             columns = pass("nppiFilterColumnBorder32f_8u_C4R_Ctx")](const Buffer<Rgba8>& from,
                                                                     Buffer<Rgba8>& to) {
                rows(from, *between);
                columns(*between, to);
            }};
}

FilterCall median(const Npp& npp, const Device& device, int radius) {
    const NppInt2 mask{2 * radius + 1, 2 * radius + 1};
    unsigned bytes = 0;
    npp.call("nppiFilterMedianBorderGetBufferSize_8u_C4R_Ctx", npp.size(), mask, &bytes,
             replicate_border);
    const auto scratch = std::make_shared<Buffer<Uint8>>(device, std::max(bytes, 1u));
    return npp.filter("nppiFilterMedianBorder_8u_C4R_Ctx", 4, scratch, mask,
                      NppInt2{radius, radius}, scratch->data());
}

} // namespace

std::vector<NppForm> npp_forms(Queue& queue, const Filter& filter, const Extent& extent) {
    const std::optional<SharedLibrary> library = open_npp();
    if (!library) return {};
    const Npp npp{*library, queue, extent};
    const auto radius = [&] { return int(filter.get("radius")); };
    const auto squared = [&](std::string_view name) {
        return float(std::pow(filter.get(name), 2));
    };

    std::vector<NppForm> forms;
    switch (filter.kind()) {
    case FilterKind::box:
        forms.push_back({"NPP", npp.filter("nppiFilterBoxBorder_8u_C4R_Ctx", 4, {},
                                           NppInt2{2 * radius() + 1, 2 * radius() + 1},
                                           NppInt2{radius(), radius()})});
        forms.push_back(rows_and_columns(npp, queue, radius(), INFINITY));
        break;
    case FilterKind::gaussian: {
        const double sigma = filter.get("sigma");
        const int reach = int(std::ceil(3 * sigma));
        const auto taps = taps_of(queue, reach, sigma);
        forms.push_back({"NPP", npp.filter("nppiFilterGaussAdvancedBorder_8u_C4R_Ctx", 4, taps,
                                           2 * reach + 1, taps->data())});
        forms.push_back(rows_and_columns(npp, queue, reach, sigma));
        break;
    }
    case FilterKind::median: forms.push_back({"NPP", median(npp, queue.device(), radius())}); break;
    case FilterKind::sobel:
        forms.push_back(
            {"NPP, one direction", npp.filter("nppiFilterSobelHorizBorder_8u_C4R_Ctx", 4, {})});
        break;
    case FilterKind::bilateral:
        forms.push_back(
            {"NPP, on RGB", npp.filter("nppiFilterBilateralGaussBorder_8u_C3R_Ctx", 3, {}, radius(),
                                       1, squared("range"), squared("sigma"))});
        break;
    default: break;
    }
    return forms;
} // NOLINT(*NewDeleteLeaks): the analyser loses track of a std::function in an aggregate

} // namespace baton::tools
