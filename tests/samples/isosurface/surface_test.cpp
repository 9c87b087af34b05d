#include <support/backends.hpp>
#include <support/errors.hpp>
#include <support/program.hpp>

#include <isosurface/mesher.hpp>
#include <samples.hpp>

#include <algorithm>
#include <framework/io/volumes.hpp>
#include <map>
#include <numbers>

namespace baton::test {
namespace {

using namespace isosurface;

struct Measures {
    double area = 0, volume = 0;
    bool closed = true;   ///< Each edge is run along as often one way as the other.
    bool manifold = true; ///< And only once.
    std::ptrdiff_t euler = 0;
};

Measures measure(const TriangleMesh& mesh) {
    Measures result;
    std::map<std::pair<Uint32, Uint32>, int> edges;
    for (Index i = 0; i < mesh.indices.size(); i += 3) {
        const auto at = [&](Index j) {
            return DVec3(mesh.vertices.at(mesh.indices[i + j]).position);
        };
        result.area += length(cross(at(1) - at(0), at(2) - at(0))) / 2;
        result.volume += dot(at(0), cross(at(1), at(2))) / 6;
        for (Index j = 0; j < 3; ++j) ++edges[{mesh.indices[i + j], mesh.indices[i + (j + 1) % 3]}];
    }
    for (const auto& [edge, uses] : edges) {
        const auto back = edges.find({edge.second, edge.first});
        result.closed &= back != edges.end() && back->second == uses;
        result.manifold &= uses == 1;
    }
    result.euler =
        std::ptrdiff_t(mesh.vertices.size() + mesh.indices.size() / 3 - edges.size() / 2);
    return result;
}

void expect_sphere(const TriangleMesh& mesh, Vec3 centre, double radius) {
    const Measures measures = measure(mesh);
    EXPECT_TRUE(measures.closed && measures.manifold);
    EXPECT_EQ(measures.euler, 2);
    EXPECT_NEAR(measures.area / (4 * std::numbers::pi * radius * radius), 1, 0.01);
    EXPECT_NEAR(measures.volume / (4 * std::numbers::pi * radius * radius * radius / 3), 1, 0.01);
    for (const auto& [position, normal] : mesh.vertices) {
        ASSERT_NEAR(length(position - centre), radius, 0.005 * radius);
        ASSERT_GT(dot(normal, normalize(position - centre)), 0.999f);
    }
}

template <class Function> std::vector<float> sampled(IVec3 size, Function function) {
    std::vector<float> values;
    for (int z = 0; z < size.z; ++z)
        for (int y = 0; y < size.y; ++y)
            for (int x = 0; x < size.x; ++x)
                values.push_back(function(Index3{x, y, z, size.x, size.y, size.z}));
    return values;
}

class IsosurfaceMesh : public OnEachBackend {
protected:
    template <class Function> Image<float> field_of(IVec3 size, Function function) {
        Image<float> field{device(), size};
        queue().copy(sampled(size, function), field);
        return field;
    }
    TriangleMesh surface_of(const Image<float>& field) {
        return Mesher{device(), field.extent()}.extract(queue(), field, {});
    }
};
BATON_ON_EACH_BACKEND(IsosurfaceMesh);

TEST_P(IsosurfaceMesh, ASphereIsWatertightWithItsAreaAndVolume) {
    const Vec3 centre{0.05f, -0.03f, 0.02f};
    const auto sphere = [&](Index3 at) { return 1.3f - length(at.centred() - centre); };
    for (const IVec3 size : {IVec3{48, 48, 48}, IVec3{61, 47, 53}})
        expect_sphere(surface_of(field_of(size, sphere)), centre, 0.8);
}

TEST_P(IsosurfaceMesh, NoiseIsClosedEvenAtTheSidesAndOnTheLevel) {
    const auto noise = [](Index3 at) { return float(Random{1, at.linear()}.bits() % 5) / 4; };
    const TriangleMesh mesh = surface_of(field_of({13, 8, 17}, noise));
    const Measures measures = measure(mesh);
    EXPECT_TRUE(measures.closed);
    EXPECT_GT(measures.volume, 0);
    for (const auto& vertex : mesh.vertices) ASSERT_NEAR(length(vertex.normal), 1, 1e-4);
}

TEST_P(IsosurfaceMesh, AnEmptyFieldHasNoneAndAFullOneIsABox) {
    const TriangleMesh none = surface_of(field_of({2, 2, 2}, [](Index3) { return 0.0f; }));
    EXPECT_TRUE(none.vertices.empty() && none.indices.empty());
    const TriangleMesh box = surface_of(field_of({3, 4, 5}, [](Index3) { return 1.0f; }));
    EXPECT_EQ(box.indices.size(), 6u * 2 * (3 * 4 + 4 * 5 + 5 * 3));
    EXPECT_EQ(measure(box).euler, 2);
}

TEST_P(IsosurfaceMesh, WithTooLittleRoomItMakesTheFirstPart) {
    const auto field =
        field_of({16, 16, 16}, [](Index3 at) { return 1.2f - length(at.centred()); });
    const TriangleMesh whole = surface_of(field);
    Mesher mesher{device(), field.extent()};
    mesher.reserve(device(), 200);
    Buffer<Uint32> indices{device(), 200 * Mesher::indices_per_vertex};
    mesher.find_cells(queue(), field, {});
    mesher.build(queue(), field, {}, indices);

    const Tally tally = queue().download(mesher.tally())[0];
    EXPECT_EQ(tally.vertices, whole.vertices.size());
    std::vector<Uint32> part = queue().download(indices);
    part.resize(3 * Index(tally.triangles));
    ASSERT_FALSE(part.empty());
    EXPECT_EQ(std::ranges::max(part), 199u);
    EXPECT_TRUE(std::equal(part.begin(), part.end(), whole.indices.begin()));
    EXPECT_ERROR(mesher.reserve(device(), Mesher::most_vertices + 1), bad_input, "limit");
}

class IsosurfaceSample : public testing::Test {
protected:
    ProcessResult run(std::vector<std::string> words) const {
        words.insert(words.begin(), {"isosurface", "--headless", "--size", "96x64"});
        return run_baton(scratch, words);
    }

