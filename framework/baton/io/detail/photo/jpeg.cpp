#include <baton/io/detail/photo/codecs.hpp>

#include <baton/core/error.hpp>
#include <baton/io/jpeg_codec.hpp>
#include <kernels/io/orientation.hpp>

#include <jpeglib.h>

#include <jerror.h>

#include <algorithm>
#include <array>
#include <memory>

namespace baton::detail {
namespace {

/// libjpeg's state for one file. Its failures become exceptions.
template <class State> struct Jpeg : State {
    explicit Jpeg(const Path& named) : State{}, path(named) {
        this->err = jpeg_std_error(&errors);
        this->client_data = this;
        errors.error_exit = fail;
        errors.emit_message = warn;
    }
    Jpeg(const Jpeg&) = delete;
    Jpeg& operator=(const Jpeg&) = delete;
    ~Jpeg() { jpeg_destroy(reinterpret_cast<j_common_ptr>(static_cast<State*>(this))); }

    static Jpeg& of(j_common_ptr state) { return *static_cast<Jpeg*>(state->client_data); }

    [[noreturn]] void refuse(std::string_view cause) const {
        if (this->is_decompressor) throw Error{Errc::bad_input, "read", path.string(), cause};
        throw Error{Errc::bad_usage, "write", path.string(), cause};
    }

    static std::string message_of(j_common_ptr state) {
        std::array<char, JMSG_LENGTH_MAX> text{};
        state->err->format_message(state, text.data());
        return text.data();
    }

    [[noreturn]] static void fail(j_common_ptr state) {
        if (state->err->msg_code == JERR_OUT_OF_MEMORY) throw std::bad_alloc{};
        of(state).refuse(of(state).has_run_out ? cut_short : message_of(state));
    }

    static void warn(j_common_ptr state, int level) {
        if (level >= 0) return; // Only a trace.
        const int code = state->err->msg_code;
        // After these, libjpeg would go on with made-up pixels.
        if (code == JWRN_HIT_MARKER || code == JWRN_HUFF_BAD_CODE || code == JWRN_MUST_RESYNC)
            fail(state);
        of(state).has_run_out |= code == JWRN_JPEG_EOF;
        if (of(state).warning.empty()) of(state).warning = message_of(state);
    }

    const Path& path;
    std::string warning;
    bool has_run_out = false;
    jpeg_error_mgr errors{};
};

using Decoder = Jpeg<jpeg_decompress_struct>;
using Encoder = Jpeg<jpeg_compress_struct>;
using MallocBytes = std::unique_ptr<Uint8, decltype([](Uint8* bytes) { std::free(bytes); })>;

/// Each scan visits the whole picture, however few bytes it has. Real files have a dozen.
void limit_scans(j_common_ptr state) {
    const Decoder& file = Decoder::of(state);
    if (file.input_scan_number > 256) file.refuse("it has more than the limit of 256 scans");
}

/// For a file with no end marker: whether it may have ended between two scans. Arithmetic coding
/// does not notice an end within one either.
bool may_lack_scans(const Decoder& file) {
    for (int i = 0; i < file.num_components; ++i)
        if (!file.comp_info[i].quant_table ||
            (file.coef_bits && std::ranges::count(file.coef_bits[i], 0) < DCTSIZE2))
            return true;
    return file.arith_code;
}

std::string exif_of(const Decoder& file) {
    for (const jpeg_marker_struct* marker = file.marker_list; marker; marker = marker->next) {
        const std::string_view data{reinterpret_cast<char*>(marker->data), marker->data_length};
        if (data.starts_with(exif_signature)) return std::string{data};
    }
    return {};
}

std::string profile_of(Decoder& file) {
    JOCTET* bytes = nullptr;
    unsigned size = 0;
    if (!jpeg_read_icc_profile(&file, &bytes, &size)) return {};
    const MallocBytes owner{bytes};
    // A profile starts with its own length. A PNG takes no padding after that.
    unsigned stated = 0;
    for (const JOCTET byte : std::span{bytes, std::min(size, 4U)}) stated = stated << 8 | byte;
    return {reinterpret_cast<char*>(bytes), std::min(size, stated)};
}

/// Adobe's programs store CMYK inverted, as the share of light that each ink leaves. Others store
/// the amount of ink.
Rgba8 from_cmyk(Rgba8 stored, bool adobe) {
    const Vec4 light = adobe ? Vec4(stored) : 1 - Vec4(stored);
    return Rgba8(Vec4{light.xyz() * light.w, 1});
}

template <class Pixel> Rgba8 over_white(Pixel pixel) {
    const Vec4 value(pixel);
    return Rgba8(Vec4{mix(Vec3(1), value.xyz(), value.w), 1});
}

Extent read_header(Decoder& file, std::string_view bytes) {
    jpeg_create_decompress(&file);
    jpeg_mem_src(&file, reinterpret_cast<const Uint8*>(bytes.data()), bytes.size());
    for (const int marker : {JPEG_APP0 + 1, JPEG_APP0 + 2})
        jpeg_save_markers(&file, marker, 0xffff);
    jpeg_read_header(&file, TRUE);
    return {file.image_width, file.image_height};
}

/// One Huffman-coded scan of YCbCr, whose colour has all or half of the resolution.
bool is_plain(Decoder& file) {
    if (file.jpeg_color_space != JCS_YCbCr || file.arith_code || jpeg_has_multiple_scans(&file))
        return false;
    const auto most_samples = [&](int i) {
        return std::max(file.comp_info[i].h_samp_factor, file.comp_info[i].v_samp_factor);
    };
    return most_samples(0) <= 2 && most_samples(1) == 1 && most_samples(2) == 1;
}

/// Reads every code of the scan, but makes only a pixel of grey from each block.
bool is_undamaged(Decoder& file) {
    file.scale_denom = DCTSIZE;
    file.out_color_space = JCS_GRAYSCALE;
    jpeg_start_decompress(&file);
    std::vector<JSAMPLE> samples(file.output_width);
    for (JSAMPROW row = samples.data(); file.output_scanline < file.output_height;)
        jpeg_read_scanlines(&file, &row, 1);
    jpeg_finish_decompress(&file);
    return file.warning.empty();
}

} // namespace

DecodedPhoto decode_jpeg(std::string_view bytes, const Path& path, const PixelSupply& supply) {
    Decoder file{path};
    const Extent extent = read_header(file, bytes);
    jpeg_progress_mgr progress{.progress_monitor = limit_scans};
    file.progress = &progress;
    check_size(extent.width, extent.height, path);
    // Huffman coding takes at least one bit for each block.
    const std::string_view scans = bytes.substr(bytes.size() - file.src->bytes_in_buffer);
    if (file.has_run_out || (file.arith_code ? scans.rfind("\xff\xd9") == std::string_view::npos
                                             : extent.count() / DCTSIZE2 > 8 * scans.size()))
        file.refuse(cut_short);

    const bool cmyk = file.out_color_space == JCS_CMYK;
    DecodedPhoto decoded{{.extent = extent,
                          .tags = {cmyk ? "" : profile_of(file)},
                          .grey = file.out_color_space == JCS_GRAYSCALE},
                         exif_of(file)};
    if (!cmyk) file.out_color_space = JCS_EXT_RGBA;
    // Grown row by row, so that memory is touched only as far as the data proves good.
    std::vector<Rgba8>& pixels = std::get<0>(decoded.photo.pixels);
    if (supply) pixels = supply(extent);
    if (pixels.capacity() < extent.count()) pixels.clear();
    pixels.reserve(extent.count());
    jpeg_start_decompress(&file);
    for (Index start = 0; start < extent.count(); start += extent.width) {
        pixels.resize(std::max(pixels.size(), start + extent.width));
        auto* row = reinterpret_cast<JSAMPROW>(&pixels[start]);
        jpeg_read_scanlines(&file, &row, 1);
    }
    pixels.resize(extent.count());
    if (file.has_run_out && may_lack_scans(file)) file.refuse(cut_short);
    // Damage within a scan often shows only as bytes that are left over at its end.
    try {
        jpeg_finish_decompress(&file);
    } catch (const Error& error) {
        file.warning = error.cause();
    }
    decoded.warning = file.warning;
    if (cmyk)
        for (Rgba8& pixel : pixels) pixel = from_cmyk(pixel, file.saw_Adobe_marker);
    return decoded;
}

void encode_jpeg(const Path& path, const Photo& photo, const OutputLayout& layout, int quality,
                 const ByteSink& output) {
    Encoder file{path};
    jpeg_create_compress(&file);

    struct Destination : jpeg_destination_mgr {
        const ByteSink* output;
        std::array<char, 1 << 16> block;

        static boolean drain(j_compress_ptr state, Index unused) {
            auto& self = *static_cast<Destination*>(state->dest);
            (*self.output)({self.block.data(), self.block.size() - unused});
            self.next_output_byte = reinterpret_cast<JOCTET*>(self.block.data());
            self.free_in_buffer = self.block.size();
            return TRUE;
        }
    } destination{{}, &output, {}};
    destination.init_destination = [](j_compress_ptr state) {
        Destination::drain(state, sizeof Destination::block);
    };
    destination.empty_output_buffer = [](j_compress_ptr state) {
        return Destination::drain(state, 0);
    };
    destination.term_destination = [](j_compress_ptr state) {
        Destination::drain(state, state->dest->free_in_buffer);
    };
    file.dest = &destination;

    const Index width = photo.extent.width;
    file.image_width = JDIMENSION(width);
    file.image_height = JDIMENSION(photo.extent.height);
    file.input_components = 4;
    file.in_color_space = JCS_EXT_RGBA;
    jpeg_set_defaults(&file);
    if (!layout.colour) jpeg_set_colorspace(&file, JCS_GRAYSCALE);
    jpeg_set_quality(&file, quality, TRUE);
    if (quality >= 90) file.comp_info->h_samp_factor = file.comp_info->v_samp_factor = 1;
    jpeg_start_compress(&file, TRUE);
    if (!layout.profile.empty())
        jpeg_write_icc_profile(&file, reinterpret_cast<const JOCTET*>(layout.profile.data()),
                               unsigned(layout.profile.size()));

    std::vector<Rgba8> row(width);
    auto* samples = reinterpret_cast<JSAMPROW>(row.data());
    std::visit(
        [&](const auto& pixels) {
            for (Index start = 0; start < pixels.size(); start += width) {
                for (Index x = 0; x < width; ++x)
                    row[x] =
                        layout.alpha ? over_white(pixels[start + x]) : Rgba8(pixels[start + x]);
                jpeg_write_scanlines(&file, &samples, 1);
            }
        },
        photo.pixels);
    jpeg_finish_compress(&file);
}

} // namespace baton::detail

