#pragma once

#include <string>
#include <vector>

namespace baton {

/// The `name` of each row of a table, in order: the choices of a flag, say.
template <class Table> std::vector<std::string> names_of(const Table& table) {
    std::vector<std::string> names;
    names.reserve(table.size());
    for (const auto& row : table) names.emplace_back(row.name);
    return names;
}

} // namespace baton
