#include <support/errors.hpp>
#include <support/files.hpp>

#include <baton/io/mesh.hpp>
#include <baton/io/ply.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <numbers>

namespace baton::test {
namespace {

using Triangles = std::vector<Vec<Uint32, 3>>;
const std::vector<Vec3> square_corners{{0, 0, 0}, {2, 0, 0}, {2, 2, 0}, {0, 2, 0}};
const Triangles square_triangles{{0, 1, 2}, {0, 2, 3}};

const std::string square_obj = "v 0 0 0\nv 2 0 0\nv 2 2 0\nv 0 2 0\n";
const std::string square_header =
    "element vertex 4\nproperty float x\nproperty double y\nproperty short z\n"
    "element face 1\nproperty list uchar int vertex_indices\nend_header\n";
const std::string square_ply =
    "ply\nformat ascii 1.0\n" + square_header + "0 0 0\n2 0 0\n2 2 0\n0 2 0\n4 0 1 2 3\n";

std::string binary_square(bool big_endian) {
    std::string bytes =
        fmt::format("ply\nformat binary_{}_endian 1.0\n", big_endian ? "big" : "little");
    bytes += square_header;
    const auto add = [&]<class T>(T value) {
        auto stored = std::bit_cast<std::array<char, sizeof(T)>>(value);
        if (big_endian) std::ranges::reverse(stored);
        bytes.append(stored.data(), stored.size());
    };
    for (const Vec3 corner : square_corners) add(corner.x), add(double(corner.y)), add(Int16{0});
    add(Uint8{4});
    for (int i = 0; i < 4; ++i) add(i);
    return bytes;
}

std::string with_replaced(std::string text, std::string_view old, std::string_view with) {
    EXPECT_NE(text.find(old), std::string::npos) << old;
    for (Index at = text.find(old); at != std::string::npos; at = text.find(old, at + with.size()))
        text.replace(at, old.size(), with);
    return text;
}

float area_of_mesh(const Path& path) {
    float area = 0;
    const IndexedMesh mesh = read_mesh(path);
    for (const auto [a, b, c] : mesh.triangles) {
        const Vec3 corner = mesh.positions[a];
        area += length(cross(mesh.positions[b] - corner, mesh.positions[c] - corner)) / 2;
    }
    return area;
}

IVec4 levels_of(Rgba8 colour) {
    return {colour.x.bits, colour.y.bits, colour.z.bits, colour.w.bits};
}

class MeshFile : public testing::Test {
protected:
    IndexedMesh read(std::string_view bytes) const { return read_mesh(scratch.file(name, bytes)); }

    void expect_square(std::string_view bytes) const {
        const IndexedMesh mesh = read(bytes);
        EXPECT_EQ(mesh.positions, square_corners) << bytes;
        EXPECT_EQ(mesh.triangles, square_triangles) << bytes;
        EXPECT_TRUE(mesh.normals.empty() && mesh.colours.empty()) << bytes;
    }

    void expect_square_however_saved(const std::string& text) const {
        expect_square(text);
        expect_square("\xEF\xBB\xBF" + text);
        expect_square(text.substr(0, text.size() - 1));
        for (const char* line_end : {"\r\n", "\r", " \n\n", " # A remark\n"})
            expect_square(with_replaced(text, "\n", line_end));
        expect_square(with_replaced(text, " ", " \t"));
    }

