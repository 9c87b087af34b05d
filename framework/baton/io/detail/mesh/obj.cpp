#include <baton/io/detail/mesh/formats.hpp>

#ifdef BATON_HAS_TINYOBJLOADER

#include <baton/core/text.hpp>

#include <fmt/core.h>

// Compiled in, so that programs need not link it, and renamed, so that they can have their own.
#define tinyobj baton_tinyobj
#define TINYOBJLOADER_IMPLEMENTATION
#include <tiny_obj_loader.h>

#include <algorithm>
#include <cmath>
#include <span>
#include <sstream>

namespace baton::detail {
namespace {

/// Checks the line of a vertex or a normal: tinyobjloader reads a bad or missing number as 0.
void check_coordinates(const WordReader& reader) {
    const std::span values = std::span{reader.words()}.subspan(1);
    for (const std::string_view word : values)
        if (!std::isfinite(float(reader.number(word))))
            throw reader.error(fmt::format("\"{}\" is not a finite float", word.substr(0, 40)));
    if (values.size() < 3)
        throw reader.error(fmt::format("it needs 3 coordinates, and has {}", values.size()));
}

/// Checks a corner, written as v, v/vt, v//vn or v/vt/vn: tinyobjloader passes on any index.
void check_corner(const WordReader& reader, std::string_view corner, Index vertices,
                  Index normals) {
    const auto check = [&](std::string_view word, std::string_view kind, Index count) {
        const auto index = parse_number<int>(word);
        if (!index || *index == 0 || Index(std::abs(double(*index))) > count)
            throw reader.error(fmt::format("a face names {} \"{}\", of {} so far, counted from 1",
                                           kind, word.substr(0, 40), count));
    };
    const Index first = corner.find('/'), last = corner.rfind('/');
    check(corner.substr(0, first), "vertex", vertices);
    if (last != first && normals > 0) check(corner.substr(last + 1), "normal", normals);
}

/// The lines that hold geometry, checked and without comments. Also gives the faces' sizes, which
/// tinyobjloader keeps in a byte.
std::stringstream geometry_lines(std::string_view text, const Path& path,
                                 std::vector<Uint32>& face_sizes) {
    std::stringstream lines;
    Index vertices = 0, normals = 0;
    for (WordReader reader{text, path}; reader.next_line();) {
        const std::vector<std::string_view>& words = reader.words();
        if (words[0] == "v" || words[0] == "vn") {
            check_coordinates(reader);
            ++(words[0] == "v" ? vertices : normals);
        } else if (words[0] == "f" && words.size() > 3) {
            for (const std::string_view corner : std::span{words}.subspan(1))
                check_corner(reader, corner, vertices, normals);
            face_sizes.push_back(Uint32(words.size() - 1));
        } else {
            if (words[0] == "f" && reader.rest().empty() && !text.ends_with('\n'))
                throw reader.error("it is cut short");
            continue;
        }
        for (const std::string_view word : words) {
            // Texture coordinates are not read, so their indices go too.
            const Index first = word.find('/'), last = word.rfind('/');
            lines << word.substr(0, first);
            if (last != first && normals > 0) lines << '/' << word.substr(last);
            lines << ' ';
        }
        lines << '\n';
    }
    return lines;
}

std::vector<Vec3> as_vectors(const std::vector<float>& values) {
    std::vector<Vec3> vectors;
    vectors.reserve(values.size() / 3);
    for (Index i = 0; i < values.size(); i += 3)
        vectors.emplace_back(values[i], values[i + 1], values[i + 2]);
    return vectors;
}

/// OBJ gives normals to corners. A vertex gets their mean, so that it can stay shared.
std::vector<Vec3> vertex_normals(const std::vector<Vec3>& normals, Index vertices,
                                 const std::vector<tinyobj::index_t>& corners) {
    const auto named = Index(std::ranges::count_if(
        corners, [](const tinyobj::index_t& corner) { return corner.normal_index >= 0; }));
    if (named == 0 && normals.size() == vertices) return normals; // As point clouds are saved.
    if (named == 0 || named < corners.size()) return {};
    std::vector<Vec3> sums(vertices, Vec3{0});
    for (const tinyobj::index_t& corner : corners) {
        const Vec3 normal = normals[corner.normal_index];
        Vec3& sum = sums[corner.vertex_index];
        if (sum + normal != Vec3{0}) sum += normal; // The two sides of a sheet would cancel.
    }
    for (Vec3& sum : sums)
        if (length(sum) > 0) sum /= length(sum);
    return sums;
}

} // namespace

PolygonMesh decode_obj(std::string_view text, const Path& path) {
    PolygonMesh mesh;
    std::stringstream lines = geometry_lines(text, path, mesh.face_sizes);
    tinyobj::attrib_t attributes;
    std::vector<tinyobj::shape_t> shapes;
    std::vector<tinyobj::material_t> materials;
    std::string warning, failure;
    if (!tinyobj::LoadObj(&attributes, &shapes, &materials, &warning, &failure, &lines, nullptr,
                          /*triangulate=*/false, /*default_vcols_fallback=*/false))
        throw Error{Errc::bad_input, "read", path.string(), trim(failure)};
    shapes.resize(1); // Without groups, all faces are in the first.

    mesh.positions = as_vectors(attributes.vertices);
    const std::vector<tinyobj::index_t>& corners = shapes[0].mesh.indices;
    for (const tinyobj::index_t& corner : corners) mesh.corners.push_back(corner.vertex_index);
    mesh.normals = vertex_normals(as_vectors(attributes.normals), mesh.positions.size(), corners);
    if (attributes.colors.size() == attributes.vertices.size())
        for (const Vec3 colour : as_vectors(attributes.colors))
            mesh.colours.emplace_back(colour, 255.0f); // Opaque on either scale.
    return mesh;
}

} // namespace baton::detail

#else

baton::detail::PolygonMesh baton::detail::decode_obj(std::string_view, const Path& path) {
    throw Error{Errc::unavailable, "read", path.string(),
                "OBJ files need tinyobjloader; install the package libtinyobjloader-dev, and "
                "build Baton again"};
}

#endif
