// NRRD, by Teem.
#include <baton/io/detail/volume/stored.hpp>

#include <baton/core/sizes.hpp>

#include <teem/nrrd.h>

#include <bit>
#include <cmath>
#include <mutex>
#include <sstream>

namespace baton {
namespace {

using NrrdState = std::unique_ptr<NrrdIoState, decltype(&nrrdIoStateNix)>;

Error bad_nrrd(const Path& path, std::string_view cause) {
    return {Errc::bad_input, "read", path.string(), cause};
}

std::shared_ptr<Nrrd> load_nrrd(const Path& path, NrrdIoState* state) {
    static std::mutex mutex; // Teem's errors are process-wide.
    const std::scoped_lock lock{mutex};
    nrrdStateVerboseIO = 0;
    std::shared_ptr<Nrrd> nrrd{nrrdNew(), nrrdNuke};
    if (nrrdLoad(nrrd.get(), absolute(path).c_str(), state) == 0) return nrrd;
    // Each function adds a line, and the last has the cause: "[nrrd] function: cause".
    const std::unique_ptr<char, decltype(&airFree)> log{biffGetDone(NRRD), airFree};
    std::string_view cause = trim(log.get());
    cause.remove_prefix(cause.rfind("[nrrd] ") + 7);
    throw bad_nrrd(path, fmt::format("Teem says:{}", cause.substr(cause.find(':') + 1)));
}

/// Teem would open each, and would use a pattern of names as a format for printf.
void refuse_several_data_files(const Path& path) {
    const auto has_pattern = [](std::string_view line) {
        for (Index at = 0; (at = line.find('%', at)) != line.npos;)
            if (at = line.find_first_not_of("0123456789", at + 1);
                at != line.npos && line[at] == 'd')
                return true;
        return false;
    };
    std::istringstream lines{lower_case(read_start(path, 1 << 20))};
    for (std::string line; std::getline(lines, line) && !trim(line).empty();)
        if ((line.starts_with("data file:") || line.starts_with("datafile:")) &&
            (has_pattern(line) || (std::string{trim(line)} + ' ').find(": list ") != line.npos))
            throw bad_nrrd(path, "its voxels are in several files; join them with: "
                                 "teem-unu save -f nrrd -i FILE -o volume.nrrd");
}

/// The most bytes of voxels that the rest of the data file could hold. It closes that.
Index most_bytes_in(NrrdIoState& state, Index bytes_each) {
    if (!state.dataFile) return 0;
    const long start = std::ftell(state.dataFile);
    std::fseek(state.dataFile, 0, SEEK_END);
    const auto left = Index(std::max(std::ftell(state.dataFile) - start, 0L));
    state.dataFile = airFclose(state.dataFile);
    constexpr Index best_bzip2_ratio = 50'000'000;
    return left * (state.encoding == nrrdEncodingGzip    ? detail::best_gzip_ratio
                   : state.encoding == nrrdEncodingBzip2 ? best_bzip2_ratio
                   : state.encoding == nrrdEncodingAscii ? bytes_each
                                                         : 1);
}

std::optional<DVec2> to_patient(int space) {
    switch (space) {
    case nrrdSpaceRightAnteriorSuperior:
    case nrrdSpaceRightAnteriorSuperiorTime: return DVec2{1, 1};
    case nrrdSpaceLeftAnteriorSuperior:
    case nrrdSpaceLeftAnteriorSuperiorTime: return DVec2{-1, 1};
    case nrrdSpaceLeftPosteriorSuperior:
    case nrrdSpaceLeftPosteriorSuperiorTime: return DVec2{-1, -1};
    default: return std::nullopt;
    }
}

/// All but its numbers.
detail::StoredVolume describe_nrrd(const Path& path, const Nrrd& nrrd) {
    constexpr std::array types{"",       "int8",  "uint8",  "int16",   "uint16",  "int32",
                               "uint32", "int64", "uint64", "float32", "float64", ""};
    detail::StoredVolume stored{.layout = {.type = types.at(Index(nrrd.type)),
                                           .big_endian = std::endian::native == std::endian::big},
                                .to_patient = to_patient(nrrd.space)};
    if (stored.layout.type.empty()) throw bad_nrrd(path, "its voxels are blocks, and not numbers");
    const auto vector_of = [&](const double* own, DVec3 otherwise) {
        return nrrd.spaceDim >= 3 && !std::isnan(own[0]) ? DVec3{own[0], own[1], own[2]}
                                                         : otherwise;
    };
    std::array<Index, 3> sides{1, 1, 1};
    Index found = 0;
    for (Index i = 0; i < nrrd.dim; ++i) {
        const NrrdAxisInfo& axis = nrrd.axis[i];
        if (axis.size == 1) continue;
        const bool is_spatial =
            (axis.kind == nrrdKindUnknown || axis.kind == nrrdKindDomain ||
             axis.kind == nrrdKindSpace) &&
            (nrrd.spaceDim == 0 || !std::isnan(axis.spaceDirection[0]) || nrrd.dim == 3);
        if (found == sides.size()) {
            stored.volumes *= axis.size;
            continue;
        }
        if (!is_spatial || (i == 0 && nrrd.dim > 3 && axis.size <= 4 &&
                            axis.kind == nrrdKindUnknown && nrrd.spaceDim == 0))
            throw bad_nrrd(path,
                           fmt::format("its axis {0} has {1} values for each voxel; take one "
                                       "with: teem-unu slice -a {0} -p 0 -i FILE -o volume.nrrd",
                                       i, axis.size));
        DVec3& step = stored.place.steps[found];
        const double cells = double(axis.size) - (axis.center == nrrdCenterNode ? 1 : 0);
        const double spacing =
            std::isnan(axis.spacing) ? (axis.max - axis.min) / cells : axis.spacing;
        step = vector_of(axis.spaceDirection, step * (std::isnan(spacing) ? 1 : spacing));
        if (!std::isnan(axis.min))
            stored.place.origin += step * (axis.min / (std::isnan(spacing) ? 1 : spacing) +
                                           (axis.center == nrrdCenterNode ? 0 : 0.5));
        sides[found++] = axis.size;
    }
    stored.layout.extent = {sides[0], sides[1], sides[2]};
    stored.place.origin = vector_of(nrrd.spaceOrigin, stored.place.origin);
    return stored;
}

} // namespace

detail::StoredVolume detail::read_nrrd(const Path& path) {
    refuse_several_data_files(path);
    const NrrdState state{nrrdIoStateNew(), nrrdIoStateNix};
    state->skipData = state->keepNrrdDataFileOpen = 1;
    const std::shared_ptr<Nrrd> header = load_nrrd(path, state.get());
    const Index most_bytes = most_bytes_in(*state, nrrdElementSize(header.get()));
    StoredVolume stored = describe_nrrd(path, *header);
    check_volume_extent(path, stored.layout.extent, Errc::bad_input);
    const Index size =
        bytes_of(nrrdElementNumber(header.get()), nrrdElementSize(header.get()), path.string());
    if (size > most_bytes) throw volume_cut_short(path, size);
    check_volume_memory(path, size, stored.layout.extent);

    constexpr Index line_end = 2;
    stored.has_more_bytes =
        state->encoding == nrrdEncodingRaw && state->byteSkip >= 0 && most_bytes > size + line_end;
    if (state->dataFNArr->len > 0) stored.data_file = path.parent_path() / state->dataFN[0];

    const std::shared_ptr<Nrrd> whole = load_nrrd(path, nullptr);
    if (nrrdElementNumber(whole.get()) * nrrdElementSize(whole.get()) != size)
        throw bad_nrrd(path, "it changed while it was being read");
    stored.numbers = {whole, whole->data};
    return stored;
}

} // namespace baton
