#include <baton/io/detail/mesh/ply_file.hpp>

#include <baton/core/text.hpp>

#include <fmt/core.h>

#include <array>
#include <bit>
#include <cstring>

namespace baton::detail {
namespace {

constexpr Index ply_block_bytes = 1 << 20;
constexpr std::string_view ply_too_long = "it holds more data than its header declares";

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

const PlyType* ply_type_named(std::string_view name, const WordReader& text) {
    for (const PlyType& type : ply_types)
        if (name == type.name || name == type.alias) return &type;
    throw text.error(fmt::format("\"{}\" is not a PLY type", name.substr(0, 40)));
}

} // namespace

bool starts_as_ply(std::string_view bytes) {
    return lower_case(trim(without_byte_order_mark(bytes)).substr(0, 3)) == "ply";
}

PlyFile::PlyFile(std::string_view start, const Path& path, Index unread)
    : path_{path}, text_{without_byte_order_mark(start), path}, unread_{unread} {
    read_header();
    rest_ = text_.rest();
    text_.continue_with({});
    if (unread == 0) return;
    stream_.open(path, std::ios::binary);
    stream_.seekg(std::streamoff(start.size()));
}

void PlyFile::read_header() {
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
        } else if (words[0] == "property") {
            if (elements_.empty() || (words.size() != 3 && !is_list))
                throw text_.error("a property needs an element before it, a type and a name");
            PlyElement& element = elements_.back();
            const PlyType* type = ply_type_named(words[words.size() - 2], text_);
            element.properties.push_back({lower_case(words.back()), type,
                                          is_list ? ply_type_named(words[2], text_) : nullptr});
            if (is_list || type->name != "float") element.only_floats = false;
        }
    }
    if (format != "ascii" && format != "binary_little_endian" && format != "binary_big_endian")
        throw error("its format is not ascii, binary_little_endian or binary_big_endian");
    ascii_ = format == "ascii";
    swap_ = (format == "binary_big_endian") != (std::endian::native == std::endian::big);
}

const PlyElement* PlyFile::find(std::string_view name) const {
    for (const PlyElement& element : elements_)
        if (element.name == name && element.count > 0) return &element;
    return nullptr;
}

void PlyFile::check_counts() const {
    Index left = rest_.size() + unread_;
    bool is_exact = !ascii_;
    for (const PlyElement& element : elements_) {
        if (element.count == 0) continue;
        Index row_bytes = 0; // The fewest that a row can have.
        for (const auto& [name, type, length_type] : element.properties) {
            row_bytes += ascii_ ? 1 : (length_type ? length_type : type)->size;
            if (length_type) is_exact = false;
        }
        if (row_bytes == 0)
            throw error(fmt::format("the element \"{}\" has no properties", element.name));
        if (element.count > left / row_bytes) throw cut_short_in(element);
        left -= element.count * row_bytes;
    }
    if (is_exact && left > ply_block_bytes) throw error(ply_too_long); // Less may be blank.
}

std::span<const double> PlyFile::read_row(const PlyElement& element,
                                          const PlyProperty* wanted_list) {
    row_.resize(element.properties.size());
    list_.clear();
    if (element.only_floats && !ascii_ && !swap_) { // As the largest files are.
        const char* bytes = std::to_address(take(row_.size() * sizeof(float), element).begin());
        for (double& value : row_) {
            float stored = 0;
            std::memcpy(&stored, bytes, sizeof stored);
            bytes += sizeof stored;
            value = stored;
        }
        return row_;
    }

    if (ascii_ && !next_line()) throw cut_short_in(element);
    Index word = 0;
    const auto next = [&](const PlyType& type) {
        if (!ascii_) return type.load(take(type.size, element), swap_);
        if (word < text_.words().size()) return text_.number(text_.words()[word++]);
        throw error(fmt::format("there are too few values for a \"{}\"", element.name));
    };
    for (Index i = 0; i < row_.size(); ++i) {
        const PlyProperty& property = element.properties[i];
        row_[i] = next(property.length_type ? *property.length_type : *property.type);
        if (!property.length_type) continue;
        if (!is_ply_index(row_[i], Index{1} << 32))
            throw error(fmt::format("a list cannot have {} items", row_[i]));
        for (auto left = Index(row_[i]); left > 0; --left) {
            const double item = next(*property.type);
            if (&property == wanted_list) list_.push_back(item);
        }
    }
    if (ascii_ && word < text_.words().size())
        throw error(fmt::format("there are too many values for a \"{}\"", element.name));
    return row_;
}

void PlyFile::finish() {
    while (!ascii_ && trim(rest_).empty() && read_block()) rest_ = trim(rest_);
    if (ascii_ ? next_line() : !trim(rest_).empty()) throw error(ply_too_long);
}

Error PlyFile::error(std::string_view cause) const {
    return ascii_ ? text_.error(cause) : Error{Errc::bad_input, "read", path_.string(), cause};
}

/// Lengthens `rest_`; false at the end of the file.
bool PlyFile::read_block() {
    if (unread_ == 0) return false;
    const Index kept = rest_.size(), count = std::min(unread_, ply_block_bytes);
    block_.assign(rest_).resize(kept + count);
    if (!stream_.read(&block_[kept], std::streamsize(count)))
        throw error("it shrank or failed while it was being read");
    unread_ -= count;
    rest_ = block_;
    return true;
}

bool PlyFile::next_line() {
    while (!text_.next_line()) {
        if (!read_block() && rest_.empty()) return false;
        Index whole = rest_.size();
        if (unread_ > 0) whole = rest_.rfind(rest_.find('\n') == rest_.npos ? '\r' : '\n') + 1;
        if (whole == 0) throw error("the next line is longer than 1 MiB");
        text_.continue_with(rest_.substr(0, whole));
        rest_.remove_prefix(whole);
    }
    return true;
}

std::string_view PlyFile::take(Index size, const PlyElement& element) {
    while (rest_.size() < size)
        if (!read_block()) throw cut_short_in(element);
    const std::string_view taken = rest_.substr(0, size);
    rest_.remove_prefix(size);
    return taken;
}

Error PlyFile::cut_short_in(const PlyElement& element) const {
    return {Errc::bad_input, "read", path_.string(),
            fmt::format("it is cut short: its header declares {} of the element \"{}\"",
                        element.count, element.name)};
}

} // namespace baton::detail