    const Scratch scratch;
    std::string name = "mesh.ply";
};

class ObjFile : public MeshFile {
protected:
    void SetUp() override {
        name = "MESH.OBJ";
        if (fails_with(Errc::unavailable, {"libtinyobjloader-dev"}, [&] { read(square_obj); }))
            GTEST_SKIP() << "this build has no tinyobjloader";
    }
};

TEST_F(MeshFile, PlyIsReadInEachEncoding) {
    expect_square_however_saved(square_ply);
    expect_square(binary_square(false));
    expect_square(binary_square(true));
    expect_square(with_replaced(binary_square(true), "\n", "\r\n"));
    expect_square(
        with_replaced(square_ply, "element vertex", "comment C:\\scans\\\nelement vertex"));
}

TEST_F(MeshFile, WhatWritePlySavedIsReadBack) {
    TriangleMesh saved{.indices = {0, 1, 2, 0, 2, 3}};
    for (const Vec3 corner : square_corners) saved.vertices.push_back({corner, {0, 0.6f, 0.8f}});
    write_ply(scratch / name, saved);
    const IndexedMesh mesh = read_mesh(scratch / name);
    EXPECT_EQ(mesh.positions, square_corners);
    EXPECT_EQ(mesh.triangles, square_triangles);
    EXPECT_EQ(mesh.normals, std::vector(4, Vec3{0, 0.6f, 0.8f}));

    write_ply(scratch / name, {});
    EXPECT_TRUE(read_mesh(scratch / name).positions.empty());
}

TEST_F(MeshFile, PlyColoursOfEachTypeBecomeBytes) {
    const auto colour = [&](std::string_view type, std::string_view values) {
        const IndexedMesh mesh = read(fmt::format(
            "ply\nformat ascii 1.0\nelement vertex 1\nproperty float x\nproperty float y\n"
            "property float z\nproperty {0} red\nproperty {0} green\nproperty {0} blue\n"
            "property {0} alpha\nend_header\n1 2 3 {1}\n",
            type, values));
        EXPECT_TRUE(mesh.triangles.empty());
        return levels_of(mesh.colours.at(0));
    };
    const IVec4 expected{255, 51, 0, 102};
    EXPECT_EQ(colour("uchar", "255 51 0 102"), expected);
    EXPECT_EQ(colour("uint16", "65535 13107 0 26214"), expected);
    EXPECT_EQ(colour("float", "1 0.2 0 0.4"), expected);
    EXPECT_EQ(colour("float", "255 51 0 102"), expected);
    EXPECT_EQ(colour("uchar", "1 0 1 1"), IVec4(1, 0, 1, 1));
}

TEST_F(MeshFile, PlyElementsComeInAnyOrderAndOthersAreSkipped) {
    expect_square("ply\nformat ascii 1.0\nelement face 2\nproperty list uchar float texcoord\n"
                  "property list int uint vertex_index\nelement edge 1\nproperty int vertex1\n"
                  "element vertex 4\nproperty float z\nproperty float quality\nproperty float y\n"
                  "property float x\nend_header\n2 .5 .5 4 0 1 2 3\n0 2 0 1\n7\n"
                  "0 9 0 0\n0 9 0 2\n0 9 2 2\n0 9 2 0\n");
}

TEST_F(MeshFile, APlyThatIsCutAnywhereIsRefused) {
    for (const std::string& whole :
         {binary_square(true), std::string{square_ply, 0, square_ply.size() - 1}})
        for (Index size = 0; size < whole.size(); ++size)
            EXPECT_ERROR(read(whole.substr(0, size)), bad_input, name) << size;
}

TEST_F(MeshFile, ABadPlyIsRefusedWithItsCause) {
    const auto changed = [&](std::string_view old, std::string_view with) {
        read(with_replaced(square_ply, old, with));
    };
    EXPECT_ERROR(changed("2 3\n", "2 4\n"), bad_input, "line 14", "vertex 4, of 4");
    EXPECT_ERROR(changed("2 3\n", "2 -1\n"), bad_input, "vertex -1");
    EXPECT_ERROR(changed("2 2 0", "2 2,5 0"), bad_input, "line 12", "\"2,5\" is not a number");
    EXPECT_ERROR(changed("2 2 0", "2 2 0 1"), bad_input, "line 12", "too many");
    EXPECT_ERROR(changed("\n4 0", "\n4000000000 0"), bad_input, "too few");
    EXPECT_ERROR(changed("\n4 0", "\n-4 0"), bad_input, "-4 items");
    EXPECT_ERROR(changed("vertex 4", "vertex 4000000000000"), bad_input, "4000000000000");
    EXPECT_ERROR(changed("vertex 4", "vertex -4"), bad_input, "line 3", "count");
    EXPECT_ERROR(changed("face 1", "face 0"), bad_input, "more data");
    EXPECT_ERROR(changed("face 1", "tristrips 1"), bad_input, "strips");
    EXPECT_ERROR(changed("short z", "half z"), bad_input, "\"half\"");
    EXPECT_ERROR(changed("short z", "short w"), bad_input, "x, y and z");
    EXPECT_ERROR(changed("ascii", "text"), bad_input, "format");
    EXPECT_ERROR(read("solid cube\n"), bad_input, "\"ply\"", ".obj");
    EXPECT_ERROR(read("\xff\xfep"), bad_input, "UTF-16");
}

TEST_F(MeshFile, ATrainersSplatsAreReadAsPoints) {
    const Path path = data_file("splats/small.ply");
    SKIP_WITHOUT_FILE(path);
    const IndexedMesh mesh = read_mesh(path);
    ASSERT_EQ(mesh.positions.size(), 5000u);
    DVec3 sum{0};
    for (const Vec3 position : mesh.positions) sum += DVec3{position};
    EXPECT_LT(length(sum / 5000 - DVec3{-0.007423, -0.069578, 0.001202}), 2e-6);
    EXPECT_TRUE(mesh.triangles.empty());
}

TEST_F(ObjFile, EachWayToWriteAFaceGivesTheSameMesh) {
    expect_square_however_saved(square_obj + "f 1 2 3 4\n");
    expect_square(square_obj + "f -4 -3 -2 -1\n");
    expect_square(square_obj + "f 1 2 \\\n 3 4\n");
    expect_square("mtllib absent.mtl\no A\n" + square_obj +
                  "vt 0 0\nusemtl red\ns 1\nf 1/1 2/1 3/1\ng B\nl 1 2\nf 1 2\nf 1/1/ 3/1/ 4/1/\n");
}

TEST_F(ObjFile, AVertexStaysSharedAndGetsTheMeanOfItsNormals) {
    const std::string start = square_obj + "vn 1 0 0\nvn 0 1 0\nf 1//1 2//1 3//1\n";
    const IndexedMesh mesh = read(start + "f 1/1/2 3/1/-1 4/1/2\n");
    EXPECT_EQ(mesh.triangles, square_triangles);
    ASSERT_EQ(mesh.normals.size(), 4u);
    EXPECT_LT(length(mesh.normals[0] - normalize(Vec3{1, 1, 0})), 1e-6);
    EXPECT_EQ(mesh.normals[1], Vec3(1, 0, 0));
    EXPECT_EQ(mesh.normals[3], Vec3(0, 1, 0));
    EXPECT_TRUE(read(start + "f 1 3 4\n").normals.empty());
}

TEST_F(ObjFile, PointsKeepTheirNormalsAndColours) {
    for (const char* colour : {"1 0.2 0", "255 51 0"}) {
        const IndexedMesh mesh = read(fmt::format("vn 0 0 1\nv 1 2 3 {}\n", colour));
        EXPECT_EQ(mesh.normals, std::vector(1, Vec3{0, 0, 1}));
        EXPECT_EQ(levels_of(mesh.colours.at(0)), IVec4(255, 51, 0, 255));
    }
    EXPECT_TRUE(read("v 1 2 3 1\n").colours.empty()); // A weight.
    EXPECT_TRUE(read("v 1 2 3 1 0 0\nv 1 2 3\n").colours.empty());
}

TEST_F(ObjFile, TrianglesCoverAConcavePolygonOnce) {
    const auto star = [&](int corners) {
        std::string vertices, face = "f";
        for (int i = 0; i < corners; ++i) {
            const double angle = 2 * std::numbers::pi * i / corners, radius = i % 2 ? 0.25 : 1;
            vertices += fmt::format("v {} 3 {}\n", radius * cos(angle), radius * sin(angle));
            face += fmt::format(" {}", i + 1);
        }
        return scratch.file(name, vertices + face);
    };
    for (const int corners : {6, 10, 300})
        EXPECT_NEAR(area_of_mesh(star(corners)), corners * sin(2 * std::numbers::pi / corners) / 8,
                    1e-4);
    EXPECT_ERROR(read_mesh(star(5000)), bad_input, "5000 corners");
    const std::string dart = "v 0 0 0\nv 2 1 0\nv 4 0 0\nv 2 3 0\n";
    for (const char* face : {"f 1 2 3 4", "f 2 3 4 1", "f 3 2 1 4"})
        EXPECT_EQ(area_of_mesh(scratch.file(name, dart + face)), 4) << face;
}

TEST_F(ObjFile, ABadFileIsRefusedWithItsLineAndCause) {
    for (const char* corner : {"5", "0", "-5", "4294967297", "x"})
        EXPECT_ERROR(read(square_obj + "f 1 2 " + corner), bad_input, "line 5", corner, "of 4");
    EXPECT_ERROR(read(square_obj + "vn 0 0 1\nf 1//1 2//1 3//2"), bad_input, "normal \"2\"");
    EXPECT_ERROR(read(square_obj + "f 1 2"), bad_input, "cut short");
    EXPECT_ERROR(read(square_obj + "v 1 2"), bad_input, "line 5", "3 coordinates");
    EXPECT_ERROR(read("v 1,5 2 3"), bad_input, "line 1", "\"1,5\"");
    EXPECT_ERROR(read("v nan 2 3"), bad_input, "finite");
    EXPECT_ERROR(read("<html>\n"), bad_input, "no vertices");
    EXPECT_ERROR(read({"\177ELF\0", 5}), bad_input, "not text");
}

} // namespace
} // namespace baton::test
