// How the nbody sample draws, run as a user would.
#include <support/program.hpp>

#include <nlohmann/json.hpp>

namespace baton::test {
namespace {

TEST(Stars, AreDrawnWithOneMappingAFrame) {
    const Scratch scratch;
    for (const char* raster : {"compute", "gl"}) {
        const ProcessResult result =
            run_baton(scratch, {"nbody", "--headless", "--size", "64x48", "--bodies", "50",
                                "--frames", "3", "--raster", raster, "--trace", "trace.json"});
        ASSERT_EQ(result.status, 0) << result.errors;
        const auto trace = nlohmann::json::parse(contents(scratch / "trace.json"));
        int mappings = 0;
        for (const auto& event : trace["traceEvents"]) mappings += event["name"] == "map";
        EXPECT_EQ(mappings, 3) << raster;
    }
}

} // namespace
} // namespace baton::test
