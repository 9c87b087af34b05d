#include <nbody/files/columns.hpp>

#include <nbody/files/fields.hpp>

#include <baton/core/text.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace nbody {
namespace {

/// Drops the units that splitting at spaces has separated from their labels, as in "x [km / s]".
void drop_units(Fields& labels) {
    bool inside = false;
    Index kept = 0;
    for (const std::string_view label : labels) {
        const bool unit = inside || label.starts_with('[') || label.starts_with('(');
        if (const Index last = label.find_last_of("[]()"); last != std::string_view::npos)
            inside = label[last] == '[' || label[last] == '(';
        if (!unit) labels[kept++] = label;
    }
    labels.resize(kept);
}

} // namespace

bool Columns::add(std::string_view label) {
    const Index column = width++;
    std::string name = baton::lower_case(baton::trim(label.substr(0, label.find_first_of("[("))));
    if (name == "m") name = "mass";
    if (name.starts_with("v_")) name.erase(1, 1);
    const Index quantity = std::ranges::find(quantity_names, name) - quantity_names.begin();
    if (quantity == quantity_names.size()) return false;
    if (of[quantity]) repeated = quantity;
    of[quantity] = column;
    return true;
}

Index Columns::named() const {
    return of.size() - std::ranges::count(of, std::optional<Index>{});
}

std::optional<std::string> Columns::problem() const {
    if (repeated) return fmt::format("two columns are named {}", quantity_names[*repeated]);
    std::string missing;
    for (Index q = 0; q < of.size(); ++q)
        if (!of[q]) missing += fmt::format("{}{}", missing.empty() ? "" : ", ", quantity_names[q]);
    if (missing.empty()) return std::nullopt;
    return fmt::format("missing column{} {}", named() + 1 < of.size() ? "s" : "", missing);
}

Columns columns_from_option(std::string_view list) {
    const auto refuse = [&](std::string_view cause) {
        return baton::Error{baton::Errc::bad_usage, "use --columns", list, cause};
    };
    Fields labels;
    if (!split(list, ',', labels)) throw refuse("a quote is not closed");
    Columns columns;
    for (const std::string_view label : labels)
        if (!columns.add(label) && label != "_")
            throw refuse(excerpt(label) + " is not mass, x, y, z, vx, vy, vz or _ (to skip one)");
    if (const auto problem = columns.problem()) throw refuse(*problem);
    return columns;
}

Columns columns_from_header(std::string_view line) {
    Columns best;
    Fields labels;
    for (const char separator : separators) {
        if (!split(line, separator, labels)) continue;
        labels.resize(filled_size(labels));
        // As in "Columns: x y z".
        if (separator == ' ' && !labels.empty() && labels.front().ends_with(':'))
            labels.erase(labels.begin());
        if (separator == ' ') drop_units(labels);
        // Many empty labels mean that the tabs only align the text. Splitting at blanks suits that.
        if (separator == '\t' && labels.size() > 1 &&
            std::count(labels.begin() + 1, labels.end(), "") * 3 >= std::ssize(labels))
            continue;
        Columns columns;
        for (const std::string_view label : labels) columns.add(label);
        if (columns.named() > best.named()) best = columns;
    }
    return best;
}

} // namespace nbody
