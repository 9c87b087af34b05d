// Whole frames of the samples, with their defaults, in the loop that users get.
#include "benchmark.hpp"

#include <samples.hpp>

#include <baton/core/process.hpp>
#include <baton/io/picture.hpp>

#include <nlohmann/json.hpp>

namespace baton::tools {
namespace {

struct Frames {
    double us;
    std::vector<Rgba8> last_picture;
};

Frames run_on(Route route, const Sample& sample) {
    const TemporaryFolder folder;
    const Path report = folder.path() / "report.json", picture = folder.path() / "last.png";
    run_gallery({&sample, 1}, 0, sample.name,
                {"--headless", "--device", "cuda", "--route", std::string{to_string(route)},
                 "--frames", "150", "--size", "1920x1080", "--json", report, "--screenshot",
                 picture});
    const auto figures = nlohmann::json::parse(read_file(report, 1 << 20));
    return {figures.at("frame").at("median_us"), read_picture(picture).pixels};
}

Measurement measure_frames(const Sample& sample) {
    const Frames mapped = run_on(Route::map, sample), copied = run_on(Route::copy, sample);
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
