// Which of a table's columns holds which quantity.
#pragma once

#include <nbody/files/fields.hpp>

namespace nbody {

struct Columns {
    /// For each quantity, the column that holds it, if any does.
    std::array<std::optional<Index>, quantity_names.size()> of{};
    Index width = 0;
    /// A quantity that two columns are named after.
    std::optional<Index> repeated;
    /// For each quantity, whether its label is just its name, which beats any longer one.
    std::array<bool, quantity_names.size()> is_plain{};
    std::array<std::string, quantity_names.size()> units{};

    /// Appends a column, which is ignored unless `label` names a quantity. Returns whether it does.
    bool add(std::string_view label);
    /// Puts an ignored column before the others.
    void prepend();
    Index named() const;
    bool complete() const { return named() == of.size(); }
    /// Whether the axes of the position, or of the velocity, name different units.
    bool mixes_units() const;
    /// Why these cannot describe a body, such as "missing column vz".
    std::optional<std::string> problem() const;
};

/// From a list such as "_,mass,x,y,z,vx,vy,vz". Throws `bad_usage`.
Columns columns_from_option(std::string_view list);

/// A line's cells, without any units that stand apart. None if that separator does not suit it.
Fields labels_of(std::string_view line, char separator);

/// Parses a line as a header, with whichever separator finds the most quantities in it.
Columns columns_from_header(std::string_view line);

} // namespace nbody
