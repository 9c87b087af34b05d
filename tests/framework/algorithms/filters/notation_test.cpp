#include <baton/algorithms/filters.hpp>

#include <support/errors.hpp>

namespace baton::test {
namespace {

TEST(FilterNotation, ReadsWhatPeopleType) {
    const Filter expected{FilterKind::sharpen, {{"amount", 2}, {"sigma", 0.5}}};
    for (const char* text :
         {"sharpen:amount=2,sigma=0.5", " Sharpen : Sigma = .5 , amount = +2.0, ",
          "sharpen=2:sigma=1/2", "sharpen 2 sigma=5e-1\r\n", "'sharpen:amount=2;\u00a0sigma=0.5;'"})
        EXPECT_EQ(parse_filter(text), expected) << text;
    EXPECT_EQ(parse_filter("sobel:"), Filter{FilterKind::sobel});
    EXPECT_EQ(parse_filter("transform:\u221230").get("angle"), -30);
}

TEST(FilterNotation, ReadsMatricesInTheUsualForms) {
    const Filter expected{FilterMatrix{3, 3, {0, -1, 0, -1, 5, -1, 0, -1, 0.5}}, {{"offset", 8}}};
    for (const char* matrix :
         {"0,-1,0,-1,5,-1,0,-1,0.5", "0 -1 0; -1 5 -1; 0 -1 1/2", "0,-1,0;-1,5,-1;0,-1,.5;",
          "[[0, -1, 0], [-1, 5, -1], [0, -1, 0.5]]", "[0 -1 0 -1 5 -1 0 -1 0.5]",
          "\ufeff0\t-1\t0\r\n-1\t5\t-1\r\n0\t-1\t0.5\r\n"}) {
        EXPECT_EQ(parse_filter_matrix(matrix), expected.matrix()) << matrix;
        if (matrix[0] != '0' && matrix[0] != '[') continue;
        EXPECT_EQ(parse_filter(std::string{"convolve:matrix="} + matrix + ",offset=8"), expected);
        EXPECT_EQ(parse_filter(std::string{"convolve:offset=8,matrix="} + matrix), expected);
    }
    EXPECT_EQ(parse_filter_matrix("1 2 1;"), (FilterMatrix{3, 1, {1, 2, 1}}));
    EXPECT_EQ(parse_filter_matrix("1;2;1"), (FilterMatrix{1, 3, {1, 2, 1}}));
}

TEST(FilterNotation, PrintsWhatItReadsBack) {
    EXPECT_EQ(to_string(parse_filter("gaussian:3")), "gaussian:sigma=3");
    EXPECT_EQ(to_string(parse_filter("sobel")), "sobel");
    for (const FilterInfo& info : filter_catalogue()) {
        Filter filter{info.kind};
        EXPECT_EQ(filter.info().name, info.name);
        EXPECT_TRUE(mentions(describe_filters(), {info.name, info.summary}));
        for (const FilterParameter& parameter : info.parameters)
            for (const double value : {parameter.least, parameter.most, parameter.initial}) {
                filter.set(parameter.name, value);
                EXPECT_EQ(parse_filter(to_string(filter)), filter);
            }
    }
    for (const IVec2 size : {IVec2{1, 1}, IVec2{9, 1}, IVec2{1, 9}, IVec2{5, 3}, IVec2{31, 31}}) {
        const Filter filter{FilterMatrix{size.x, size.y, std::vector(size.x * size.y, -1e-7 / 3)}};
        EXPECT_EQ(parse_filter(to_string(filter)), filter);
        EXPECT_EQ(parse_filter_matrix(to_string(filter.matrix())), filter.matrix());
    }
}

TEST(FilterNotation, SaysWhatIsWrongAndWhatIsValid) {
    EXPECT_ERROR(parse_filter("blur:3"), bad_usage, "blur", "box, gaussian", "transform");
    EXPECT_ERROR(parse_filter(""), bad_usage, "box, gaussian");
    EXPECT_ERROR(parse_filter("bilateral:size=x"), bad_usage, "size", "radius, sigma, range");
    EXPECT_ERROR(parse_filter("sobel:radius=1"), bad_usage, "none");
    EXPECT_ERROR(parse_filter("sobel:1"), bad_usage, "none");
    EXPECT_ERROR(parse_filter("box:radius=257"), bad_usage, "0 to 256", "257");
    EXPECT_ERROR(parse_filter("box:radius=1.5"), bad_usage, "whole");
    EXPECT_ERROR(parse_filter("box:radius"), bad_usage, "radius takes one number");
    EXPECT_ERROR(parse_filter("box:radius="), bad_usage, "radius takes one number");
    EXPECT_ERROR(parse_filter("box:1,radius=2"), bad_usage, "twice");
    EXPECT_ERROR(parse_filter("gaussian:sigma=nan"), bad_usage, "0 to 100");
    EXPECT_ERROR(parse_filter("gaussian:sigma=1,5"), bad_usage, "point");
    EXPECT_ERROR(parse_filter("convolve"), bad_usage, "needs a matrix");
    EXPECT_ERROR(parse_filter("convolve:kernel=1"), bad_usage, "matrix, normalize");
    EXPECT_ERROR(parse_filter("convolve:1,2,1"), bad_usage, "3 numbers", "';'");
    EXPECT_ERROR(parse_filter("convolve:1,2,3,4"), bad_usage, "2x2", "odd");
    EXPECT_ERROR(parse_filter("convolve:1,2,1;1,2;1,2,1"), bad_usage, "row 2");
    EXPECT_ERROR(parse_filter("convolve:1,x,1;"), bad_usage, "\"x\"");
    EXPECT_ERROR(parse_filter("convolve:1,inf,1;"), bad_usage, "inf");
    EXPECT_ERROR(Filter(FilterMatrix{3, 3, {1}}), bad_usage, "1 weights");
    EXPECT_ERROR(Filter{FilterKind::box}.set_matrix({}), bad_usage, "only convolve");
}

} // namespace
} // namespace baton::test
