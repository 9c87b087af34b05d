// Debian has no small PLY library, and Assimp accepts files that are cut short or hangs on them.
#include <baton/io/detail/mesh/formats.hpp>

#include <baton/core/text.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

namespace baton::detail {
namespace {

struct PlyType {
    std::string_view name, alias;
    Index size;
    double (*load)(std::string_view bytes, bool swap);
};

template <class T> constexpr PlyType ply_type(std::string_view name, std::string_view alias) {
    return {name, alias, sizeof(T), [](std::string_view bytes, bool swap) {
                std::array<char, sizeof(T)> value{};
                bytes.copy(value.data(), sizeof(T));
                if (swap) std::ranges::reverse(value);
                return double(std::bit_cast<T>(value));
            }};
}

constexpr std::array ply_types{
    ply_type<Int8>("char", "int8"),      ply_type<Uint8>("uchar", "uint8"),
    ply_type<Int16>("short", "int16"),   ply_type<Uint16>("ushort", "uint16"),
    ply_type<Int32>("int", "int32"),     ply_type<Uint32>("uint", "uint32"),
    ply_type<float>("float", "float32"), ply_type<double>("double", "float64")};

struct PlyProperty {
    std::string name;
    const PlyType* type;
    const PlyType* length_type; ///< Null unless it is a list.
};

struct PlyElement {
    std::string name;
    Index count;
    std::vector<PlyProperty> properties;

    /// The place of the first property that has one of these names.
    std::optional<Index> find(std::initializer_list<std::string_view> names) const {
        for (Index i = 0; i < properties.size(); ++i)
            if (std::ranges::count(names, properties[i].name) > 0) return i;
        return std::nullopt;
    }
};

class PlyReader {
public:
    PlyReader(std::string_view bytes, const Path& path) : text_{bytes, path}, path_{path} {}

    PolygonMesh read() {
        read_header();
        binary_ = text_.rest();
        for (const PlyElement& element : elements_) {
            if (element.count == 0) continue;
            check_count(element);
            if (element.name == "vertex")
                read_vertices(element);
            else if (element.name == "face")
                read_faces(element);
            else if (element.name == "tristrips")
                throw error("triangle strips are not supported; save it with faces");
            else
                for (Index i = 0; i < element.count; ++i) read_row(element);
        }
        if (ascii_ ? text_.next_line() : !trim(binary_).empty())
            throw error("it holds more data than its header declares");
        return std::move(mesh_);
    }

private:
    Error error(std::string_view cause) const {
        return ascii_ ? text_.error(cause) : Error{Errc::bad_input, "read", path_.string(), cause};
    }

    const PlyType* type_named(std::string_view name) const {
        for (const PlyType& type : ply_types)
            if (name == type.name || name == type.alias) return &type;
        throw text_.error(fmt::format("\"{}\" is not a PLY type", name.substr(0, 40)));
    }

    void read_header() {
        const std::vector<std::string_view>& words = text_.words();
        std::string_view format;
        text_.next_line(); // "ply"
        while (!text_.next_line() || words[0] != "end_header") {
            if (text_.rest().empty()) throw error("it is cut short: there is no end_header");
            const bool is_list = words.size() == 5 && words[1] == "list";
            if (words[0] == "format" && words.size() > 1) {
                format = words[1];
            } else if (words[0] == "element") {
                const auto count = words.size() == 3 ? parse_number<Index>(words[2]) : std::nullopt;
                if (!count) throw text_.error("an element needs a name and a count");
                elements_.push_back({lower_case(words[1]), *count, {}});
                if (elements_.back().name == "vertex") vertices_ += *count;
            } else if (words[0] == "property") {
                if (elements_.empty() || (words.size() != 3 && !is_list))
                    throw text_.error("a property needs an element before it, a type and a name");
                elements_.back().properties.push_back({lower_case(words.back()),
                                                       type_named(words[words.size() - 2]),
                                                       is_list ? type_named(words[2]) : nullptr});
            }
        }
        if (format != "ascii" && format != "binary_little_endian" && format != "binary_big_endian")
            throw error("its format is not ascii, binary_little_endian or binary_big_endian");
        ascii_ = format == "ascii";
        swap_ = (format == "binary_big_endian") != (std::endian::native == std::endian::big);
    }

    /// Refuses an absurd count before any row is read.
    void check_count(const PlyElement& element) const {
        if (element.properties.empty())
            throw error(fmt::format("the element \"{}\" has no properties", element.name));
        Index row_bytes = 0; // The fewest that a row can have.
        for (const auto& [name, type, length_type] : element.properties)
            row_bytes += ascii_ ? 1 : (length_type ? length_type : type)->size;
        if (element.count > (ascii_ ? text_.rest() : binary_).size() / row_bytes)
            throw cut_short_in(element);
    }

