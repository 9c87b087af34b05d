#include <baton/core/process.hpp>

#include <support/backends.hpp>
#include <support/errors.hpp>

namespace baton::test {
namespace {

using Example = OnEachBackend;
BATON_ON_EACH_BACKEND(Example);

TEST_P(Example, ScalarProductsAreRight) {
    const Path program = own_program().replace_filename("scalar-products");
    if (!exists(program)) GTEST_SKIP() << "no " << program;
    const ProcessResult result = run_process({program, std::string{to_string(GetParam())}});
    EXPECT_EQ(result.status, 0) << result.errors;
    EXPECT_TRUE(mentions(result.output, {"256 of 256", device().name()}));
}

} // namespace
} // namespace baton::test
