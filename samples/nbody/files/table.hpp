// Text tables: one body a row.
#pragma once

#include <nbody/files/columns.hpp>

#include <baton/core/files.hpp>
#include <baton/core/log.hpp>

namespace nbody {

/// `given` overrides any header.
Bodies read_table(const Source& source, std::string_view text, const std::optional<Columns>& given,
                  const baton::Notify& notify);

void write_csv(const baton::Path& path, const Bodies& bodies);

} // namespace nbody
