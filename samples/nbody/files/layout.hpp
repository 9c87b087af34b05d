// Finds a table's header, separator and first row, below any titles.
#pragma once

#include <nbody/files/columns.hpp>
#include <nbody/files/fields.hpp>

#include <baton/core/log.hpp>

namespace nbody {

struct Layout {
    Lines rows; ///< Positioned just before the first row.
    Columns columns;
    char separator = ' ';
};

/// `given` overrides any header. `notify` is told of each skipped title and of an assumed order.
Layout find_layout(const Source& source, std::string_view text, const std::optional<Columns>& given,
                   const baton::Notify& notify);

} // namespace nbody
