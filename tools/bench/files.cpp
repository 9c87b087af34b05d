// From file to file: a batch of photos, a video, and a recording. The program's start is left out.
#include "benchmark.hpp"

#include <samples.hpp>

#include <baton/core/process.hpp>
#include <baton/core/system.hpp>
#include <baton/io/video.hpp>
#include <baton/kernel/random.hpp>

#include <fmt/core.h>

namespace baton::tools {
namespace {

constexpr Index video_frames = 240;

double time_sample(const Sample& sample, Words arguments) {
    arguments.emplace_back("--headless");
    const double start = now_us();
    run_gallery({&sample, 1}, 0, sample.name, std::move(arguments));
    return now_us() - start;
}

/// Shapes and grain, which compress about as well as a camera's picture.
Photo make_photo() {
    constexpr Extent extent{4000, 3000};
    std::vector<Rgba8> pixels(extent.count());
    Random random{1};
    for (Index i = 0; i < pixels.size(); ++i) {
        const Index row = i / extent.width;
        const float x = float(i % extent.width) / 300, y = float(row) / 300;
        const Vec3 shapes{sinf(x * y), sinf(3 * x), floorf(2 * sinf(x + y)) / 2};
        pixels[i] = Rgba8(Vec4{0.45f + 0.4f * shapes + 0.06f * random.uniform(), 1});
    }
    return {extent, pixels};
}

Measurement measure_photos(const Device& /*device*/) {
    constexpr int count = 64;
    const TemporaryFolder folder;
    const std::string file = encode_photo(make_photo(), FileKind::jpeg);
    Words inputs{"--filter", "gaussian:sigma=3", "--input"};
    for (int i = 0; i < count; ++i)
        write_file(inputs.emplace_back(folder.path() / fmt::format("{}.jpg", i)), file);
    const auto time_on = [&](const std::string& device) {
        Words arguments = inputs;
        arguments.insert(arguments.end(), {"--device", device, "--output", folder.path() / device});
        return time_sample(filters::sample, arguments);
    };
    const double us = time_runs([&] { time_on("cuda"); }, {3, 0, 0}).median_us,
                 on_cpu = time_on("cpu");

    const Photo expected = read_photo(folder.path() / "cpu/0.jpg");
    for (const int i : {0, count - 1}) {
        const Photo made = read_photo(folder.path() / fmt::format("cuda/{}.jpg", i));
        double sum = made.extent == expected.extent ? 0 : INFINITY;
        for (Index at = 0; std::isfinite(sum) && at < made.bytes().size(); ++at)
            sum += std::abs(int(made.bytes()[at]) - int(expected.bytes()[at]));
        if (sum > 3 * double(expected.extent.count()))
            throw wrong_result("a photo is over a level from the CPU's, on average");
    }
    return {us, "the CPU back end, on all cores", on_cpu};
}

double time_ffmpeg(Words arguments) {
    arguments.insert(arguments.begin(), {"ffmpeg", "-v", "error", "-y"});
    const double start = now_us();
    if (const ProcessResult result = run_process(arguments); result.status != 0)
        throw Error{Errc::io_failed, "run ffmpeg", "", result.errors};
    return now_us() - start;
}

/// Checks the video, and times ffmpeg alone as it decodes `source` and encodes it in the same way.
Measurement beside_ffmpeg(double us, const Path& made, const Path& source) {
    if (VideoReader{made}.format().frames != video_frames) throw wrong_result("frames are missing");
    return beside(us / video_frames, "ffmpeg alone, with no filter", [&] {
        return time_ffmpeg({"-i", source, "-c:v", "libx264", "-crf", "17", "-preset", "fast", "-bf",
                            "0", made.parent_path() / "baseline.mp4"}) /
               video_frames;
    });
}

Measurement measure_video(const Device& /*device*/) {
    const TemporaryFolder folder;
    const Path input = folder.path() / "in.mp4", output = folder.path() / "out.mp4";
    time_ffmpeg({"-f", "lavfi", "-i", "testsrc2=s=1920x1080", "-frames:v",
                 std::to_string(video_frames), "-preset", "veryfast", input});
    return beside_ffmpeg(
        time_sample(filters::sample, {"--device", "cuda", "--filter", "gaussian:sigma=1", "--input",
                                      input, "--output", output}),
        output, input);
}

Measurement measure_recording(const Device& /*device*/) {
    const TemporaryFolder folder;
    const Path output = folder.path() / "out.mp4";
    time_ffmpeg({"-version"}); // Skips this where there is none.
    return beside_ffmpeg(
        time_sample(fluid::sample, {"--device", "cuda", "--size", "1920x1080", "--frames",
                                    std::to_string(video_frames), "--record", output}),
        output, output);
}

} // namespace

void add_file_benchmarks(std::vector<Benchmark>& all) {
    all.push_back({"filters/photos/64", Backend::cuda, measure_photos});
    all.push_back({"video/filter/1080p", Backend::cuda, measure_video});
    all.push_back({"video/record/1080p", Backend::cuda, measure_recording});
}

} // namespace baton::tools
