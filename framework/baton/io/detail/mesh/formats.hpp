// One decoder for each mesh format, and what they share.
#pragma once

#include <baton/core/error.hpp>
#include <baton/io/mesh.hpp>

namespace baton::detail {

/// A mesh as its file stores it. Every corner is the index of a vertex.
struct PolygonMesh {
    std::vector<Vec3> positions, normals;
    std::vector<Vec4> colours;      ///< From 0 to 1, or to 255.
    std::vector<Uint32> corners;    ///< Of all faces, one after another.
    std::vector<Uint32> face_sizes; ///< How many corners each face has.
};

PolygonMesh decode_obj(std::string_view text, const Path& path);
PolygonMesh decode_ply(std::string_view bytes, const Path& path);

/// Splits text into lines of words, leaving out blank lines and comments that start with #.
class WordReader {
public:
    WordReader(std::string_view text, const Path& path) : rest_{text}, path_{path} {}

    /// Moves to the next line; false at the end. A backslash joins two lines into one.
    bool next_line();
    const std::vector<std::string_view>& words() const { return words_; }
    /// What follows the current line.
    std::string_view rest() const { return rest_; }
    /// Throws unless the word is a number.
    double number(std::string_view word) const;
    /// A `bad_input` that names the current line.
    Error error(std::string_view cause) const;

private:
    std::string_view rest_;
    const Path& path_;
    std::vector<std::string_view> words_;
    Index line_ = 0;
};

} // namespace baton::detail
