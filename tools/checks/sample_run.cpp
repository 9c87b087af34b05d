#include "sample_run.hpp"

#include <baton/core/process.hpp>
#include <baton/io/picture.hpp>

#include <nlohmann/json.hpp>

#include <algorithm>

namespace baton::tools {

SampleRun run_sample(const Sample& sample, Words flags) {
    const TemporaryFolder folder;
    const Path report = folder.path() / "report.json", picture = folder.path() / "last.png";
    flags.insert(flags.end(), {"--headless", "--json", report, "--screenshot", picture});
    run_gallery({&sample, 1}, 0, sample.name, std::move(flags));
    const auto figures = nlohmann::json::parse(read_file(report, 1 << 20));
    return {figures.at("frame").at("median_us"), read_picture(picture).pixels};
}

double drawn_share(const std::vector<Rgba8>& picture) {
    const auto drawn = std::ranges::count_if(picture, [&](Rgba8 pixel) {
        return length(Vec4(pixel).xyz() - Vec4(picture[0]).xyz()) > 0.1f;
    });
    return double(drawn) / double(picture.size());
}

} // namespace baton::tools