    TriangleMesh saved(std::vector<std::string> words) const {
        words.insert(words.end(), {"--output", "a.ply"});
        const ProcessResult result = run(words);
        EXPECT_EQ(result.status, 0) << result.errors;
        const std::string bytes = contents(scratch / "a.ply");
        const auto after = [&](std::string_view mark) { return bytes.find(mark) + mark.size(); };
        const auto count = [&](std::string_view mark) {
            return std::stoul(bytes.substr(after(mark), 12));
        };
        TriangleMesh mesh;
        mesh.vertices.resize(count("element vertex "));
        mesh.indices.resize(3 * count("element face "));
        Index at = after("end_header\n");
        const auto take = [&](auto& value) {
            at += bytes.copy(reinterpret_cast<char*>(&value), sizeof value, at);
        };
        for (auto& vertex : mesh.vertices) take(vertex);
        for (Index i = 0; i < mesh.indices.size(); ++i) {
            if (i % 3 == 0 && bytes.at(at++) != 3) ADD_FAILURE() << "a face is not a triangle";
            take(mesh.indices[i]);
        }
        EXPECT_EQ(at, bytes.size());
        return mesh;
    }

    Scratch scratch;
};

TEST_F(IsosurfaceSample, SavesAUsersVolumeInItsOwnUnits) {
    const Vec3 centre{48, 44, 45};
    const std::vector<float> values = sampled({50, 46, 32}, [&](Index3 at) {
        return clamp(40 - length(Vec3(IVec3(at)) * Vec3{2, 2, 3} - centre), -8, 8);
    });
    scratch.file("a.raw", {reinterpret_cast<const char*>(values.data()), 4 * values.size()});
    expect_sphere(saved({"--frames", "1", "--input", "a.raw", "--extent", "50x46x32", "--type",
                         "float32", "--spacing", "2x2x3", "--level", "0.5"}),
                  centre, 40);
}

TEST_F(IsosurfaceSample, AFilesShadowFollowsTheLevel) {
    const std::vector<float> values =
        sampled({12, 12, 12}, [](Index3 at) { return -length(at.centred()); });
    scratch.file("a.raw", {reinterpret_cast<const char*>(values.data()), 4 * values.size()});
    const Sample raised{"raised", "", [](baton::Setup& setup) {
                            return [&setup, draw = isosurface::sample.set_up(setup)](Frame& frame) {
                                draw(frame);
                                setup.edit("level", "0.8");
                            };
                        }};
    const auto ending_of = [&](const std::string& first_level) {
        run_gallery({&raised, 1}, 0, "raised",
                    {"--headless", "--frames", "2", "--size", "96x64", "--input", scratch / "a.raw",
                     "--extent", "12x12x12", "--type", "float32", "--level", first_level,
                     "--screenshot", scratch / "a.png"});
        return read_picture(scratch / "a.png");
    };
    EXPECT_EQ(compare(ending_of("0.5"), ending_of("0.8")).worst, 0);
}

TEST_F(IsosurfaceSample, TheBallsMoveAndStayClosed) {
    const Measures first = measure(saved({"--grid", "24", "--frames", "1"}));
    const Measures later = measure(saved({"--grid", "24", "--frames", "6", "--speed", "10"}));
    EXPECT_TRUE(first.closed && later.closed);
    EXPECT_GT(first.volume, 0.1);
    EXPECT_NE(first.area, later.area);
}

TEST_F(IsosurfaceSample, RefusesBadInputAndKeepsTheOldOutput) {
    scratch.file("a.raw", std::string(100, 'a'));
    scratch.file("a.ply", "old");
    const ProcessResult result =
        run({"--input", "a.raw", "--extent", "4x4x4", "--output", "a.ply"});
    EXPECT_EQ(result.status, 2);
    EXPECT_TRUE(mentions(result.errors, {"100", "64"}));
    EXPECT_EQ(contents(scratch / "a.ply"), "old");
    scratch.file("v", std::string(64, 'a'));
    EXPECT_EQ(run({"--input", "v", "--extent", "4x4x4", "--output", "./v"}).status, 2);
    EXPECT_EQ(contents(scratch / "v"), std::string(64, 'a'));
    const ProcessResult endless = run({"--input", "/dev/zero", "--extent", "4x4x4"});
    EXPECT_EQ(endless.status, 2);
    EXPECT_TRUE(mentions(endless.errors, {"more than the 64 bytes", "4x4x4"}));
    EXPECT_EQ(run({"--output", "a.obj"}).status, 2);
    EXPECT_EQ(run({"--level", "2"}).status, 2);
}

TEST_F(IsosurfaceSample, MeshesTheInsideOfASignedDistanceWhereTheFileHasIt) {
    const std::string numbers = bytes_of_all(sampled(
        {48, 48, 48}, [](Index3 at) { return length(Vec3(IVec3(at)) - Vec3{23, 24, 22}) - 20; }));
    scratch.file("a_48x48x48_float32.raw", numbers);
    expect_sphere(saved({"--frames", "0", "--input", "a_48x48x48_float32.raw", "--invert"}),
                  {23, 24, 22}, 20);

    if (!reads_volume_headers()) GTEST_SKIP() << "this build lacks libnifti2 or Teem";
    scratch.file("a.nrrd", "NRRD0004\ntype: float\ndimension: 3\nsizes: 48 48 48\nendian: little\n"
                           "space: LAS\nspace directions: (0,2,0) (-2,0,0) (0,0,2)\n"
                           "space origin: (100,0,0)\nencoding: raw\n\n" +
                               numbers);
    expect_sphere(saved({"--frames", "0", "--input", "a.nrrd", "--invert", "--range", "-1:3",
                         "--level", "0.25"}),
                  {52, 46, 44}, 40);
}

} // namespace
} // namespace baton::test
