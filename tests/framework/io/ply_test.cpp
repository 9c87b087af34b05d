#include <support/errors.hpp>
#include <support/files.hpp>

#include <baton/io/ply.hpp>

namespace baton::test {
namespace {

TEST(Ply, IndicesThatMakeNoTrianglesAreRefused) {
    const Scratch scratch;
    const std::vector<TriangleMesh::Vertex> corners(3);
    EXPECT_ERROR(write_ply(scratch / "a.ply", {corners, {0, 1, 2, 0}}), bad_argument, "indices");
    EXPECT_ERROR(write_ply(scratch / "a.ply", {corners, {0, 1, 3}}), bad_argument, "indices");
    EXPECT_TRUE(std::filesystem::is_empty(scratch.path()));
}

} // namespace
} // namespace baton::test
