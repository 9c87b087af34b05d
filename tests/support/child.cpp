#include "child.hpp"

#include "errors.hpp"

#include <baton/core/system.hpp>

namespace baton::test {

ProcessResult run_as_child(const std::string& argument, ProcessOptions options) {
    const testing::TestInfo& test = *testing::UnitTest::GetInstance()->current_test_info();
    const std::string filter =
        "--gtest_filter=" + std::string{test.test_suite_name()} + "." + test.name();
    options.environment.insert(options.environment.end(),
                               {"BATON_TEST_CHILD=" + argument, "GTEST_OUTPUT",
                                "GTEST_TOTAL_SHARDS", "GTEST_SHARD_INDEX"});
    return run_process({own_program(), filter}, options);
}

std::string run_in_child(const std::string& argument, std::vector<std::string> variables) {
    const ProcessResult result = run_as_child(argument, {std::move(variables)});
    std::string output = result.output + result.errors;
    EXPECT_EQ(result.status, 0) << output;
    EXPECT_TRUE(mentions(output, {"[  PASSED  ] 1 test"}));
    // What a long run has measured is worth seeing even if it passes.
    if (const auto at = output.find("soak: "); at != output.npos && environment_flag("BATON_SOAK"))
        std::puts(output.substr(at, output.find('\n', at) - at).c_str());
    return output;
}

std::optional<std::string> in_child() {
    return environment("BATON_TEST_CHILD");
}

} // namespace baton::test
