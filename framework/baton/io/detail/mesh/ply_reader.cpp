// The vertices and faces of a PLY file.
#include <baton/io/detail/mesh/formats.hpp>

#include <baton/io/detail/mesh/ply_file.hpp>

#include <fmt/core.h>

#include <array>

namespace baton::detail {
namespace {

void read_ply_vertices(PlyFile& file, const PlyElement& element, PolygonMesh& mesh) {
    using Places = std::array<std::optional<Index>, 3>;
    const Places position{element.find({"x"}), element.find({"y"}), element.find({"z"})},
        normal{element.find({"nx", "normal_x"}), element.find({"ny", "normal_y"}),
               element.find({"nz", "normal_z"})},
        colour{element.find({"red", "diffuse_red", "r"}),
               element.find({"green", "diffuse_green", "g"}),
               element.find({"blue", "diffuse_blue", "b"})};
    const auto alpha = element.find({"alpha", "diffuse_alpha"});
    const auto has = [](const Places& places) { return places[0] && places[1] && places[2]; };
    if (!has(position)) throw file.error("its vertices lack the properties x, y and z");
    if (!mesh.positions.empty()) throw file.error("it has two elements named \"vertex\"");

    std::span<const double> row;
    const auto value = [&](std::optional<Index> place) { return float(row[*place]); };
    const auto level = [&](std::optional<Index> place) {
        const std::string_view type = element.properties[*place].type->name;
        const bool is_float = type == "float" || type == "double";
        return value(place) / (is_float ? 1.0f : type == "ushort" ? 65535.0f : 255.0f);
    };
    const auto gather = [](const Places& places, auto get) {
        return Vec3{get(places[0]), get(places[1]), get(places[2])};
    };
    for (Index i = 0; i < element.count; ++i) {
        row = file.read_row(element);
        mesh.positions.push_back(gather(position, value));
        if (has(normal)) mesh.normals.push_back(gather(normal, value));
        if (has(colour))
            mesh.colours.emplace_back(gather(colour, level), alpha ? level(alpha) : 255.0f);
    }
}

void read_ply_faces(PlyFile& file, const PlyElement& element, Index vertices, PolygonMesh& mesh) {
    const auto place = element.find({"vertex_indices", "vertex_index"});
    if (!place || !element.properties[*place].length_type)
        throw file.error("its faces lack the list vertex_indices");
    for (Index i = 0; i < element.count; ++i) {
        file.read_row(element, &element.properties[*place]);
        for (const double index : file.list()) {
            if (!is_ply_index(index, vertices))
                throw file.error(fmt::format("face {} names vertex {}, of {} counted from 0", i,
                                             index, vertices));
            mesh.corners.push_back(Uint32(index));
        }
        mesh.face_sizes.push_back(Uint32(file.list().size()));
    }
}

} // namespace

PolygonMesh decode_ply(std::string_view bytes, const Path& path) {
    PlyFile file{bytes, path};
    file.check_counts();
    const PlyElement* vertices = file.find("vertex"); // Faces may come before them.
    PolygonMesh mesh;
    for (const PlyElement& element : file.elements()) {
        if (element.count == 0) continue;
        if (element.name == "vertex")
            read_ply_vertices(file, element, mesh);
        else if (element.name == "face")
            read_ply_faces(file, element, vertices ? vertices->count : 0, mesh);
        else if (element.name == "tristrips")
            throw file.error("triangle strips are not supported; save it with faces");
        else
            for (Index i = 0; i < element.count; ++i) file.read_row(element);
    }
    file.finish();
    return mesh;
}

} // namespace baton::detail
