#include <baton/io/mesh.hpp>

#include <baton/core/text.hpp>
#include <baton/io/detail/mesh/formats.hpp>
#include <baton/io/detail/mesh/ply_file.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <span>

namespace baton {
namespace {

constexpr Index most_mesh_bytes = Index{2} << 30;
constexpr Index most_concave_corners = 4096; // Ear clipping takes quadratic time.

detail::PolygonMesh decode_mesh(const Path& path) {
    const auto refuse = [&](std::string_view cause) {
        return Error{Errc::bad_input, "read", path.string(), cause};
    };
    const std::string file = read_file(path, most_mesh_bytes);
    const std::string_view bytes = without_byte_order_mark(file);
    if (bytes.empty()) throw refuse("it is empty");
    if (bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff"))
        throw refuse("it is UTF-16; save it as UTF-8");
    if (detail::starts_as_ply(bytes)) return detail::decode_ply(bytes, path);
    // OBJ has no signature.
    if (lower_case(path.extension().string()) != ".obj")
        throw refuse("it does not start with \"ply\", and its name does not end in .obj");
    if (bytes.find('\0') != std::string_view::npos) throw refuse("it is not text, as an OBJ is");
    detail::PolygonMesh mesh = detail::decode_obj(bytes, path);
    if (mesh.positions.empty()) throw refuse("it has no vertices");
    return mesh;
}

/// Adds the triangles of a polygon: a fan if it is convex, else by ear clipping.
void triangulate(std::span<const Uint32> polygon, IndexedMesh& mesh, const Path& path) {
    const auto cross_at = [&](Uint32 a, Uint32 b, Uint32 c) {
        const DVec3 origin{mesh.positions[a]};
        return cross(DVec3{mesh.positions[b]} - origin, DVec3{mesh.positions[c]} - origin);
    };
    const auto add_fan = [&](std::span<const Uint32> corners) {
        for (Index i = 2; i < corners.size(); ++i)
            mesh.triangles.emplace_back(corners[0], corners[i - 1], corners[i]);
    };
    const Index size = polygon.size();
    if (size <= 3) return add_fan(polygon);

    DVec3 normal{0};
    for (Index i = 2; i < size; ++i) normal += cross_at(polygon[0], polygon[i - 1], polygon[i]);
    const auto turn = [&](Uint32 a, Uint32 b, Uint32 c) { return dot(cross_at(a, b, c), normal); };
    bool concave = false;
    for (Index i = 0; i < size && !concave; ++i)
        concave = turn(polygon[i], polygon[(i + 1) % size], polygon[(i + 2) % size]) < 0;
    if (!concave) return add_fan(polygon);
    if (size > most_concave_corners)
        throw Error{Errc::bad_input, "read", path.string(),
                    fmt::format("a concave face has {} corners, past the limit of {}", size,
                                most_concave_corners)};

    std::vector<Uint32> left{polygon.begin(), polygon.end()};
    // A polygon that crosses itself can run out of ears. What is left of it becomes a fan.
    for (Index at = 0, misses = 0; left.size() > 3 && misses < left.size(); ++at) {
        at %= left.size();
        const Uint32 a = left[(at + left.size() - 1) % left.size()], b = left[at],
                     c = left[(at + 1) % left.size()];
        const auto is_inside = [&](Uint32 p) {
            const auto is_at = [&](Uint32 q) { return mesh.positions[p] == mesh.positions[q]; };
            return turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && turn(c, a, p) >= 0 && !is_at(a) &&
                   !is_at(b) && !is_at(c);
        };
        if (turn(a, b, c) > 0 && std::ranges::none_of(left, is_inside)) {
            mesh.triangles.emplace_back(a, b, c);
            left.erase(left.begin() + std::ptrdiff_t(at));
            misses = 0;
        } else {
            ++misses;
        }
    }
    add_fan(left);
}

std::vector<Rgba8> to_rgba8(const std::vector<Vec4>& colours) {
    // Neither format says whether floats go to 1 or to 255. Those that go to 1 may overshoot.
    const auto is_large = [](Vec4 colour) { return std::max({colour.x, colour.y, colour.z}) >= 2; };
    const float top = std::ranges::any_of(colours, is_large) ? 255 : 1;
    std::vector<Rgba8> bytes;
    bytes.reserve(colours.size());
    for (const Vec4 colour : colours) bytes.emplace_back(colour / top);
    return bytes;
}

} // namespace

IndexedMesh read_mesh(const Path& path) {
    detail::PolygonMesh file = decode_mesh(path);
    IndexedMesh mesh{.positions = std::move(file.positions),
                     .normals = std::move(file.normals),
                     .colours = to_rgba8(file.colours)};
    std::span<const Uint32> corners = file.corners;
    for (const Uint32 size : file.face_sizes) {
        triangulate(corners.first(size), mesh, path);
        corners = corners.subspan(size);
    }
    return mesh;
}

} // namespace baton
