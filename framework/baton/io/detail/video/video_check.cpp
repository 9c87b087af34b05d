#include <baton/io/detail/video/video_check.hpp>

#include <baton/core/error.hpp>
#include <baton/core/text.hpp>
#include <baton/io/file_kind.hpp>

#include <algorithm>
#include <bit>
#include <map>
#include <set>
#include <sstream>

namespace baton::detail {
namespace {

using namespace std::string_view_literals;

/// A file of any length, read a little at a time.
class FileBytes {
public:
    explicit FileBytes(std::istream& file)
        : file_(file), size_(std::max<std::streamoff>(file.seekg(0, std::ios::end).tellg(), 0)) {}

    Index size() const { return size_; }
    /// Reads `count` bytes, or fewer where the file ends.
    std::string at(Index offset, Index count) const {
        if (offset >= size_) return {};
        std::string bytes(std::min(count, size_ - offset), '\0');
        file_.seekg(std::streamoff(offset)).read(bytes.data(), std::ssize(bytes));
        return bytes;
    }
    /// The end of the file: enough for several of any stream's packets.
    std::string tail() const {
        constexpr Index most = 1 << 20;
        return at(size_ - std::min(size_, most), most);
    }
    bool lacks(Index offset, Index count) const { return offset > size_ || count > size_ - offset; }

private:
    std::istream& file_;
    Index size_;
};

/// Here and in the next two, bytes past the end count as 0.
Index byte_at(std::string_view bytes, Index offset) {
    return offset < bytes.size() ? Uint8(bytes[offset]) : 0;
}

Index big_endian(std::string_view bytes, Index offset, Index count) {
    Index number = 0;
    for (Index i = 0; i < count; ++i) number = number << 8 | byte_at(bytes, offset + i);
    return number;
}

Index little_endian(std::string_view bytes, Index offset, Index count) {
    Index number = 0;
    for (Index i = count; i-- > 0;) number = number << 8 | byte_at(bytes, offset + i);
    return number;
}

/// Whether `bytes` starts with `magic`, or stops partway through it.
bool opens_with(std::string_view bytes, std::string_view magic) {
    return !bytes.empty() && magic.starts_with(bytes.substr(0, magic.size()));
}

constexpr Index transport_packet = 188;

/// Audio, and sometimes video, comes in PES packets that state their length and span several
/// transport packets. True if any track's last one is incomplete.
bool has_incomplete_pes(std::string_view packets, Index stride) {
    std::map<Index, Index> bytes_left; // By track.
    for (Index at = (packets.size() - transport_packet) % stride; at < packets.size();
         at += stride) {
        const std::string_view packet = packets.substr(at, transport_packet);
        if (packet[0] != 'G') bytes_left.clear();
        const Index adaptation_field =
            (byte_at(packet, 3) & 0x20) != 0 ? 1 + byte_at(packet, 4) : 0;
        const std::string_view payload =
            packet.substr(std::min(4 + adaptation_field, packet.size()));
        Index& left = bytes_left[big_endian(packet, 1, 2) & 0x1fff];
        if ((byte_at(packet, 1) & 0x40) != 0)
            left = payload.starts_with("\0\0\1"sv) ? 6 + big_endian(payload, 4, 2) : 0;
        left -= std::min(left, payload.size());
    }
    return std::ranges::any_of(bytes_left, [](const auto& track) { return track.second > 0; });
}

/// Packets are found from the end, since a recording may have lost bytes on the way.
bool transport_stream_is_truncated(const FileBytes& file) {
    const std::string tail = file.tail();
    for (const Index prefix : {0, 4}) {
        const Index stride = prefix + transport_packet;
        for (Index extra = 0; extra < stride; ++extra) {
            if (tail.size() < extra + 2 * stride) break;
            const Index end = tail.size() - extra, count = std::min<Index>(end / stride, 8);
            Index sync_bytes = 0;
            while (sync_bytes < count && tail[end - transport_packet - sync_bytes * stride] == 'G')
                ++sync_bytes;
            if (sync_bytes < count) continue;
            if (extra == 0) return has_incomplete_pes(tail, stride);
            if (extra <= prefix || tail[end + prefix] == 'G') return true;
        }
    }
    return false;
}

/// Follows the packets' lengths, since the end code is optional and most programs leave it out.
bool program_stream_is_truncated(const FileBytes& file) {
    constexpr auto pack = "\0\0\1\xba"sv;
    const std::string tail = file.tail();
    for (Index at = tail.find(pack); at < tail.size();) {
        const std::string_view rest = std::string_view{tail}.substr(at);
        if (rest == "\0\0\1"sv) return true;
        const Index code = rest.starts_with("\0\0\1"sv) ? byte_at(rest, 3) : 0;
        if (code < 0xba) { // The end code, or a Video CD's padding.
            at = tail.find(pack, at + 1);
            continue;
        }
        const Index length = code > 0xba                  ? 6 + big_endian(rest, 4, 2)
                             : byte_at(rest, 4) >> 6 == 1 ? 14 + (byte_at(rest, 13) & 7)
                                                          : 12;
        if (length > rest.size()) return true;
        at += length;
    }
    return false;
}

/// Each track's last page has an end-of-stream flag.
bool ogg_is_truncated(const FileBytes& file) {
    constexpr auto magic = "OggS\0"sv;
    constexpr Index header_bytes = 27;
    const std::string tail = file.tail();
    std::set<Index> open;
    for (Index at = tail.find(magic); at < tail.size();) {
        const std::string_view page = std::string_view{tail}.substr(at);
        if (!opens_with(page, magic)) {
            at = tail.find(magic, at);
            continue;
        }
        const Index segments = byte_at(page, 26), track = little_endian(page, 14, 4);
        Index length = header_bytes + segments;
        for (Index i = 0; i < segments; ++i) length += byte_at(page, header_bytes + i);
        if (length > page.size()) return true;
        if ((byte_at(page, 5) & 4) != 0)
            open.erase(track);
        else if (little_endian(page, 6, 8) != 0) // A track with nothing but headers has no flag.
            open.insert(track);
        at += length;
    }
    return !open.empty();
}

/// ASF is a sequence of objects, each with a 16-byte GUID and a size: the header, the packets, and
/// any indexes.
bool asf_is_truncated(const FileBytes& file) {
    const Index data = little_endian(file.at(16, 8), 0, 8);
    constexpr Index data_header_bytes = 50;
    if (file.lacks(data, data_header_bytes)) return true;
    const std::string header = file.at(0, std::min<Index>(data, 1 << 20));
    const Index properties = header.find("\xa1\xdc\xab\x8c\x47\xa9\xcf\x11");
    if (properties == std::string::npos) return false;

    if ((byte_at(header, properties + 88) & 1) != 0) { // Streamed, so only packets have a size.
        const Index packet = little_endian(header, properties + 92, 4);
        if (packet == 0) return false;
        const Index extra = (file.size() - data - data_header_bytes) % packet;
        return opens_with(file.at(file.size() - extra, 3), "\x82\0\0"sv);
    }
    for (Index at = data;;) {
        const std::string object = file.at(at, 24);
        if (at != data && !opens_with(object, "\x90\x08\x00\x33"sv) &&
            !opens_with(object, "\xd3\x29\xe2\xd6"))
            return false;
        const Index length = std::max<Index>(little_endian(object, 16, 8), 24);
        if (file.lacks(at, length)) return true;
        at += length;
    }
}

/// A long AVI has several RIFF chunks. One written to a pipe states no size.
bool avi_is_truncated(const FileBytes& file) {
    for (Index at = 0; opens_with(file.at(at, 4), "RIFF");) {
        const Index length = little_endian(file.at(at, 8), 4, 4);
        if (length == 0xffffffff) break;
        // Not 8 + length: some writers count the header too. ffmpeg itself finds a truncated frame.
        if (file.lacks(at, length)) return true;
        at += 8 + length + length % 2;
    }
    return false;
}

/// MOV and MP4 are a sequence of boxes. ffmpeg finds frames that are indexed but missing, but not a
/// truncated index, which may have held a whole track. Phones add data of their own after the last
/// box.
bool mov_is_truncated(const FileBytes& file) {
    for (Index at = 0;;) {
        const std::string box = file.at(at, 16);
        const Index stated = big_endian(box, 0, 4);
        const Index length = stated == 1 ? big_endian(box, 8, 8) : stated;
        if (box.size() < 8 || length < 8) return false;
        if (file.lacks(at, length)) return box.substr(4, 4) == "moov" || box.substr(4, 4) == "moof";
        at += length;
    }
}

/// A header, then one segment. The first bit that is set in a size says how many bytes it has.
bool matroska_is_truncated(const FileBytes& file) {
    Index at = 0;
    for (const auto name : {"\x1a\x45\xdf\xa3"sv, "\x18\x53\x80\x67"sv}) {
        const std::string element = file.at(at, 12);
        const Index digits = 1 + std::countl_zero(Uint8(byte_at(element, 4)));
        if (!element.starts_with(name) || digits > 8) return false;
        const Index unknown = (Index{1} << 7 * digits) - 1;
        const Index length = big_endian(element, 4, digits) & unknown;
        if (length == unknown) return false;
        if (file.lacks(at, 4 + digits + length)) return true;
        at += 4 + digits + length;
    }
    return false;
}

bool flv_is_truncated(const FileBytes& file) {
    for (Index at = big_endian(file.at(5, 4), 0, 4) + 4;;) {
        const std::string tag = file.at(at, 4);
        if (const Index kind = byte_at(tag, 0); kind != 8 && kind != 9 && kind != 18) return false;
        const Index length = 11 + big_endian(tag, 1, 3);
        if (file.lacks(at, length)) return true;
        at += length + 4;
    }
}

/// A GIF is a sequence of frames and the extensions that precede them. Each ends in sub-blocks that
/// state their length. Some writers leave off the trailer.
bool gif_is_truncated(const FileBytes& file) {
    const auto palette = [&](Index flags_at) {
        const Index flags = byte_at(file.at(flags_at, 1), 0);
        return (flags & 0x80) != 0 ? Index{6} << (flags & 7) : 0;
    };
    bool ends_in_frame = false;
    for (Index at = 13 + palette(10);;) {
        const std::string kind = file.at(at, 1);
        if (kind != "," && kind != "!") return kind.empty() && !ends_in_frame;
        ends_in_frame = kind == ",";
        at += ends_in_frame ? 11 + palette(at + 9) : 2;
        for (Index length = 1; length > 0; at += 1 + length) {
            if (file.lacks(at, 1)) return true;
            length = byte_at(file.at(at, 1), 0);
        }
    }
}

/// MXF is a sequence of key-length-value items. The first holds the footer's offset, or else 0.
bool mxf_is_truncated(const FileBytes& file) {
    for (Index at = 0;;) {
        const std::string item = file.at(at, 64);
        if (!opens_with(item, "\x06\x0e\x2b\x34")) return false;
        const Index first = byte_at(item, 16), digits = first < 128 ? 0 : first - 128;
        const Index length = first < 128 ? first : big_endian(item, 17, digits);
        if (at == 0 && file.lacks(big_endian(item, 17 + digits + 24, 8), 1)) return true;
        at += 17 + digits;
        if (file.lacks(at, length)) return true;
        at += length;
    }
}

/// The size of a frame. `layout` is the Y4M name of its format: "420jpeg", "422p10" or "mono16".
Index y4m_frame_bytes(Index width, Index height, std::string_view layout) {
    const auto colour = [&](Index across, Index down) {
        return 2 * ((width + across - 1) / across) * ((height + down - 1) / down);
    };
    const Index others = layout.starts_with("mono")  ? 0
                         : layout == "444alpha"      ? 3 * width * height
                         : layout.starts_with("444") ? colour(1, 1)
                         : layout.starts_with("422") ? colour(2, 1)
                         : layout.starts_with("411") ? colour(4, 1)
                                                     : colour(2, 2);
    const int bits =
        parse_number<int>(layout.substr(std::min<Index>(4, layout.size()))).value_or(8);
    return (width * height + others) * (bits > 8 ? 2 : 1);
}

bool y4m_is_truncated(const FileBytes& file, const Path& path) {
    constexpr Index longest_line = 256;
    const auto line_at = [&](Index offset) {
        const std::string text = file.at(offset, longest_line);
        return text.substr(0, text.find('\n'));
    };
    const std::string header = line_at(0);
    std::map<char, std::string> fields;
    std::istringstream tokens{header};
    for (std::string word; tokens >> word;) fields[word[0]] = word.substr(1);
    Index width = 0, height = 0; // A number too long to hold becomes the largest.
    std::istringstream{fields['W']} >> width;
    std::istringstream{fields['H']} >> height;
    check_size(width, height, path);

    const Index frame_bytes = y4m_frame_bytes(width, height, fields['C']);
    Index at = header.size() + 1;
    for (std::string line; opens_with(line = line_at(at), "FRAME");)
        at += line.size() + 1 + frame_bytes;
    return at > file.size();
}

} // namespace

void check_container(std::istream& file, std::string_view demuxer, const Path& path) {
    const FileBytes bytes{file};
    if ((demuxer == "mpegts" && transport_stream_is_truncated(bytes)) ||
        (demuxer == "mpeg" && program_stream_is_truncated(bytes)) ||
        (demuxer == "ogg" && ogg_is_truncated(bytes)) ||
        (demuxer == "asf" && asf_is_truncated(bytes)) ||
        (demuxer == "avi" && avi_is_truncated(bytes)) ||
        (demuxer == "flv" && flv_is_truncated(bytes)) ||
        (demuxer == "mxf" && mxf_is_truncated(bytes)) ||
        (demuxer == "mov" && mov_is_truncated(bytes)) ||
        (demuxer == "gif" && gif_is_truncated(bytes)) ||
        (demuxer == "matroska" && matroska_is_truncated(bytes)) ||
        (demuxer == "yuv4mpegpipe" && y4m_is_truncated(bytes, path)))
        throw Error{Errc::bad_input, "read", path.string(), "it is cut short"};
}

} // namespace baton::detail
