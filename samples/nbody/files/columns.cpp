#include <nbody/files/columns.hpp>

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

/// Removes the first of `words` that `text` starts with.
bool skip_any(std::string_view& text, std::initializer_list<std::string_view> words) {
    const auto* const found =
        std::ranges::find_if(words, [&](std::string_view word) { return text.starts_with(word); });
    if (found != words.end()) text.remove_prefix(found->size());
    return found != words.end();
}

/// As in "kpc", "km_s" or "1e10msun", with no marks between the words.
bool is_unit(std::string_view text) {
    if (skip_any(text, {"1e"}))
        text.remove_prefix(std::min(text.find_first_not_of("0123456789"), text.size()));
    // A length or a mass, and then perhaps "per" a time or the Hubble parameter.
    if (skip_any(text,
                 {"mearth", "earth", "mjup", "rsun", "nbody", "nb",  "solarmasses", "solarmass",
                  "solar",  "msun",  "msol", "sun",  "kg",    "kpc", "mpc",         "pc",
                  "au",     "km",    "cm",   "ly",   "code",  "m"})) {
        skip_any(text, {"per", "p"});
        skip_any(text, {"myr", "gyr", "year", "yr", "day", "sec", "s", "d", "h"});
        skip_any(text, {"1"});
    }
    return text.empty();
}

/// Of a label such as "pos_x", "VelocityY" or "x_kpc"; or "" if it is not one of the seven.
std::string quantity_of_long(std::string_view label, std::string& unit) {
    constexpr std::string_view marks = "_-.:^*/ ";
    // Tries each mark as the start of the units, and then none.
    for (Index cut = 0; cut <= label.size(); ++cut) {
        if (cut < label.size() && marks.find(label[cut]) == marks.npos) continue;
        std::string name{label.substr(0, cut)};
        unit = label.substr(cut);
        for (std::string* text : {&name, &unit})
            std::erase_if(*text, [&](char c) { return marks.find(c) != marks.npos; });
        if (!is_unit(unit)) continue;
        if (name == "m" || name == "mass" || name == "masses") return "mass";
        for (std::string axis : {"x", "y", "z"}) {
            const auto is_with = [&](const char* word) {
                return name == word + axis || name == axis + word;
            };
            if (std::ranges::any_of(std::array{"", "r", "pos", "position", "coord"}, is_with))
                return axis;
            if (std::ranges::any_of(std::array{"v", "vel", "velocity", "dot"}, is_with))
                return "v" + axis;
        }
    }
    return "";
}

Index index_of(std::string_view name) {
    return std::ranges::find(quantity_names, name) - quantity_names.begin();
}

} // namespace

bool Columns::add(std::string_view label) {
    const Index column = width++;
    std::string name = baton::lower_case(baton::trim(label.substr(0, label.find_first_of("[("))));
    if (name == "m") name = "mass";
    if (name.starts_with("v_") && name.size() == 3) name.erase(1, 1);
    constexpr Index longest = 40;
    const bool plain = index_of(name) < quantity_names.size();
    std::string unit;
    if (!plain && name.size() <= longest) name = quantity_of_long(name, unit);
    if (const Index bracket = label.find_first_of("[("); bracket != label.npos)
        for (const char c : baton::lower_case(label.substr(bracket)))
            if (c >= 'a' && c <= 'z') unit += c;
    const Index quantity = index_of(name);
    if (quantity == quantity_names.size() || (is_plain[quantity] && !plain)) return false;
    if (of[quantity] && is_plain[quantity] == plain) repeated = quantity;
    if (is_plain[quantity] != plain && repeated == quantity) repeated.reset();
    of[quantity] = column;
    is_plain[quantity] = plain;
    units[quantity] = unit;
    return true;
}

void Columns::prepend() {
    ++width;
    for (std::optional<Index>& column : of)
        if (column) ++*column;
}

Index Columns::named() const {
    return of.size() - std::ranges::count(of, std::optional<Index>{});
}

bool Columns::mixes_units() const {
    const auto differ = [&](Index a, Index b) {
        return !units[a].empty() && !units[b].empty() && units[a] != units[b];
    };
    return differ(1, 2) || differ(2, 3) || differ(1, 3) || differ(4, 5) || differ(5, 6) ||
           differ(4, 6);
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

Fields labels_of(std::string_view line, char separator) {
    Fields labels;
    if (!split(line, separator, labels)) return {};
    labels.resize(filled_size(labels));
    // As in "Columns: x y z".
    if (separator == ' ' && !labels.empty() && labels.front().ends_with(':'))
        labels.erase(labels.begin());
    if (separator == ' ') drop_units(labels);
    // Many empty labels mean that the tabs only align the text. Splitting at blanks suits that.
    if (separator == '\t' && labels.size() > 1 &&
        std::count(labels.begin() + 1, labels.end(), "") * 3 >= std::ssize(labels))
        return {};
    return labels;
}

Columns columns_from_header(std::string_view line) {
    Columns best;
    for (const char separator : separators) {
        Columns columns;
        for (const std::string_view label : labels_of(line, separator)) columns.add(label);
        if (columns.named() > best.named()) best = columns;
    }
    return best;
}

} // namespace nbody
