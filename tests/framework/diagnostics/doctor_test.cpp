#include <support/errors.hpp>
#include <support/program.hpp>

#include <lessons/lessons.hpp>
#include <samples.hpp>

#include <baton/core/system.hpp>
#include <baton/interop/internal/remedy.hpp>

#include <nlohmann/json.hpp>

namespace baton::test {
namespace {

using nlohmann::json;

TEST(Doctor, AgreesWithWhatASampleGets) {
    const Scratch scratch;
    const ProcessResult result = run_baton(scratch, {"doctor", "--json", "-"});
    ASSERT_EQ(result.status, 0) << result.output;
    const json report = json::parse(result.output);
    const json sample = json::parse(
        run_baton(scratch, {"wave", "--headless", "--frames", "0", "--json", "-"}).output);
    EXPECT_EQ(report["backend"], sample["backend"]);
    EXPECT_EQ(report["route"], sample["route"]);
    EXPECT_EQ(report["checks"][0]["name"], "display");
    for (const json& check : report["checks"]) {
        EXPECT_EQ(check["ok"], check["remedy"].get<std::string>().empty()) << check;
        // A machine with a GPU need not have ffmpeg.
        if (environment_flag("BATON_REQUIRE_GPU") && check["name"] != "ffmpeg") {
            EXPECT_EQ(check["ok"], check["name"] != "display") << check;
        }
    }
}

TEST(Doctor, InFullRunsEverySampleAndNamesNobody) {
    const Scratch scratch;
    const Path ffmpeg = scratch.file(
        "ffmpeg", "#!/bin/sh\necho $USER in $HOME/bin, not adam, /mnt/c/Users/Ada L/x, on " +
                      detail::host_name());
    permissions(ffmpeg, std::filesystem::perms::owner_all);
    const ProcessResult result = run_process(
        baton_command({"doctor", "--full", "--headless", "--timeout", "200"}),
        {{"USER=ada", "HOME=" + scratch.path().string(), "PATH=" + scratch.path().string()},
         scratch.path()});
    ASSERT_EQ(result.status, 0) << result.output << result.errors;
    EXPECT_TRUE(mentions(result.errors, {"baton-doctor.json"}));

    const json report = json::parse(contents(scratch / "baton-doctor.json"));
    std::map<std::string, std::string> passed;
    for (const json& check : report["checks"])
        if (check["ok"]) passed[check["name"]] = check["detail"];
    EXPECT_EQ(passed["ffmpeg"], "<user> in ~/bin, not adam, /mnt/c/Users/<user>/x, on <host>");
    for (const Sample& sample : all_samples())
        EXPECT_TRUE(mentions(passed["sample " + sample.name], {"ms a frame"})) << sample.name;
    EXPECT_EQ(passed.contains("kernel tree"), report["backend"] == "cuda");
}

TEST(Doctor, InFullGoesOnFromACheckThatCrashes) {
    const Scratch scratch;
    // What the supervisor gives the next checker.
    for (const Sample& sample : all_samples())
        scratch.file("sample " + sample.name, "+done before");
    for (const Sample& lesson : lessons::all())
        scratch.file("lesson " + lesson.name, "+done before");
    const ProcessResult result = run_process(
        baton_command({"doctor", "--full", "--headless"}),
        {{"BATON_DOCTOR_GIVEN_UP=sample wave=it crashed\n", "TMPDIR=" + scratch.path().string()},
         scratch.path()});
    EXPECT_EQ(result.status, 1);
    EXPECT_TRUE(
        mentions(result.output, {"done before", "NO  sample wave", "it crashed", "But 1 of"}));
    EXPECT_FALSE(mentions(result.output, {"ms a frame"}));
}

TEST(Doctor, TellsTheCausesOfFailedSharingApart) {
    EXPECT_TRUE(mentions(detail::sharing_remedy("Intel", "Mesa Intel(R) UHD Graphics", {}),
                         {"__NV_PRIME_RENDER_OFFLOAD=1"}));
    EXPECT_TRUE(mentions(detail::sharing_remedy("Mesa", "llvmpipe (LLVM 15)", {}), {"software"}));
    EXPECT_TRUE(mentions(
        detail::sharing_remedy("Microsoft", "D3D12 (NVIDIA RTX)", {.in_wsl = true}), {"WSL2"}));
    EXPECT_TRUE(
        mentions(detail::sharing_remedy("NVIDIA Corporation", "RTX", {.in_container = true}),
                 {"another NVIDIA GPU"}));
    EXPECT_TRUE(mentions(
        detail::sharing_remedy("Mesa", "llvmpipe", {.container_capabilities = "compute,utility"}),
        {"NVIDIA_DRIVER_CAPABILITIES"}));
    EXPECT_TRUE(
        mentions(detail::sharing_remedy("Mesa", "llvmpipe",
                                        {.in_container = true, .container_capabilities = "all"}),
                 {"software"}));
}

} // namespace
} // namespace baton::test
