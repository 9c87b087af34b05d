// From a stored scene to a picture in device memory, with another camera for each frame.
#include "benchmark.hpp"

#include <checks/twins.hpp>

#include <splats/bonsai.hpp>

#include <baton/core/system.hpp>

namespace baton::tools {
namespace {

Measurement measure_splats(const Device& device, const SplatScene& scene,
                           const std::vector<SplatCamera>& cameras) {
    SplatPictures ours{device, scene, cameras[0].size};
    constexpr int rounds = 4;
    const auto run = [&] {
        for (int i = 0; i < rounds; ++i)
            for (const SplatCamera& camera : cameras) ours.draw(camera);
        ours.queue.finish();
    };
    const double us = time_runs(run, {.least_runs = 5}).median_us / double(rounds * cameras.size());

    return {us, "element kernels, on the CPU", check_splats(ours, scene, cameras.back())};
}

SplatScene crowd_of(const SplatScene& one) {
    SplatScene crowd{.degree = one.degree};
    const auto append = [](auto& to, const auto& from) {
        to.insert(to.end(), from.begin(), from.end());
    };
    for (int i = 0; i < 4; ++i)
        for (int j = 0; j < 4; ++j) {
            for (const Vec3 position : one.positions)
                crowd.positions.push_back(position +
                                          2.1f * Vec3{float(i) - 1.5f, 0, float(j) - 1.5f});
            append(crowd.rotations, one.rotations);
            append(crowd.scales, one.scales);
            append(crowd.opacities, one.opacities);
            append(crowd.harmonics, one.harmonics);
        }
    return crowd;
}

} // namespace

void add_splat_benchmarks(std::vector<Benchmark>& all) {
    const auto add = [&](const char* name, const auto& measure) {
        all.push_back({name, Backend::cuda, measure});
    };
    const Path data = Path{environment("BATON_TEST_DATA").value_or("")} / "splats";
    if (std::error_code absent;
        environment("BATON_TEST_DATA") && exists(data / "playbot", absent)) {
        add("splats/playbot", [=](const Device& device) {
            return measure_splats(device, read_splats(data / "playbot"),
                                  read_splat_cameras(data / "cameras.json"));
        });
        add("splats/crowd", [=](const Device& device) {
            return measure_splats(device, crowd_of(read_splats(data / "playbot")),
                                  read_splat_cameras(data / "crowd-cameras.json"));
        });
    }
    add("splats/bonsai", [](const Device& device) {
        return measure_splats(device, splats::make_bonsai(1'000'000, 1), cameras_at(3));
    });
    // Among the branches, where near splats are large, as they are in a capture out of doors.
    add("splats/bonsai-inside", [](const Device& device) {
        return measure_splats(device, splats::make_bonsai(300'000, 1), cameras_at(0.8f));
    });
}

} // namespace baton::tools
