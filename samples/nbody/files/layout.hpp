// Telling a table's titles and header from its rows.
#pragma once

#include <nbody/files/columns.hpp>
#include <nbody/files/fields.hpp>

#include <baton/core/log.hpp>

namespace nbody {

struct Layout {
    Lines rows; ///< Stands before the first row.
    Columns columns;
    char separator = ' ';
};

/// `given` overrides any header. `notify` hears of each title skipped and of an assumed order.
Layout find_layout(const Source& source, std::string_view text, const std::optional<Columns>& given,
                   const baton::Notify& notify);

} // namespace nbody