    Error cut_short_in(const PlyElement& element) const {
        return {Errc::bad_input, "read", path_.string(),
                fmt::format("it is cut short: its header declares {} of the element \"{}\"",
                            element.count, element.name)};
    }

    /// Fills `row_` with a value for each property, and `list_` with the items of `wanted_list`.
    void read_row(const PlyElement& element, const PlyProperty* wanted_list = nullptr) {
        if (ascii_ && !text_.next_line()) throw cut_short_in(element);
        Index word = 0;
        const auto next = [&](const PlyType& type) {
            if (ascii_) {
                if (word < text_.words().size()) return text_.number(text_.words()[word++]);
                throw error(fmt::format("there are too few values for a \"{}\"", element.name));
            }
            if (binary_.size() < type.size) throw cut_short_in(element);
            const double value = type.load(binary_, swap_);
            binary_.remove_prefix(type.size);
            return value;
        };
        row_.clear();
        list_.clear();
        for (const PlyProperty& property : element.properties) {
            row_.push_back(next(property.length_type ? *property.length_type : *property.type));
            if (!property.length_type) continue;
            if (!is_index(row_.back(), Index{1} << 32))
                throw error(fmt::format("a list cannot have {} items", row_.back()));
            for (auto left = Index(row_.back()); left > 0; --left) {
                const double item = next(*property.type);
                if (&property == wanted_list) list_.push_back(item);
            }
        }
        if (ascii_ && word < text_.words().size())
            throw error(fmt::format("there are too many values for a \"{}\"", element.name));
    }

    static bool is_index(double value, Index count) {
        return value >= 0 && value < double(count) && value == std::floor(value);
    }

    void read_vertices(const PlyElement& element) {
        using Places = std::array<std::optional<Index>, 3>;
        const Places position{element.find({"x"}), element.find({"y"}), element.find({"z"})},
            normal{element.find({"nx", "normal_x"}), element.find({"ny", "normal_y"}),
                   element.find({"nz", "normal_z"})},
            colour{element.find({"red", "diffuse_red", "r"}),
                   element.find({"green", "diffuse_green", "g"}),
                   element.find({"blue", "diffuse_blue", "b"})};
        const auto alpha = element.find({"alpha", "diffuse_alpha"});
        const auto has = [](const Places& places) { return places[0] && places[1] && places[2]; };
        if (!has(position)) throw error("its vertices lack the properties x, y and z");
        if (!mesh_.positions.empty()) throw error("it has two elements named \"vertex\"");

        const auto value = [&](std::optional<Index> place) { return float(row_[*place]); };
        const auto level = [&](std::optional<Index> place) {
            const std::string_view type = element.properties[*place].type->name;
            const bool is_float = type == "float" || type == "double";
            return value(place) / (is_float ? 1.0f : type == "ushort" ? 65535.0f : 255.0f);
        };
        const auto gather = [](const Places& places, auto get) {
            return Vec3{get(places[0]), get(places[1]), get(places[2])};
        };
        for (Index i = 0; i < element.count; ++i) {
            read_row(element);
            mesh_.positions.push_back(gather(position, value));
            if (has(normal)) mesh_.normals.push_back(gather(normal, value));
            if (has(colour))
                mesh_.colours.emplace_back(gather(colour, level), alpha ? level(alpha) : 255.0f);
        }
    }

    void read_faces(const PlyElement& element) {
        const auto place = element.find({"vertex_indices", "vertex_index"});
        if (!place || !element.properties[*place].length_type)
            throw error("its faces lack the list vertex_indices");
        for (Index i = 0; i < element.count; ++i) {
            read_row(element, &element.properties[*place]);
            for (const double index : list_) {
                if (!is_index(index, vertices_))
                    throw error(fmt::format("face {} names vertex {}, of {} counted from 0", i,
                                            index, vertices_));
                mesh_.corners.push_back(Uint32(index));
            }
            mesh_.face_sizes.push_back(Uint32(list_.size()));
        }
    }

    WordReader text_;
    std::string_view binary_; ///< What is left to read of a binary file.
    const Path& path_;
    bool ascii_ = false, swap_ = false;
    std::vector<PlyElement> elements_;
    Index vertices_ = 0; ///< As the header declares: faces may come before them.
    std::vector<double> row_, list_;
    PolygonMesh mesh_;
};

} // namespace

PolygonMesh decode_ply(std::string_view bytes, const Path& path) {
    return PlyReader{bytes, path}.read();
}

} // namespace baton::detail
