// A PLY file's header and rows, whatever they mean. Debian has no small PLY library, and Assimp
// accepts files that are cut short or hangs on them.
#pragma once

#include <baton/io/detail/mesh/word_reader.hpp>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <optional>
#include <span>

namespace baton::detail {

struct PlyType {
    std::string_view name, alias;
    Index size;
    double (*load)(std::string_view bytes, bool swap);
};

struct PlyProperty {
    std::string name;
    const PlyType* type;
    const PlyType* length_type; ///< Null unless it is a list.
};

struct PlyElement {
    std::string name;
    Index count;
    std::vector<PlyProperty> properties;
    bool only_floats = true;

    /// The place of the first property that has one of these names.
    std::optional<Index> find(std::initializer_list<std::string_view> names) const {
        for (Index i = 0; i < properties.size(); ++i)
            if (std::ranges::count(names, properties[i].name) > 0) return i;
        return std::nullopt;
    }
};

bool starts_as_ply(std::string_view bytes);

inline bool is_ply_index(double value, Index count) {
    return value >= 0 && value < double(count) && value == std::floor(value);
}

class PlyFile {
public:
    /// Reads the header, which is within `start`. If `unread` more bytes follow in the file, they
    /// are read a block at a time.
    PlyFile(std::string_view start, const Path& path, Index unread = 0);

    const std::vector<PlyElement>& elements() const { return elements_; }
    /// The first of that name that has rows, or null.
    const PlyElement* find(std::string_view name) const;
    /// Refuses absurd counts before any row is read.
    void check_counts() const;
    /// A value for each property, valid until the next call. That of a list is its length.
    std::span<const double> read_row(const PlyElement& element,
                                     const PlyProperty* wanted_list = nullptr);
    /// The items of the last row's `wanted_list`.
    std::span<const double> list() const { return list_; }
    /// Throws unless all has been read.
    void finish();
    /// A `bad_input` that names the line, in a file of text.
    Error error(std::string_view cause) const;

private:
    void read_header();
    bool read_block();
    bool next_line();
    std::string_view take(Index size, const PlyElement& element);
    Error cut_short_in(const PlyElement& element) const;

    const Path& path_;
    WordReader text_;
    std::string_view rest_; ///< In memory, and not yet taken or given to `text_`.
    Index unread_;
    std::ifstream stream_;
    std::string block_;
    bool ascii_ = false, swap_ = false;
    std::vector<PlyElement> elements_;
    std::vector<double> row_, list_;
};

} // namespace baton::detail
