#include <nbody/files/gadget/binary.hpp>

#include <nbody/files/byte_order.hpp>
#include <nbody/files/fields.hpp>

#include <fmt/core.h>

#include <cerrno>
#include <cstdint>
#include <fstream>

namespace nbody {
namespace {

using baton::Uint32;
using baton::Uint64;

constexpr Index marker_size = 4, label_record_size = 8, gadget2_header_size = 256;

/// Gadget-4's header has 24 bytes for each type, and 48 more. Gives 0 for any other size.
Index gadget4_types(Index size) {
    return size > 48 && size <= 48 + 16 * 24 && size % 24 == 0 ? (size - 48) / 24 : 0;
}

/// The byte order in which the first record has the size of a header or of its label.
std::optional<std::endian> order_of_records(std::string_view start) {
    if (start.size() < marker_size) return std::nullopt;
    for (const std::endian order : {std::endian::little, std::endian::big}) {
        const Index size = load<Uint32>(start, 0, order);
        if (size == gadget2_header_size || gadget4_types(size) > 0 ||
            (size == label_record_size && start.substr(marker_size).starts_with("HEAD")))
            return order;
    }
    return std::nullopt;
}

GadgetHeader parse_gadget_header(const Source& source, std::string_view bytes, std::endian order) {
    const auto real = [&](Index at) { return load<double>(bytes, at, order); };
    const auto word = [&](Index at) { return load<std::int32_t>(bytes, at, order); };
    const auto wide = [&](Index at) { return double(load<std::int64_t>(bytes, at, order)); };
    GadgetHeader header;
    if (const Index types = gadget4_types(bytes.size())) {
        for (Index t = 0; t < types; ++t) {
            header.counts.push_back(header_count(source, "npart", wide(8 * t)));
            header.totals.push_back(header_count(source, "npartTotal", wide(8 * (types + t))));
            header.masses.push_back(real(8 * (2 * types + t)));
        }
        const Index rest = 24 * types;
        header.time = real(rest);
        header.attributes = {{"Redshift", real(rest + 8)}, {"BoxSize", real(rest + 16)}};
        header.files = header_count(source, "num_files", word(rest + 24));
        return header;
    }
    header.files = header_count(source, "num_files", word(124));
    for (Index t = 0; t < 6; ++t) {
        header.counts.push_back(header_count(source, "npart", word(4 * t)));
        header.masses.push_back(real(24 + 8 * t));
        // One file needs no high word, and older writers leave anything in its place.
        const Index high = header.files > 1 ? Uint32(word(168 + 4 * t)) : 0;
        header.totals.push_back(high << 32 | Uint32(word(96 + 4 * t)));
    }
    header.time = real(72);
    header.attributes = {{"Redshift", real(80)},
                         {"BoxSize", real(128)},
                         {"Omega0", real(136)},
                         {"OmegaLambda", real(144)},
                         {"HubbleParam", real(152)}};
    return header;
}

class BinaryPart final : public GadgetPart {
public:
    BinaryPart(Source source, std::unique_ptr<std::istream> stream)
        : source_(std::move(source)), stream_(std::move(stream)),
          file_size_(Index(stream_->seekg(0, std::ios::end).tellg())) {
        const std::string start = bytes_at(0, std::min(file_size_, 2 * marker_size));
        const std::optional<std::endian> order = order_of_records(start);
        if (!order) throw source_.error("offset 0: it has no Gadget header");
        order_ = *order;
        labelled_ = load<Uint32>(start, 0, order_) == label_record_size;
        if (labelled_) next_label();
        const Record record = next_record("the header");
        if (record.size != gadget2_header_size && gadget4_types(record.size) == 0)
            throw source_.error(fmt::format("offset {}: a Gadget header cannot have {} bytes",
                                            record.offset, record.size));
        header = parse_gadget_header(source_, bytes_at(record.offset, record.size), order_);
        find_blocks();
    }

    void read(Index type, GadgetField field, const GadgetSink& sink) override {
        read_block<float, double>(blocks_[Index(field)], type, sink);
    }

    void read_ids(Index type, std::span<Uint64> ids) override {
        auto next = ids.begin();
        read_block<Uint32, Uint64>(blocks_.back(), type, [&](std::span<const Uint64> some) {
            next = std::ranges::copy(some, next).out;
        });
    }

private:
    struct Record {
        Index offset, size;
    };

    struct Block {
        std::string_view label, contents;
        Index columns = 1;
        Index offset = 0, width = 0; ///< The bytes of one number; 0 until the block is found.
    };

    std::string bytes_at(Index offset, Index size) {
        std::string bytes(size, '\0');
        if (!stream_->seekg(std::streamoff(offset)).read(bytes.data(), std::streamsize(size)))
            throw source_.error(fmt::format("offset {}: the read failed", offset));
        return bytes;
    }

    Index marker_at(Index offset) { return load<Uint32>(bytes_at(offset, marker_size), 0, order_); }

