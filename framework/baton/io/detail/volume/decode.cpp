// From stored numbers to values from 0 to 1, in upright order.
#include <baton/io/detail/volume/stored.hpp>

#include <baton/core/names.hpp>
#include <baton/kernel/maths.hpp>

#include <bit>
#include <cmath>
#include <cstring>
#include <queue>

namespace baton {
namespace {

using detail::StoredVolume;

template <class T> double stored_number(const StoredVolume& stored, Index i) {
    std::array<char, sizeof(T)> bytes{};
    std::memcpy(bytes.data(), static_cast<const T*>(stored.numbers.get()) + i, sizeof(T));
    if (stored.layout.big_endian != (std::endian::native == std::endian::big))
        std::ranges::reverse(bytes);
    return stored.slope * double(std::bit_cast<T>(bytes)) + stored.intercept;
}

/// Keeps the greatest few of the numbers that it is given.
class Greatest {
public:
    explicit Greatest(Index count) : count_(count) {}

    void add(double value) {
        if (kept_.size() == count_ && value <= kept_.top()) return;
        if (kept_.size() == count_) kept_.pop();
        kept_.push(value);
    }
    double least() const { return kept_.top(); }
    /// The greatest that is no more than `limit`.
    double up_to(double limit) const {
        double found = least();
        for (auto rest = kept_; !rest.empty() && rest.top() <= limit; rest.pop())
            found = rest.top();
        return found;
    }

private:
    Index count_;
    std::priority_queue<double, std::vector<double>, std::greater<>> kept_;
};

template <class T>
void find_range(const StoredVolume& stored, bool ignores_outliers, Volume& volume) {
    const Index count = stored.layout.extent.count();
    const Index most_outliers =
        ignores_outliers ? Index(std::lround(std::cbrt(double(count)))) / 8 : 0;
    Greatest highs{most_outliers + 1}, negated_lows{most_outliers + 1};
    for (Index i = 0; i < count; ++i) {
        if (const double value = stored_number<T>(stored, i); std::isfinite(value)) {
            highs.add(value);
            negated_lows.add(-value);
        } else {
            ++volume.not_finite;
        }
    }
    if (volume.not_finite == count) return;
    // If all the rest are the same, the few are the picture.
    const double bulk = highs.least() + negated_lows.least(), reach = bulk > 0 ? bulk : HUGE_VAL;
    volume.high = highs.up_to(highs.least() + reach);
    volume.low = -negated_lows.up_to(negated_lows.least() + reach);
    const std::array all{-negated_lows.up_to(HUGE_VAL), highs.up_to(HUGE_VAL)};
    if (all != std::array{volume.low, volume.high}) volume.with_outliers = all;
}

/// How to step through the stored numbers for each of the result's axes.
struct Order {
    std::ptrdiff_t first = 0;
    std::array<std::ptrdiff_t, 3> strides{};
};

/// Also sets the extent and the place.
Order turn_upright(const StoredVolume& stored, const VolumePlace& place, Volume& volume) {
    const auto [width, height, depth] = stored.layout.extent;
    const std::array sides{width, height, depth}, strides{Index{1}, width, width * height};
    // For one who faces the patient, x is the patient's left, y the head and z the front.
    const auto alignment = [&](int axis, int stored_axis) {
        if (!stored.to_patient) return double(axis == stored_axis);
        const DVec3 step = normalize(place.steps[stored_axis]) * DVec3{*stored.to_patient, 1};
        return std::array{-step.x, step.z, step.y}[axis];
    };
    const auto score = [&](const std::array<int, 3>& axes) {
        return std::abs(alignment(0, axes[0])) + std::abs(alignment(1, axes[1])) +
               std::abs(alignment(2, axes[2]));
    };
    std::array axes{0, 1, 2};
    for (std::array trial = axes; std::ranges::next_permutation(trial).found;)
        if (score(trial) > score(axes)) axes = trial;

    Order order;
    volume.extent = {sides[axes[0]], sides[axes[1]], sides[axes[2]]};
    volume.place.origin = place.origin;
    for (int axis = 0; axis < 3; ++axis) {
        const int from = axes[axis], sign = alignment(axis, from) < 0 ? -1 : 1;
        const Index start = sign < 0 ? sides[from] - 1 : 0;
        order.first += std::ptrdiff_t(start * strides[from]);
        order.strides[axis] = sign * std::ptrdiff_t(strides[from]);
        volume.place.origin += place.steps[from] * double(start);
        volume.place.steps[axis] = place.steps[from] * double(sign);
    }
    return order;
}

template <class T>
void decode_as(const StoredVolume& stored, const VolumeOptions& options, const Order& order,
               Volume& volume) {
    find_range<T>(stored, options.ignores_outliers && !options.range, volume);
    if (options.range) std::tie(volume.low, volume.high) = std::tuple_cat(*options.range);
    const double low = volume.low, half_range = volume.high / 2 - low / 2; // All could overflow.
    const auto scaled = [&](double value) {
        constexpr double farthest = 1e6;
        const double share = half_range > 0 ? (value / 2 - low / 2) / half_range : value != 0;
        return float(std::clamp(options.inverted ? 1 - share : share, -farthest, farthest));
    };
    volume.values.reserve(volume.extent.count());
    for (Index z = 0; z < volume.extent.depth; ++z)
        for (Index y = 0; y < volume.extent.height; ++y) {
            std::ptrdiff_t at = order.first + std::ptrdiff_t(z) * order.strides[2] +
                                std::ptrdiff_t(y) * order.strides[1];
            for (Index x = 0; x < volume.extent.width; ++x, at += order.strides[0]) {
                const double value = stored_number<T>(stored, Index(at));
                volume.values.push_back(std::isfinite(value) ? scaled(value) : 0);
            }
        }
}

struct VoxelType {
    std::string_view name;
    Index bytes;
    decltype(&decode_as<float>) decode;
};

template <class T> constexpr VoxelType voxel_type(std::string_view name) {
    return {name, sizeof(T), decode_as<T>};
}

constexpr std::array known_types{voxel_type<Uint8>("uint8"),   voxel_type<Int8>("int8"),
                                 voxel_type<Uint16>("uint16"), voxel_type<Int16>("int16"),
                                 voxel_type<Uint32>("uint32"), voxel_type<Int32>("int32"),
                                 voxel_type<float>("float32"), voxel_type<double>("float64"),
                                 voxel_type<Uint64>("uint64"), voxel_type<std::int64_t>("int64")};

} // namespace

std::vector<std::string> voxel_types() {
    return names_of(known_types);
}

Index detail::voxel_bytes(std::string_view type) {
    const auto* const found = std::ranges::find(known_types, type, &VoxelType::name);
    return found == known_types.end() ? 0 : found->bytes;
}

Volume detail::decode_volume(const Path& path, const StoredVolume& stored,
                             const VolumeOptions& options) {
    const auto refuse = [&](std::string_view cause) {
        return Error{Errc::bad_input, "read", path.string(), cause};
    };
    VolumePlace place = stored.place;
    for (int axis = 0; options.spacing && axis < 3; ++axis)
        place.steps[axis] = normalize(place.steps[axis]) * (*options.spacing)[axis];
    const auto [x, y, z] = place.steps;
    if (const double size = std::abs(dot(cross(x, y), z));
        !(size > 1e-3 * length(x) * length(y) * length(z) && size > 1e-90 && size < 1e90) ||
        !is_finite(place.origin))
        throw refuse("the spacing or the directions in its header give a voxel no volume");

    Volume volume;
    const Order order = turn_upright(stored, place, volume);
    std::ranges::find(known_types, stored.layout.type, &VoxelType::name)
        ->decode(stored, options, order, volume);
    if (volume.not_finite == volume.values.size()) throw refuse("none of its numbers is finite");
    volume.data_file = stored.data_file;
    if (stored.has_more_bytes)
        options.notify(
            fmt::format("\"{}\" has more bytes than its header says, so its size or type "
                        "may be wrong",
                        path.string()));
    if (stored.volumes > 1)
        options.notify(fmt::format("\"{}\" holds {} volumes, and only the first is read",
                                   path.string(), stored.volumes));
    return volume;
}

} // namespace baton
