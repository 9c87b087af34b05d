// Whole frames of the samples, with their defaults, in the loop that users get.
#include "benchmark.hpp"

#include <samples.hpp>

#include <baton/app/frame_loop.hpp>

namespace baton::tools {
namespace {

constexpr IVec2 size{1920, 1080};

struct Run {
    double us;
    std::vector<Rgba8> last_picture;
};

Run run_on(Route route, const Sample& sample) {
    detail::Stage stage{{.interop = {{.backend = Backend::cuda}, route},
                         .headless = true,
                         .frames = 150,
                         .size = size}};
    detail::ParameterSources defaults{{}, {sample.name, "", {}}};
    detail::Gallery gallery{{&sample, 1}, 0, defaults, stage};
    detail::FrameLoop loop{gallery, stage};
    loop.run();
    Run run{loop.frame_time().median_us, std::vector<Rgba8>(Index(size.x) * size.y)};
    stage.fit_canvas().picture().colour().download({}, run.last_picture.data());
    return run;
}

Measurement measure_frames(const Sample& sample) {
    const Run mapped = run_on(Route::map, sample), copied = run_on(Route::copy, sample);
    const std::vector<Rgba8>& picture = mapped.last_picture;
    Index drawn = 0, different = 0;
    for (Index i = 0; i < picture.size(); ++i) {
        const Vec3 colour = Vec4(picture[i]).xyz();
        drawn += length(colour - Vec4(picture[0]).xyz()) > 0.1f;
        different += length(colour - Vec4(copied.last_picture[i]).xyz()) > 4.0f / 255;
    }
    if (drawn < picture.size() / 20) throw wrong_result("the picture is nearly blank");
    if (different > picture.size() / 200) throw wrong_result("the two routes' pictures differ");
    return {mapped.us, "the copy route", copied.us};
}

} // namespace

void add_frame_benchmarks(std::vector<Benchmark>& all) {
    for (const Sample* sample : {&fluid::sample, &ocean::sample, &postprocess::sample,
                                 &volume::sample, &isosurface::sample})
        all.push_back({"frame/" + sample->name, Backend::cuda,
                       [sample](const Device& /*device*/) { return measure_frames(*sample); }});
}

} // namespace baton::tools
