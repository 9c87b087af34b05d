#include <support/errors.hpp>
#include <support/sharing.hpp>

#include <baton/diagnostics/detail/profile/resource_set.hpp>
#include <baton/diagnostics/profile/bare.hpp>
#include <baton/diagnostics/profile/profiler.hpp>

namespace baton::test {
namespace {

using namespace profile;

const ProfilerOptions briefly{.case_us = 1, .least_frames = 1};

class Profiling : public OnEachRoute {
protected:
    Route route() const { return GetParam().route; }
};
BATON_ON_EACH_ROUTE(Profiling);

TEST_P(Profiling, DeliversEveryPixelSizeInEveryDirection) {
    const std::vector<Case> cases =
        plan({.routes = {route()},
              .resources = {std::nullopt, format_of<Unorm8>, format_of<Half>, format_of<Rgba8>,
                            format_of<Rgba16f>, format_of<Vec4>},
              .sizes = {Index{1100}},
              .counts = {2}});
    Profiler profiler{interop(), briefly};
    for (const Case& what : cases) {
        SCOPED_TRACE(what.name());
        const Result result = profiler.measure(what).value();
        EXPECT_GT(result.us, 0);
        EXPECT_GE(result.p99_us, result.us);
        EXPECT_GT(result.latency_us, 0);
        EXPECT_GT(result.split.kernel_us, 0);
        EXPECT_GT(result.split.draw_us, 0);
        EXPECT_LE(result.cpu_blocked_us, result.p99_us);
    }
}

TEST_P(Profiling, KernelsAndGlNoticeStaleData) {
    KernelWorkload kernels{interop().device(), 0};
    GlWorkload gl{context(), 0};
    for (const Resource resource : {Resource{}, Resource{format_of<Rgba16f>}}) {
        const Case what{{route()}, resource, Direction::both, resource ? Extent{40, 9} : 5760};
        const auto resources = make_resource_set(interop(), kernels.queue(), what);
        const auto compute = [&](PatternIds patterns) {
            kernels.pass(what, resources->map(0, 1).front(), patterns);
            resources->unmap();
        };
        compute({.write = 1});
        gl.pass(what, resources->id(0), {.expect = 1, .write = 2});
        gl.verify(what);
        compute({.expect = 2});
        kernels.verify(what);

        gl.pass(what, resources->id(0), {.expect = 1});
        EXPECT_ERROR(gl.verify(what), wrong_result, "GL found 360 wrong");
        compute({.expect = 1});
        EXPECT_ERROR(kernels.verify(what), wrong_result, "the kernel found 360 wrong");
    }
}

TEST_P(Profiling, BareFramesCarryEachResource) {
    KernelWorkload kernels{interop().device(), 0};
    GlWorkload gl{context(), 0};
    for (const Direction direction : {Direction::to_gl, Direction::from_gl}) {
        const Case what{{route(), true}, format_of<Rgba8>, direction, {7, 5}};
        const BareFrames frames{
            context(), kernels.queue(), {route(), direction, what.extent, what.resource}, 3};
        Index calls = 0;
        const auto patterns = [&](Index resource, bool sends) {
            ++calls;
            return sends ? PatternIds{.write = Uint32(resource + 1)}
                         : PatternIds{Uint32(resource + 1)};
        };
        const bool to_gl = direction == Direction::to_gl;
        frames.frame([&](void* data, Index i) { kernels.pass(what, {data}, patterns(i, to_gl)); },
                     [&](unsigned id, Index i) { gl.pass(what, id, patterns(i, !to_gl)); });
        EXPECT_EQ(calls, 6);
        kernels.verify(what);
        gl.verify(what);
    }
}

TEST_P(Profiling, ASweepKeepsItsOrderAndListsWhatCannotRun) {
    const std::vector<Case> cases = plan({.resources = {std::nullopt},
                                          .directions = {Direction::to_gl},
                                          .sizes = {Index{8192}, Index{1} << 50, Index{4096}},
                                          .bare = false});
    const Report report = Profiler{interop(), briefly}.sweep(cases);
    EXPECT_TRUE(report.complete);
    EXPECT_EQ(report.results.front().what.bytes(), 8192);
    EXPECT_EQ(report.results.back().what.bytes(), 4096);
    EXPECT_TRUE(mentions(report.skipped.back().reason, {"PiB", "is free"}));
    const bool on_cpu = GetParam().backend == Backend::cpu;
    EXPECT_EQ(report.skipped.front().name == "map", on_cpu);
    EXPECT_EQ(report.limits.size(), on_cpu ? 1 : 3);
    EXPECT_EQ(interop().route(), route());
}

TEST_P(Profiling, StopsWhenToldAndKeepsWhatItHas) {
    ProfilerOptions options = briefly;
    Index started = 0;
    options.progress = [&](const Case& /*next*/, Index /*done*/, Index /*total*/) { ++started; };
    options.stop = [&] { return started == 3; };
    const Report report = Profiler{interop(), options}.sweep(plan({.routes = {Route::copy}}));
    EXPECT_FALSE(report.complete);
    EXPECT_EQ(report.results.size(), 2);
}

class ProfilingToGl : public OnEachRoute {};
BATON_ON_EACH_WRITING_ROUTE(ProfilingToGl);

TEST_P(ProfilingToGl, AddsLoadAndCountsMemory) {
    const Route route = GetParam().route;
    const Case what{
        {.route = route, .latency = route == Route::exported ? 2 : 0}, {}, Direction::to_gl, 4096};
    ProfilerOptions options = briefly;
    options.load = {.kernel_us = 200, .draw_us = 200};
    Profiler profiler{interop(), options};
    const Result first = profiler.measure(what).value();
    EXPECT_EQ(profiler.measure(what).value().frames, 2 * first.frames);
    const bool staged = route == Route::copy && GetParam().backend == Backend::cuda;
    if (route == Route::exported)
        EXPECT_GE(first.extra_bytes, 4 * 4096);
    else
        EXPECT_EQ(first.extra_bytes, staged ? 4096 : 0);
}

TEST_P(Profiling, RefusesACaseThatMakesNoSense) {
    Profiler profiler{interop()};
    EXPECT_ERROR(profiler.measure({.extent = 100}), bad_argument, "no such case");
    EXPECT_ERROR(profiler.measure({.way = {Route::exported}, .extent = 64}), bad_argument,
                 "export");
}

} // namespace
} // namespace baton::test
