#include <support/errors.hpp>

#include <baton/timing/json.hpp>
#include <baton/timing/statistics.hpp>

namespace baton::test {
namespace {

TEST(Reports, TakeNullAndAreObjects) {
    EXPECT_EQ(Json::object({{"a", nullptr}}).text(), R"({"a":null})");
    EXPECT_ERROR(Json{}.set("a", 1), bad_argument, "Json::object");
    EXPECT_ERROR(write_report("-", Json::List{}), bad_argument, "Json::object");
}

TEST(Reports, AHistoryKeepsOneValueAtLeast) {
    History history{0};
    for (const double value : {1, 2}) history.add(value);
    EXPECT_EQ(history.latest(), std::vector{2.0});
}

} // namespace
} // namespace baton::test
