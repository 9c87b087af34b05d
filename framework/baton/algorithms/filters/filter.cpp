#include <baton/algorithms/filters/filter.hpp>

#include <baton/core/error.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace baton {
namespace {

constexpr FilterParameter box[]{
    {"radius", "Pixels each way", 0, 256, 2, true, true},
};
constexpr FilterParameter gaussian[]{
    {"sigma", "Standard deviation in pixels; the blur reaches 3 times as far", 0, 100, 2, false,
     true},
};
constexpr FilterParameter median[]{
    {"radius", "Pixels each way", 0, 15, 1, true},
};
constexpr FilterParameter bilateral[]{
    {"radius", "Pixels each way", 1, 15, 5, true},
    {"sigma", "Standard deviation of the distance, in pixels", 0.5, 30, 3, false, true},
    {"range", "Standard deviation of the difference, in levels", 1, 255, 30, false, true},
};
constexpr FilterParameter sharpen[]{
    {"amount", "How much of the detail is added again", 0, 10, 1},
    {"sigma", "Size of the detail, in pixels", 0.1, 100, 1.5, false, true},
};
constexpr FilterParameter denoise[]{
    {"strength", "In levels; about twice the noise", 1, 100, 15, false, true},
    {"radius", "Pixels each way to search", 1, 10, 4, true},
    {"patch", "Pixels each way to compare", 1, 3, 2, true},
};
constexpr FilterParameter convolve[]{
    {"normalize", "1 divides by the sum of the matrix, unless that is 0", 0, 1, 1, true},
    {"scale", "Multiplies the result", -16, 16, 1},
    {"offset", "Levels added to the result", -255, 255, 0},
};
constexpr FilterParameter transform[]{
    {"angle", "Degrees anticlockwise", -360, 360, 0},
    {"scale", "Above 1 enlarges", 0.05, 20, 1, false, true},
};

constexpr FilterInfo catalogue[]{
    {FilterKind::box, "box", "The mean of a square", box},
    {FilterKind::gaussian, "gaussian", "A smooth blur", gaussian},
    {FilterKind::median, "median", "The middle value of a square; removes specks", median},
    {FilterKind::bilateral, "bilateral", "A blur that keeps edges", bilateral},
    {FilterKind::sobel, "sobel", "The strength of edges", {}},
    {FilterKind::sharpen, "sharpen", "An unsharp mask", sharpen},
    {FilterKind::denoise, "denoise", "Non-local means: the mean of similar patches", denoise},
    {FilterKind::convolve, "convolve", "Your own matrix of weights", convolve},
    {FilterKind::equalize, "equalize", "Spreads each channel's histogram evenly", {}},
    {FilterKind::transform, "transform", "Rotates and scales about the centre", transform},
};

Error refusal(const Filter& filter, std::string_view cause) {
    return {Errc::bad_usage, "use filter", filter.info().name, cause};
}

} // namespace

std::span<const FilterInfo> filter_catalogue() {
    return catalogue;
}

Filter::Filter(FilterKind kind, std::initializer_list<Setting> settings) : kind_(kind) {
    for (const FilterParameter& parameter : info().parameters) values_.push_back(parameter.initial);
    if (kind == FilterKind::convolve) matrix_ = {3, 3, {0, 0, 0, 0, 1, 0, 0, 0, 0}};
    for (const auto& [name, value] : settings) set(name, value);
}

Filter::Filter(FilterMatrix matrix, std::initializer_list<Setting> settings)
    : Filter(FilterKind::convolve, settings) {
    set_matrix(std::move(matrix));
}

const FilterInfo& Filter::info() const {
    return catalogue[std::size_t(kind_)];
}

std::size_t Filter::index_of(std::string_view parameter) const {
    const auto all = info().parameters;
    const auto found = std::ranges::find(all, parameter, &FilterParameter::name);
    if (found != all.end()) return std::size_t(found - all.begin());

    std::string names = kind_ == FilterKind::convolve ? "matrix" : "";
    for (const FilterParameter& valid : all) names.append(names.empty() ? "" : ", ") += valid.name;
    throw refusal(*this, fmt::format("it has no parameter \"{}\"; it takes {}", parameter,
                                     names.empty() ? "none" : names));
}

double Filter::get(std::string_view parameter) const {
    return values_.at(index_of(parameter));
}

void Filter::set(std::string_view parameter, double value) {
    const std::size_t index = index_of(parameter);
    const FilterParameter& limits = info().parameters[index];
    const bool in_range = value >= limits.least && value <= limits.most;
    if (!in_range || (limits.whole && value != std::round(value)))
        throw refusal(*this,
                      fmt::format("{} is a {}number from {} to {}, not {}", parameter,
                                  limits.whole ? "whole " : "", limits.least, limits.most, value));
    values_.at(index) = value;
}

void Filter::set_matrix(FilterMatrix matrix) {
    if (kind_ != FilterKind::convolve) throw refusal(*this, "only convolve takes a matrix");
    for (const int side : {matrix.width, matrix.height})
        if (side % 2 != 1 || side > FilterMatrix::most_side)
            throw refusal(*this, fmt::format("the matrix is {}x{}; each side must be odd, so that "
                                             "it has a centre, and at most {}",
                                             matrix.width, matrix.height, FilterMatrix::most_side));
    if (std::ssize(matrix.weights) != matrix.width * matrix.height)
        throw refusal(*this, fmt::format("a matrix of {}x{} cannot have {} weights", matrix.width,
                                         matrix.height, matrix.weights.size()));
    for (const double weight : matrix.weights)
        if (!(std::abs(weight) <= FilterMatrix::most_weight))
            throw refusal(*this, fmt::format("a weight is a number from -{0} to {0}, not {1}",
                                             FilterMatrix::most_weight, weight));
    matrix_ = std::move(matrix);
}

} // namespace baton