std::optional<baton::PlainJpeg> baton::PlainJpeg::read(const Path& path) try {
    constexpr Index most_bytes = 64 << 20, most_pixels = 64 << 20;
    if (std::error_code unknown; !is_regular_file(path, unknown)) return std::nullopt;
    if (kind_of_file(path) != FileKind::jpeg) return std::nullopt;
    PlainJpeg jpeg;
    jpeg.bytes_ = read_file(path, most_bytes);
    detail::Decoder file{path};
    const Index pixels = detail::read_header(file, jpeg.bytes_).count();
    if (pixels < JpegCodec::least_pixels || pixels > most_pixels || !detail::is_plain(file))
        return std::nullopt;
    jpeg.size_ = {int(file.image_width), int(file.image_height)};
    jpeg.chroma_step_ = {file.max_h_samp_factor, file.max_v_samp_factor};
    jpeg.orientation_ = detail::orientation_in(detail::exif_of(file));
    jpeg.extent_ = detail::Orientation{jpeg.orientation_}.transposes()
                       ? IVec2{jpeg.size_.y, jpeg.size_.x}
                       : jpeg.size_;
    jpeg.tags_ = {detail::profile_of(file)};
    return detail::is_undamaged(file) ? std::optional{std::move(jpeg)} : std::nullopt;
} catch (const Error&) {
    return std::nullopt; // `read_photo` says what is wrong.
}