    Record next_record(std::string_view contents) {
        const Index start = position_;
        const Index marker = start + marker_size <= file_size_ ? marker_at(start) : 0;
        const auto end = [&](Index size) { return start + size + 2 * marker_size; };
        if (end(marker) > file_size_)
            throw source_.error(
                fmt::format("it is truncated at offset {}: the record of {} runs from {} to {}",
                            file_size_, contents, start, end(marker)));
        // Gadget lets the size of a large record wrap around.
        for (Index size = marker; end(size) <= file_size_; size += Index{1} << 32) {
            if (marker_at(end(size) - marker_size) != marker) continue;
            position_ = end(size);
            return {start + marker_size, size};
        }
        throw source_.error(
            fmt::format("offset {}: the record of {} opens with a size of {}, and closes with {}",
                        start, contents, marker, marker_at(end(marker) - marker_size)));
    }

    std::string next_label() {
        const Record record = next_record("a label");
        if (record.size != label_record_size)
            throw source_.error(fmt::format("offset {}: a label takes {} bytes, not {}",
                                            record.offset, label_record_size, record.size));
        std::string label = bytes_at(record.offset, 4);
        std::erase_if(label, [](char c) { return c == ' ' || c == '\0'; });
        return label;
    }

    /// How many bodies of the types before `end` are in a block.
    Index bodies_in(const Block& block, Index end) const {
        Index count = 0;
        for (Index type = 0; type < end; ++type)
            if (block.label != "MASS" || header.masses[type] == 0) count += header.counts[type];
        return count;
    }

    /// Walks every record, so that a file cut short anywhere is refused.
    void find_blocks() {
        std::vector<Block*> wanted; // In format 1's order.
        for (const Index i : {0, 1, 3, 2})
            if (bodies_in(blocks_[i], header.counts.size()) > 0) wanted.push_back(&blocks_[i]);
        Index unnamed = 0;
        // Too few bytes to open a record are no loss: Gadget's own example ends in one.
        while (position_ + marker_size <= file_size_) {
            const std::string label = labelled_ ? next_label() : "";
            const auto found =
                labelled_ ? std::ranges::find(wanted, label, &Block::label) : wanted.begin();
            if (found != wanted.end()) {
                place(**found, next_record((*found)->contents));
                wanted.erase(found);
            } else if (labelled_) {
                if (next_record(excerpt(label)).size > 0) unread.insert(excerpt(label));
            } else if (next_record("a further block").size > 0) {
                ++unnamed;
            }
        }
        if (!wanted.empty())
            throw source_.error(fmt::format("it is truncated at offset {}, or lacks a block: it "
                                            "has no {}",
                                            file_size_, wanted.front()->contents));
        if (unnamed > 0)
            unread.insert(header.counts[0] > 0 ? "the further blocks, such as the gas's energies"
                                               : "the further blocks");
    }

    void place(Block& block, const Record& record) const {
        const Index bodies = bodies_in(block, header.counts.size());
        const Index numbers = bodies * block.columns;
        if (record.size != 4 * numbers && record.size != 8 * numbers)
            throw source_.error(fmt::format(
                "offset {}: the {} of the header's {} bodies take {} or {} bytes, not {}",
                record.offset, block.contents, bodies, 4 * numbers, 8 * numbers, record.size));
        block.offset = record.offset;
        block.width = record.size == 4 * numbers ? 4 : 8;
    }

    template <class Narrow, class Wide, class Receive>
    void read_block(const Block& block, Index type, const Receive& receive) {
        constexpr Index batch = 3 << 14;
        const Index end = bodies_in(block, type + 1) * block.columns;
        std::vector<Wide> values;
        for (Index at = bodies_in(block, type) * block.columns; at < end; at += batch) {
            values.resize(std::min(batch, end - at));
            const std::string bytes =
                bytes_at(block.offset + at * block.width, values.size() * block.width);
            for (Index i = 0; i < values.size(); ++i)
                values[i] = block.width == sizeof(Wide)
                                ? load<Wide>(bytes, i * sizeof(Wide), order_)
                                : load<Narrow>(bytes, i * sizeof(Narrow), order_);
            receive(values);
        }
    }

    Source source_;
    std::unique_ptr<std::istream> stream_;
    Index file_size_, position_ = 0;
    std::endian order_{};
    bool labelled_ = false;
    /// One for each `GadgetField`, then the IDs.
    std::array<Block, 4> blocks_{
        {{"POS", "positions", 3}, {"VEL", "velocities", 3}, {"MASS", "masses"}, {"ID", "IDs"}}};
};

} // namespace

bool is_gadget(std::string_view start) {
    return order_of_records(start).has_value();
}

bool has_whole_gadget_header(std::string_view start) {
    const auto order = order_of_records(start);
    if (!order) return false;
    const Index end = marker_size + load<Uint32>(start, 0, *order);
    return end < start.size() && start.substr(end, marker_size) == start.substr(0, marker_size);
}

std::unique_ptr<GadgetPart> binary_part(const Source& source,
                                        std::unique_ptr<std::istream> stream) {
    return std::make_unique<BinaryPart>(source, std::move(stream));
}

std::unique_ptr<GadgetPart> open_binary_part(const Source& source) {
    auto file = std::make_unique<std::ifstream>(source.name, std::ios::binary);
    if (!*file) throw source.error(std::strerror(errno));
    return binary_part(source, std::move(file));
}

} // namespace nbody
