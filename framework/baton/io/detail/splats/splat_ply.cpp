// A trainer's PLY, and PlayCanvas's .compressed.ply. Both are read a row at a time.
#include <baton/io/detail/splats/formats.hpp>

#include <baton/io/detail/mesh/ply_file.hpp>
#include <baton/kernel/extent.hpp>

#include <fmt/core.h>

#include <map>
#include <numbers>

namespace baton::detail {
namespace {

using PlyRow = std::span<const double>;
using PlyRowReader = std::function<void(Index, PlyRow)>;

/// Where some properties are in an element's rows.
class PlyColumns {
public:
    PlyColumns(const SplatInput& input, const PlyElement& element,
               const std::vector<std::string>& names) {
        for (const std::string& name : names) {
            const auto place = element.find({name});
            if (!place || element.properties[*place].length_type)
                throw input.error(
                    fmt::format("its element \"{}\" lacks the number {}", element.name, name));
            places_.push_back(*place);
        }
    }

    double number(PlyRow row, Index column) const { return row[places_[column]]; }
    Vec3 vector(PlyRow row, Index first) const {
        return Vec3{DVec3{number(row, first), number(row, first + 1), number(row, first + 2)}};
    }

private:
    std::vector<Index> places_;
};

int ply_degree(const SplatInput& input, const PlyElement& element) {
    const auto count = Index(std::ranges::count_if(element.properties, [](const PlyProperty& each) {
        return each.name.starts_with("f_rest_");
    }));
    if (const auto degree = degree_with_higher_terms(count / 3); degree && count % 3 == 0)
        return *degree;
    throw input.error(fmt::format(
        "it has {} f_rest properties, and harmonics of degree 1, 2 and 3 have 9, 24 and 45",
        count));
}

/// The terms that a scene keeps, with their channels together. The file has all of red first.
std::vector<std::string> higher_term_names(int degree) {
    const Index stored = Index(harmonic_terms(degree)) - 1;
    std::vector<std::string> names;
    for (Index term = 0; term + 1 < terms_kept(degree); ++term)
        for (Index channel = 0; channel < 3; ++channel)
            names.push_back(fmt::format("f_rest_{}", channel * stored + term));
    return names;
}

/// Gives each row of the file to its element's reader, if it has one.
void read_ply_rows(const SplatInput& input, PlyFile& file,
                   const std::map<const PlyElement*, PlyRowReader>& readers) {
    Index total = 0;
    for (const PlyElement& element : file.elements()) total += element.count;
    const PlyElement* element = nullptr;
    const PlyRowReader* reader = nullptr;
    Index next = 0, row = 0;
    input.for_each(total, [&](Index) {
        while (!element || row == element->count) {
            element = &file.elements()[next++];
            reader = readers.contains(element) ? &readers.at(element) : nullptr;
            row = 0;
        }
        const PlyRow values = file.read_row(*element);
        if (reader) (*reader)(row, values);
        ++row;
    });
    file.finish();
}

SplatScene read_trained_ply(const SplatInput& input, PlyFile& file, const PlyElement& vertices) {
    const bool is_flat = !vertices.find({"scale_2"});
    const PlyColumns columns{input,
                             vertices,
                             {"x", "y", "z", "f_dc_0", "f_dc_1", "f_dc_2", "scale_0", "scale_1",
                              is_flat ? "scale_1" : "scale_2", "rot_0", "rot_1", "rot_2", "rot_3",
                              "opacity"}};
    const int degree = ply_degree(input, vertices);
    const PlyColumns higher{input, vertices, higher_term_names(degree)};
    SplatScene scene = input.allocate(vertices.count, degree);
    if (is_flat) input.notify("has no scale_2, so its splats are read as flat discs");

    const Index terms = terms_kept(degree);
    const auto read_splat = [&](Index i, PlyRow row) {
        scene.positions[i] = columns.vector(row, 0);
        scene.harmonics[i * terms] = columns.vector(row, 3);
        scene.scales[i] = exp(columns.vector(row, 6));
        if (is_flat) scene.scales[i].z = 0;
        scene.rotations[i] = {columns.vector(row, 9), float(columns.number(row, 12))};
        scene.opacities[i] = float(1 / (1 + std::exp(-columns.number(row, 13))));
        for (Index term = 1; term < terms; ++term)
            scene.harmonics[i * terms + term] = higher.vector(row, 3 * (term - 1));
    };
    read_ply_rows(input, file, {{&vertices, read_splat}});
    return scene;
}

/// The bounds between which a chunk's splats are packed.
struct PlyChunk {
    static constexpr Index splats = 256;
    struct Range {
        Vec3 low{0}, high{1};
        Vec3 at(Vec3 share) const { return low * (1 - share) + high * share; }
    } position, log_scale, colour;
};

/// Three numbers from 0 to 1 in the low bits of `word`, the first highest.
Vec3 unpack_shares(Uint32 word, int outer_bits, int middle_bits) {
    const auto share = [&](int shift, int bits) {
        const Uint32 most = (1U << bits) - 1;
        return float(word >> shift & most) / float(most);
    };
    return {share(outer_bits + middle_bits, outer_bits), share(outer_bits, middle_bits),
            share(0, outer_bits)};
}

SplatScene read_compressed_ply(const SplatInput& input, PlyFile& file, const PlyElement& vertices) {
    const PlyElement *const chunks = file.find("chunk"), *const harmonics = file.find("sh");
    const Index needed = divide_up(vertices.count, PlyChunk::splats);
    if (!chunks || chunks > &vertices || chunks->count != needed)
        throw input.error(
            fmt::format("its {} packed splats need {} of the element \"chunk\" before them",
                        vertices.count, needed));
    if (harmonics && harmonics->count != vertices.count)
        throw input.error(fmt::format("it has {} splats, and harmonics for {}", vertices.count,
                                      harmonics->count));
    const bool has_colours = chunks->find({"min_r"}).has_value(); // Old files do not.
    std::vector<std::string> names{
        "min_x",       "min_y",       "min_z",       "max_x",       "max_y",       "max_z",
        "min_scale_x", "min_scale_y", "min_scale_z", "max_scale_x", "max_scale_y", "max_scale_z",
        "min_r",       "min_g",       "min_b",       "max_r",       "max_g",       "max_b"};
    if (!has_colours) names.resize(12);
    const int degree = harmonics ? ply_degree(input, *harmonics) : 0;
    const PlyColumns limits{input, *chunks, names},
        packed{input,
               vertices,
               {"packed_position", "packed_rotation", "packed_scale", "packed_color"}},
        higher{input, harmonics ? *harmonics : vertices, higher_term_names(degree)};
    SplatScene scene = input.allocate(vertices.count, degree);

    const Index terms = terms_kept(degree);
    std::vector<PlyChunk> bounds(needed);
    const auto read_chunk = [&](Index i, PlyRow row) {
        bounds[i].position = {limits.vector(row, 0), limits.vector(row, 3)};
        bounds[i].log_scale = {limits.vector(row, 6), limits.vector(row, 9)};
        if (has_colours) bounds[i].colour = {limits.vector(row, 12), limits.vector(row, 15)};
    };
    const auto read_splat = [&](Index i, PlyRow row) {
        const auto word = [&](Index column) {
            const double value = packed.number(row, column);
            if (is_ply_index(value, Index{1} << 32)) return Uint32(value);
            throw file.error(
                fmt::format("splat {} has the packed value {}, which is not a uint", i, value));
        };
        const PlyChunk& chunk = bounds[i / PlyChunk::splats];
        const Uint32 rotation = word(1), colour = word(3);
        scene.positions[i] = chunk.position.at(unpack_shares(word(0), 11, 10));
        scene.rotations[i] = from_smallest_three((unpack_shares(rotation, 10, 10) - 0.5f) *
                                                     std::numbers::sqrt2_v<float>,
                                                 int(rotation >> 30));
        scene.scales[i] = exp(chunk.log_scale.at(unpack_shares(word(2), 11, 10)));
        scene.harmonics[i * terms] =
            dc_of_colour(chunk.colour.at(unpack_shares(colour >> 8, 8, 8)));
        scene.opacities[i] = float(colour & 255) / 255;
    };
    const auto read_harmonics = [&](Index i, PlyRow row) {
        for (Index term = 1; term < terms; ++term) {
            const Vec3 bytes = higher.vector(row, 3 * (term - 1));
            scene.harmonics[i * terms + term] = per_component<float, 3>([&](int c) {
                return bytes[c] == 0 ? -4 : bytes[c] == 255 ? 4 : (bytes[c] + 0.5f) / 32 - 4;
            });
        }
    };
    read_ply_rows(input, file,
                  {{chunks, read_chunk}, {&vertices, read_splat}, {harmonics, read_harmonics}});
    return scene;
}

} // namespace

SplatScene read_splat_ply(const SplatInput& input, std::string_view start) {
    PlyFile file{start, input.path,
                 std::max<Index>(file_size(input.path), start.size()) - start.size()};
    const auto& elements = file.elements();
    const auto vertices = std::ranges::find(elements, "vertex", &PlyElement::name);
    if (vertices == elements.end()) throw input.error("it has no element \"vertex\"");
    if (std::ranges::count(elements, "vertex", &PlyElement::name) > 1)
        throw input.error("it has two elements named \"vertex\"");
    const bool is_packed = vertices->find({"packed_position"}).has_value();
    if (!is_packed && !vertices->find({"f_dc_0", "scale_0", "rot_0"}))
        throw input.error(fmt::format(
            "it is {}, not splats: its vertices have no f_dc_0, scale_0 or rot_0",
            file.find("face") || file.find("tristrips") ? "a mesh" : "a plain point cloud"));
    file.check_counts();
    if (!is_packed) return read_trained_ply(input, file, *vertices);
    if (vertices->count > 0) return read_compressed_ply(input, file, *vertices);
    read_ply_rows(input, file, {});
    return {};
}

} // namespace baton::detail
