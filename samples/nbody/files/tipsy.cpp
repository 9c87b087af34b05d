#include <nbody/files/tipsy.hpp>

#include <nbody/files/byte_order.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>

namespace nbody {
namespace {

using baton::Errc;
using baton::Error;
using baton::Uint32;
using OtherFields = decltype(Bodies::tipsy_fields)::value_type;

constexpr Index word_size = 4, total_at = 8, dimensions_at = 12, counts_at = 16;
constexpr Index bare_header = 28, padded_header = 32;
constexpr float largest_id = 1e-20f; // The bits of 507 million.

struct Species {
    Kind kind;
    Index other_fields; ///< How many follow the velocity.
    Index softening;    ///< Which of them is the softening or, for gas, the smoothing length.

    constexpr Index record_size() const {
        return (quantity_names.size() + other_fields) * word_size;
    }
};

constexpr std::array<Species, 3> all_species{
    {{Kind::gas, 5, 2}, {Kind::dark, 2, 0}, {Kind::star, 4, 2}}};

/// The byte order in which the header's count of dimensions is 1 to 3. A text file has none.
std::optional<std::endian> byte_order(std::string_view start) {
    if (start.size() < dimensions_at + word_size) return std::nullopt;
    for (const std::endian order : {std::endian::big, std::endian::little})
        if (const auto count = load<Uint32>(start, dimensions_at, order); count >= 1 && count <= 3)
            return order;
    return std::nullopt;
}

struct TipsyHeader {
    std::endian order{};
    double time = 0;
    std::array<Index, all_species.size()> counts{};
    Index total = 0, size = 0;
};

TipsyHeader read_header(const Source& source, std::string_view start, Index file_size) {
    if (start.size() < bare_header)
        throw source.error(
            fmt::format("it is truncated at offset {}: a Tipsy header takes {} or {} bytes",
                        start.size(), bare_header, padded_header));
    TipsyHeader header{.order = byte_order(start).value()};
    const auto integer = [&](Index offset) {
        const auto value = load<std::int32_t>(start, offset, header.order);
        if (value < 0)
            throw source.error(fmt::format(
                "offset {}: a count in the Tipsy header is negative ({})", offset, value));
        return Index(value);
    };
    if (integer(dimensions_at) != 3)
        throw source.error(fmt::format("offset {}: the Tipsy header gives {} dimensions, not 3",
                                       dimensions_at, integer(dimensions_at)));
    header.time = load<double>(start, 0, header.order);
    if (!std::isfinite(header.time)) throw source.error("offset 0: the time is not finite");

    Index records = 0;
    for (Index i = 0; i < all_species.size(); ++i) {
        header.counts[i] = integer(counts_at + i * word_size);
        header.total += header.counts[i];
        records += header.counts[i] * all_species[i].record_size();
    }
    const std::string counts = fmt::format("{} gas, {} dark and {} star", header.counts[0],
                                           header.counts[1], header.counts[2]);
    if (integer(total_at) != header.total)
        throw source.error(fmt::format("offset {}: the Tipsy header counts {} bodies, but {}",
                                       total_at, integer(total_at), counts));

    header.size = file_size == bare_header + records ? bare_header : padded_header;
    if (const Index expected = header.size + records; file_size != expected)
        throw source.error(fmt::format(
            "{} offset {}, or its counts are wrong: Tipsy with {} bodies in single precision "
            "takes {} bytes, and the file has {}",
            file_size < expected ? "it is truncated at" : "it has extra bytes from",
            std::min(file_size, expected), counts, expected, file_size));
    source.check_count(header.total, sizeof(Body) + sizeof(OtherFields), file_size);
    return header;
}

/// Detects a padded file that has lost its last four bytes, and so has the size of a valid unpadded
/// one. Read as unpadded, every field is off by one: the first mass is the padding, the other
/// masses are potentials or ids, and the x's are the true masses.
bool is_shifted_by_padding(std::string_view bytes, const TipsyHeader& header) {
    if (header.size != bare_header) return false;
    const int first_mass = std::fpclassify(load<float>(bytes, bare_header, header.order));
    if (first_mass != FP_ZERO) return first_mass == FP_SUBNORMAL;
    Index offset = bare_header;
    for (Index i = 0; i < all_species.size(); ++i)
        for (Index n = 0; n < header.counts[i]; ++n, offset += all_species[i].record_size())
            if (load<float>(bytes, offset, header.order) > largest_id ||
                load<float>(bytes, offset + word_size, header.order) <= 0)
                return false;
    return true;
}

bool fits_a_float(double value) {
    return std::abs(value) <= std::numeric_limits<float>::max();
}

} // namespace

bool is_tipsy(std::string_view start) {
    return byte_order(start).has_value();
}

void check_tipsy_header(const Source& source, std::string_view start, Index file_size) {
    read_header(source, start, file_size);
}

Bodies read_tipsy(const Source& source, std::string_view bytes) {
    const TipsyHeader header = read_header(source, bytes, bytes.size());
    if (is_shifted_by_padding(bytes, header))
        throw source.error(fmt::format("it is truncated at offset {0}: its Tipsy header is padded, "
                                       "so it takes {1} bytes, and the file has {0}",
                                       bytes.size(), bytes.size() + word_size));
    Bodies bodies{.time = header.time};
    bodies.all.reserve(header.total);
    bodies.tipsy_fields.reserve(header.total);
    Index offset = header.size;
    for (Index i = 0; i < all_species.size(); ++i) {
        for (Index n = 0; n < header.counts[i]; ++n) {
            Quantities values{};
            for (Index q = 0; q < values.size(); ++q, offset += word_size) {
                values[q] = load<float>(bytes, offset, header.order);
                if (const auto problem = why_invalid(q, values[q]))
                    throw source.error(fmt::format("offset {} (body {}): {}", offset,
                                                   bodies.all.size() + 1, *problem));
            }
            bodies.all.push_back(body_from(values, all_species[i].kind));
            OtherFields& others = bodies.tipsy_fields.emplace_back();
            for (Index f = 0; f < all_species[i].other_fields; ++f, offset += word_size)
                others[f] = load<Uint32>(bytes, offset, header.order);
        }
    }
    return bodies;
}

std::vector<baton::Uint64> tipsy_ids(const Bodies& bodies) {
    if (bodies.tipsy_fields.size() != bodies.all.size() || bodies.all.size() < 2) return {};
    std::vector<baton::Uint64> ids(bodies.all.size());
    for (Index n = 0; n < ids.size(); ++n) {
        ids[n] = bodies.tipsy_fields[n][all_species[Index(bodies.all[n].kind)].other_fields - 1];
        if (ids[n] > std::bit_cast<Uint32>(largest_id)) return {};
    }
    std::vector<baton::Uint64> sorted = ids;
    std::ranges::sort(sorted);
    if (std::ranges::adjacent_find(sorted) != sorted.end()) return {};
    return ids;
}

void write_tipsy(const baton::Path& path, const Bodies& bodies, double softening) {
    const auto too_much = [&](std::string_view what) {
        return Error{Errc::unsupported, "write", path.string(),
                     fmt::format("{} does not fit Tipsy's 32 bits; write .csv instead", what)};
    };
    const bool from_tipsy = !bodies.tipsy_fields.empty();
    if (from_tipsy && bodies.tipsy_fields.size() != bodies.all.size())
        throw Error{Errc::size_mismatch, "write", path.string(),
                    "the bodies and their Tipsy fields differ in number"};
    if (bodies.all.size() > Index(std::numeric_limits<std::int32_t>::max()))
        throw too_much("the count of bodies");
    if (!from_tipsy && !fits_a_float(softening)) throw too_much("the softening");

    std::string bytes;
    append_big_endian(bytes, bodies.time);
    append_big_endian(bytes, Uint32(bodies.all.size()));
    append_big_endian(bytes, Uint32{3});
    for (const Species& species : all_species)
        append_big_endian(bytes, Uint32(std::ranges::count(bodies.all, species.kind, &Body::kind)));
    bytes.resize(padded_header);

    baton::OutputFile file{path};
    file.write(bytes);
    for (const Species& species : all_species) {
        OtherFields defaults{};
        if (!from_tipsy) defaults[species.softening] = std::bit_cast<Uint32>(float(softening));
        for (Index n = 0; n < bodies.all.size(); ++n) {
            if (bodies.all[n].kind != species.kind) continue;
            bytes.clear();
            const Quantities values = quantities_of(bodies.all[n]);
            for (Index q = 0; q < values.size(); ++q) {
                // A tiny coordinate may round to zero, but a body must not lose its mass.
                if (!fits_a_float(values[q]) || (q == 0 && values[q] > 0 && float(values[q]) == 0))
                    throw too_much(
                        fmt::format("{} of body {} ({})", quantity_names[q], n + 1, values[q]));
                append_big_endian(bytes, float(values[q]));
            }
            const OtherFields& others = from_tipsy ? bodies.tipsy_fields[n] : defaults;
            for (Index f = 0; f < species.other_fields; ++f) append_big_endian(bytes, others[f]);
            file.write(bytes);
        }
    }
    file.commit();
}

} // namespace nbody
