// What the readers and writers of every format share.
#pragma once

#include <nbody/bodies.hpp>

#include <baton/core/error.hpp>
#include <baton/core/files.hpp>

#include <optional>

namespace nbody {

/// The seven numbers of a body, in the order of a Tipsy record and of a table with no header.
inline constexpr std::array<std::string_view, 7> quantity_names{"mass", "x",  "y", "z",
                                                                "vx",   "vy", "vz"};
using Quantities = std::array<double, quantity_names.size()>;

Quantities quantities_of(const Body& body);
Body body_from(const Quantities& values, Kind kind);

/// Why this value is invalid, such as "mass is negative (-1)"; nothing if it is valid.
std::optional<std::string> why_invalid(Index quantity, double value);
/// The same for the first invalid value of a body.
std::optional<std::string> why_invalid(const Body& body);

/// Throws `bad_argument` if the body at `index` could not be read back from `file`.
void check_before_writing(const baton::Path& file, const Bodies& bodies, Index index);

/// "a, b and c".
std::string listed(const std::vector<std::string>& items);

/// The file being read.
struct Source {
    std::string name;
    /// Bytes of host memory for the file and its bodies together.
    std::size_t memory = 0;

    baton::Error error(std::string_view cause) const;
    baton::Error error_on_line(Index line, std::string_view cause) const;
    /// Throws unless there are some bodies, and they fit in memory beside the file.
    void check_count(Index bodies, Index bytes_each, Index file_size) const;
};

} // namespace nbody
