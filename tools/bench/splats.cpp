// From a stored scene to a picture in device memory, with another camera for each frame.
#include "benchmark.hpp"

#include <splats/bonsai.hpp>

#include <baton/compute/image.hpp>
#include <baton/core/system.hpp>
#include <baton/draw/splats.hpp>
#include <baton/io/splats.hpp>

#include <fmt/core.h>

namespace baton::tools {
namespace {

struct SplatPictures {
    SplatPictures(const Device& device, const SplatScene& scene, IVec2 size)
        : queue(device), stored(queue, scene), renderer(device), colour(device, size),
          depth(device, size) {}

    void draw(const SplatCamera& camera) {
        renderer.render(queue, stored, camera.viewpoint(), {colour, depth});
    }

    Queue queue;
    Splats stored;
    SplatRenderer renderer;
    Image<Rgba16f> colour;
    Image<float> depth;
};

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

    SplatPictures twin{Device{{.backend = Backend::cpu}}, scene, cameras[0].size};
    const double start = now_us();
    twin.draw(cameras.back());
    const double twin_us = now_us() - start;
    const std::vector<Rgba16f> made = ours.queue.download(ours.colour),
                               expected = twin.queue.download(twin.colour);
    double squares = 0, light = 0;
    for (Index i = 0; i < made.size(); ++i) {
        const Vec3 wanted = Vec4(expected[i]).xyz(), error = Vec4(made[i]).xyz() - wanted;
        squares += dot(error, error) / 3, light += wanted.x;
    }
    if (!(light > 0.01 * double(made.size()))) throw wrong_result("the picture is nearly blank");
    if (const double decibels = -10 * std::log10(squares / double(made.size())); !(decibels >= 50))
        throw wrong_result(
            fmt::format("it agrees with the element kernels to {:.1f} dB", decibels));
    return {us, "element kernels, on the CPU", twin_us};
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

/// Eight, on a circle about the origin.
std::vector<SplatCamera> cameras_at(float distance) {
    std::vector<SplatCamera> cameras;
    for (int i = 0; i < 8; ++i) {
        const Mat3 turn =
            rotation(Vec3{0, 1, 0}, pi / 4 * float(i)) * rotation(Vec3{1, 0, 0}, pi - 0.25f);
        cameras.push_back({"", {1920, 1080}, -distance * turn[2], turn, Vec2(1536)});
    }
    return cameras;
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
