// Whole frames of the samples, with their defaults, in the loop that users get.
#include "benchmark.hpp"

#include <checks/sample_run.hpp>

#include <samples.hpp>

namespace baton::tools {
namespace {

SampleRun run_on(Route route, const Sample& sample) {
    return run_sample(sample, {"--device", "cuda", "--route", std::string{to_string(route)},
                               "--frames", "150", "--size", "1920x1080"});
}

Measurement measure_frames(const Sample& sample) {
    const SampleRun mapped = run_on(Route::map, sample), copied = run_on(Route::copy, sample);
    const std::vector<Rgba8>& picture = mapped.last_picture;
    Index different = 0;
    for (Index i = 0; i < picture.size(); ++i)
        different +=
            length(Vec4(picture[i]).xyz() - Vec4(copied.last_picture[i]).xyz()) > 4.0f / 255;
    if (drawn_share(picture) < 0.05) throw wrong_result("the picture is nearly blank");
    if (different > picture.size() / 200) throw wrong_result("the two routes' pictures differ");
    return {mapped.frame_us, "the copy route", copied.frame_us};
}

} // namespace

void add_frame_benchmarks(std::vector<Benchmark>& all) {
    for (const Sample* sample : {&fluid::sample, &ocean::sample, &postprocess::sample,
                                 &volume::sample, &isosurface::sample})
        all.push_back({"frame/" + sample->name, Backend::cuda,
                       [sample](const Device& /*device*/) { return measure_frames(*sample); }});
}

} // namespace baton::tools
