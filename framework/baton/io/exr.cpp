#include <baton/io/exr.hpp>

#include <baton/core/error.hpp>
#include <baton/core/system.hpp>
#include <baton/io/file_kind.hpp>

#include <IexBaseExc.h>
#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputFile.h>
#include <ImfOutputFile.h>
#include <ImfStdIO.h>
#include <ImfTileDescription.h>
#include <ImfVersion.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <climits>
#include <cstring>
#include <fstream>

namespace baton {
namespace {

using ChannelNames = std::array<std::string, 4>;
const ChannelNames rgba_names{"R", "G", "B", "A"};

Error bad_exr(const Path& path, std::string_view cause) {
    return {Errc::bad_input, "read", path.string(), cause};
}

IVec2 checked_size(const Imf::Header& header, const Path& path) {
    const auto check = [&](std::string_view what, double width, double height) {
        if (std::min(width, height) < 1 || std::max(width, height) > detail::longest_side ||
            width * height > detail::most_pixels)
            throw bad_exr(path, fmt::format("{} of {}x{} is empty, or past the limit of {} "
                                            "megapixels and {} pixels a side",
                                            what, width, height, detail::most_pixels / 1'000'000,
                                            detail::longest_side));
        return IVec2{int(width), int(height)};
    };
    if (header.hasTileDescription())
        check("a tile", header.tileDescription().xSize, header.tileDescription().ySize);
    const auto [low, high] = header.dataWindow();
    return check("a picture", 1.0 + high.x - low.x, 1.0 + high.y - low.y);
}

/// OpenEXR allocates for the sizes in a header before it finds that the file is too short for them.
void check_headers(const Path& path) {
    std::array<int, 2> start{}; // The signature, and the version with its flags.
    const std::string bytes = read_start(path, sizeof start);
    std::memcpy(start.data(), bytes.data(), bytes.size());
    auto [magic, version] = start;
    if (magic != Imf::MAGIC) throw bad_exr(path, "it is not an EXR file");
    if (Imf::isNonImage(version)) throw bad_exr(path, "it has deep pixels; flatten it first");

    std::ifstream file{path, std::ios::binary};
    file.seekg(sizeof start);
    do {
        const auto first_attribute = file.tellg();
        for (std::string name, type; std::getline(file, name, '\0') && !name.empty();) {
            Uint32 size = 0;
            std::getline(file, type, '\0').read(reinterpret_cast<char*>(&size), sizeof size);
            file.ignore(size);
        }
        if (!file) throw bad_exr(path, "it is cut short or damaged, within its header");
        file.seekg(first_attribute);
        Imf::StdIFStream stream{file, path.c_str()};
        Imf::Header header;
        header.readFrom(stream, version);
        checked_size(header, path);
    } while (Imf::isMultiPart(version) && file.peek() > 0);
}

/// The channels to read into x, y, z and w. A grey picture has no names for y and z.
ChannelNames choose_channels(const Imf::ChannelList& channels, const Path& path) {
    std::vector<std::string> names;
    for (auto channel = channels.begin(); channel != channels.end(); ++channel)
        names.emplace_back(channel.name());
    if (names.size() == 1) return {names[0], "", "", ""};
    const auto has = [&](const char* name) { return channels.findChannel(name) != nullptr; };
    if (has("R") || has("G") || has("B")) return rgba_names;
    if (has("Y") && !has("RY")) return {"Y", "", "", "A"};
    names.resize(std::min<Index>(names.size(), 8));
    throw bad_exr(path, fmt::format("its channels, such as {}, are neither grey nor R, G and B; "
                                    "save it as one RGB layer",
                                    fmt::join(names, ", ")));
}

/// Has OpenEXR pass every row of the window through `row`.
Imf::FrameBuffer row_buffer(const ChannelNames& names, std::vector<Vec4>& row,
                            const Imath::Box2i& window) {
    Imf::FrameBuffer buffer;
    const Imath::Box2i top_row{{window.min.x, 0}, {window.max.x, 0}};
    for (int i = 0; i < 4; ++i) {
        if (names[i].empty()) continue;
        Imf::Slice slice = Imf::Slice::Make(Imf::FLOAT, &row[0][i], top_row, sizeof(Vec4));
        slice.yStride = 0;
        slice.fillValue = i == 3 ? 1 : 0; // For a channel that the file lacks.
        buffer.insert(names[i], slice);
    }
    return buffer;
}

} // namespace

FloatPicture read_exr(const Path& path) try {
    check_headers(path);
    Imf::InputFile file{path.c_str()};
    const IVec2 size = checked_size(file.header(), path);
    const ChannelNames names = choose_channels(file.header().channels(), path);
    const Imath::Box2i window = file.header().dataWindow();
    const Index width = size.x, count = width * size.y;
    if (!detail::fits_in_host_memory(count * sizeof(Vec4)))
        throw Error{Errc::out_of_memory, "read", path.string(), "its pixels do not fit in memory"};

    // Row by row from the bottom, so that memory is filled only with rows that the file has.
    FloatPicture picture{size, {}};
    std::vector<Vec4> row(width);
    file.setFrameBuffer(row_buffer(names, row, window));
    for (int y = window.max.y; y >= window.min.y; --y) {
        file.readPixels(y);
        if (names[1].empty())
            for (Vec4& pixel : row) pixel = {Vec3{pixel.x}, names[3].empty() ? 1 : pixel.w};
        picture.pixels.reserve(count);
        picture.pixels.insert(picture.pixels.end(), row.begin(), row.end());
    }
    return picture;
} catch (const Iex::BaseExc& failure) {
    throw bad_exr(path, fmt::format("it is cut short or damaged (OpenEXR: {})", failure.what()));
}

void write_exr(const Path& path, const FloatPicture& picture) {
    const auto [width, height, depth] = picture.extent;
    if (picture.extent.empty() || depth != 1 || std::max(width, height) > INT_MAX ||
        picture.pixels.size() != width * height)
        throw Error{Errc::size_mismatch, "write", path.string(), "its pixels and extent differ"};

    // Encoded in memory, as OpenEXR seeks back, and hides a failure of its last write.
    Imf::StdOSStream encoded;
    try {
        Imf::Header header{int(width), int(height)};
        for (const std::string& name : rgba_names)
            header.channels().insert(name, Imf::Channel{Imf::FLOAT});
        Imf::OutputFile file{encoded, header};
        std::vector<Vec4> row(width);
        file.setFrameBuffer(row_buffer(rgba_names, row, header.dataWindow()));
        for (Index y = height; y-- > 0;) {
            std::copy_n(&picture.pixels[y * width], width, row.begin());
            file.writePixels();
        }
    } catch (const Iex::BaseExc& failure) {
        throw Error{Errc::io_failed, "write", path.string(), failure.what()};
    }
    write_file(path, encoded.str());
}

} // namespace baton
