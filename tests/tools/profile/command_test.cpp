// baton profile, as a user runs it.
#include <support/errors.hpp>
#include <support/program.hpp>

#include <nlohmann/json.hpp>

#include <algorithm>

namespace baton::test {
namespace {

using Document = nlohmann::json;
using Words = std::vector<std::string>;

/// With only the keys that every report has.
Document saved(double us) {
    return {{"format", 1},
            {"device", "Old <b>GPU</b> & \"more\""},
            {"driver", "1"},
            {"gl_renderer", "GL"},
            {"results",
             {{{"route", "copy"},
               {"resource", "buffer"},
               {"direction", "to-gl"},
               {"bytes", 4096},
               {"count", 1},
               {"us", us}}}}};
}

class ProfileCommand : public testing::Test {
protected:
    ProcessResult run(Words arguments) const {
        arguments.insert(arguments.begin(), "profile");
        return run_baton(folder_, arguments);
    }
    ProcessResult measure_one(Words more) const {
        more.insert(more.end(), {"--route", "copy", "--format", "buffer", "--size", "4KiB",
                                 "--direction", "to-gl", "--case-ms", "1"});
        return run(more);
    }

    Scratch folder_;
};

TEST_F(ProfileCommand, WritesEveryKindOfReport) {
    const ProcessResult result =
        run({"--size", "64x48", "--format", "rgba16f", "--direction", "both", "--route", "copy",
             "--case-ms", "1", "--json", "-", "--csv", "a.csv", "--html", "a.html"});
    ASSERT_EQ(result.status, 0) << result.errors;
    const Document report = Document::parse(result.output);
    for (const char* key : {"format", "device", "driver", "gl_renderer", "limits", "advice"})
        EXPECT_TRUE(report.contains(key)) << key;
    ASSERT_EQ(report["results"].size(), 2);
    const Document& first = report["results"][0];
    EXPECT_EQ(first["bytes"], 64 * 48 * 8);
    EXPECT_NEAR(first["gb_per_s"].get<double>() * first["us"].get<double>(), 24.576, 1e-6);
    EXPECT_EQ(report["results"][1]["route"], "bare-copy");

    const std::string csv = contents(folder_ / "a.csv");
    EXPECT_TRUE(csv.starts_with("route,resource,direction,bytes,"));
    EXPECT_TRUE(mentions(csv, {"\ncopy,rgba16f,both,24576,64,48,1,true,0,"}));
    EXPECT_EQ(std::ranges::count(csv, '\n'), 3);

    // What was saved gives the same files again.
    folder_.file("a.json", result.output);
    EXPECT_EQ(run({"--load", "a.json", "--json", "-"}).output, result.output);
    EXPECT_EQ(run({"--load", "a.json", "--html", "-"}).output, contents(folder_ / "a.html"));
    EXPECT_TRUE(mentions(run({"--load", "a.json"}).output,
                         {"p99", "64x48", "\nAdvice\n- For rgba16f textures both ways, use copy"}));
}

TEST_F(ProfileCommand, ThePageStandsAloneAndTextStaysText) {
    folder_.file("old.json", saved(10).dump());
    const std::string page = run({"--load", "old.json", "--html", "-"}).output;
    EXPECT_TRUE(mentions(page, {"<svg", "Old &#60;b&#62;GPU"}));
    for (const char* absent : {"<b>GPU", "<script", "http", "src=", "href=", "nan"})
        EXPECT_EQ(page.find(absent), std::string::npos) << absent;
}

TEST_F(ProfileCommand, FailsOnARegressionAndWarnsOfAnotherMachine) {
    folder_.file("fast.json", saved(0.001).dump());
    folder_.file("slow.json", "\xEF\xBB\xBF" + saved(1e9).dump());
    const ProcessResult slower = measure_one({"--compare", "fast.json", "--json", "new.json"});
    EXPECT_EQ(slower.status, 1);
    EXPECT_TRUE(mentions(slower.errors, {"machine differs", "regression in 1 of 1"}));
    EXPECT_EQ(Document::parse(contents(folder_ / "new.json"))["comparison"]["regressions"], 1);

    const ProcessResult faster = run({"--load", "new.json", "--compare", "slow.json"});
    EXPECT_EQ(faster.status, 0);
    EXPECT_TRUE(mentions(faster.output, {"1 case compared: 0 slower and 1 faster"}));
    const ProcessResult same = run({"--load", "new.json", "--compare", "new.json"});
    EXPECT_EQ(same.status, 0);
    EXPECT_EQ(same.errors, "");
}

TEST_F(ProfileCommand, FailsIfARouteHasStoppedWorking) {
    Document old = saved(10), now = saved(10);
    old["results"].push_back(now["results"][0]);
    old["results"][1]["route"] = "map";
    now["skipped"] = {{{"name", "map"}, {"reason", "GL moved"}}};
    folder_.file("old.json", old.dump());
    folder_.file("now.json", now.dump());
    const ProcessResult result = run({"--load", "now.json", "--compare", "old.json"});
    EXPECT_EQ(result.status, 1);
    EXPECT_TRUE(mentions(result.errors, {"route map has stopped working", "GL moved"}));
}

TEST_F(ProfileCommand, WrongDataFailsButLosesNoResult) {
    Document report = saved(10);
    report["skipped"] = {{{"name", "a case"}, {"reason", "GL found 3"}, {"wrong", true}}};
    folder_.file("a.json", report.dump());
    const ProcessResult result = run({"--load", "a.json"});
    EXPECT_EQ(result.status, 1);
    EXPECT_TRUE(mentions(result.output, {"4 KiB", "a case: WRONG DATA: GL found 3"}));
}

TEST_F(ProfileCommand, RefusesDamagedAndForeignReports) {
    const auto with = [](const char* pointer, const Document& value) {
        Document report = saved(10);
        report[Document::json_pointer{pointer}] = value;
        return report.dump();
    };
    const std::vector<std::pair<std::string, std::string_view>> files{
        {"", "not JSON"},
        {saved(10).dump().substr(0, 60), "not JSON"},
        {"[1]", "not written by baton profile"},
        {R"({"format":1,"device":"x","results":[{"name":"a","us":1}]})", "not written by"},
        {with("/format", 2), "reads format 1"},
        {with("/results", 3), "not a list"},
        {with("/results/0/us", "fast"), "result 1, \"us\""},
        {with("/results/0/us", 0), "result 1, \"us\""},
        {with("/results/0/bytes", -4), "\"bytes\""},
        {with("/results/0/route", "warp"), "warp"},
        {with("/results/0/bytes", 8192), "none of these cases"}};
    for (const auto& [text, cause] : files) {
        folder_.file("old.json", text);
        const ProcessResult result = measure_one({"--compare", "old.json", "--csv", "a.csv"});
        EXPECT_EQ(result.status, 2) << text;
        EXPECT_TRUE(mentions(result.errors, {"old.json", cause}));
        EXPECT_FALSE(std::filesystem::exists(folder_ / "a.csv"));
    }
}

TEST_F(ProfileCommand, RefusesFlagsThatCannotWork) {
    const std::vector<std::pair<Words, std::string_view>> mistakes{
        {{"--size", "0"}, "64KiB"},
        {{"--size", "20000x4"}, "16384"},
        {{"--size", "1TiB"}, "4GiB"},
        {{"--format", "rgb8"}, "rgba16f"},
        {{"--direction", "up"}, "from-gl"},
        {{"--count", "1,"}, "whole number"},
        {{"--kernel-us", "nan"}, "--kernel-us"},
        {{"--route", "export", "--direction", "both"}, "only carries data to GL"},
        {{"--window", "--headless"}, "not both"},
        {{"--csv", "a", "--html", "./a"}, "same file"},
        {{"--csv", "-", "--json", "-"}, "same file"},
        {{"--html", "no/such/a.html"}, "a.html"},
        {{"--load", "a.json", "--quick"}, "nothing is measured"}};
    for (const auto& [words, cause] : mistakes) {
        const ProcessResult result = run(words);
        EXPECT_EQ(result.status, 2) << words.front();
        EXPECT_TRUE(mentions(result.errors, {cause}));
    }
    EXPECT_EQ(run({"--device", "cpu", "--route", "copy,map"}).status, 1);
}

TEST_F(ProfileCommand, TheLivePageMeasuresAsItGoes) {
    const ProcessResult result = run({"--live", "--headless", "--frames", "4", "--size", "320x200",
                                      "--direction", "from-gl", "--json", "-"});
    ASSERT_EQ(result.status, 0) << result.errors;
    const Document results = Document::parse(result.output)["results"]["results"];
    ASSERT_EQ(results.size(), 2);
    EXPECT_EQ(results[0]["direction"], "from-gl");
}

} // namespace
} // namespace baton::test
