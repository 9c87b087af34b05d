// A filter as a value, the catalogue of them, and their form as text.
#pragma once

#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace baton {

enum class FilterKind {
    box,
    gaussian,
    median,
    bilateral,
    sobel,
    sharpen,
    denoise,
    convolve,
    equalize,
    transform
};

/// One number of a filter. A "level" is 1/255 of the full range, in 16-bit pictures too.
struct FilterParameter {
    std::string_view name, summary;
    double least, most, initial;
    bool whole = false;       ///< Takes no fractions.
    bool logarithmic = false; ///< Small values matter most, so a slider should spread them out.
};

struct FilterInfo {
    FilterKind kind;
    std::string_view name, summary;
    std::span<const FilterParameter> parameters;
};

/// Every filter, in the order of `FilterKind`.
std::span<const FilterInfo> filter_catalogue();

/// The weights of `convolve`, top row first, laid over the picture as they are written.
struct FilterMatrix {
    static constexpr int most_side = 31;
    static constexpr double most_weight = 1e6;

    int width = 1, height = 1; ///< Both odd.
    std::vector<double> weights{1};

    bool operator==(const FilterMatrix&) const = default;
};

/// A kind of filter with its parameters, which are always valid: whatever would make them
/// otherwise throws `bad_usage` and changes nothing.
class Filter {
public:
    using Setting = std::pair<std::string_view, double>;

    /// `Filter{FilterKind::gaussian, {{"sigma", 3}}}`. Parameters left out take their defaults.
    explicit Filter(FilterKind kind, std::initializer_list<Setting> settings = {});
    /// `convolve` with this matrix.
    explicit Filter(FilterMatrix matrix, std::initializer_list<Setting> settings = {});

    FilterKind kind() const { return kind_; }
    const FilterInfo& info() const;

    double get(std::string_view parameter) const;
    void set(std::string_view parameter, double value);

    /// Only `convolve` uses it.
    const FilterMatrix& matrix() const { return matrix_; }
    void set_matrix(FilterMatrix matrix);

    bool operator==(const Filter&) const = default;

private:
    std::size_t index_of(std::string_view parameter) const;

    FilterKind kind_;
    std::vector<double> values_;
    FilterMatrix matrix_;
};

/// Reads "sobel", "gaussian:sigma=3", "box:8" or "convolve:matrix=1,2,1;2,4,2;1,2,1,offset=8".
/// Throws `bad_usage`, with the valid names or range.
Filter parse_filter(std::string_view text);

/// Reads rows that end with ';', ']' or a line end, or one list that fills a square. Commas or
/// spaces separate the numbers, which may be fractions such as 1/9. Throws `bad_usage`.
FilterMatrix parse_filter_matrix(std::string_view text);

/// Text that `parse_filter` reads back as the same filter. It holds a ';', which a shell needs
/// quoted, only for a matrix that is not square.
std::string to_string(const Filter& filter);
/// "0 -1 0; -1 5 -1; 0 -1 0".
std::string to_string(const FilterMatrix& matrix);

/// The catalogue as lines of text, with each parameter's range and default, for a program's help.
std::string describe_filters();

} // namespace baton
