#include <baton/io/detail/video/ffmpeg.hpp>

#include <baton/core/text.hpp>
#include <baton/io/detail/video/video_check.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <fstream>
#include <future>
#include <map>
#include <sstream>

namespace baton::detail {
namespace {

/// With "file:" in front, no name can be taken for an option or a URL.
std::string file_url(const Path& path) {
    return fmt::format("file:{}", std::filesystem::absolute(path).string());
}

/// A line of ffprobe's compact form: "stream|index=0|codec_name=h264".
class ProbeSection {
public:
    explicit ProbeSection(const std::string& line) {
        std::istringstream parts{line};
        for (std::string part; std::getline(parts, part, '|');)
            if (const Index equals = part.find('='); equals != std::string::npos)
                values_[part.substr(0, equals)] = part.substr(equals + 1);
    }

    /// Empty where ffprobe does not know.
    std::string text(const std::string& key) const {
        const auto found = values_.find(key);
        if (found == values_.end()) return {};
        const std::string& value = found->second;
        return value == "unknown" || value == "reserved" || value == "N/A" ? "" : value;
    }
    template <class T> T number(const std::string& key) const {
        return parse_number<T>(text(key)).value_or(T{});
    }
    Ratio ratio(const std::string& key) const {
        Ratio ratio;
        char slash = 0;
        std::istringstream{text(key)} >> ratio.over >> slash >> ratio.under;
        return ratio.over > 0 && ratio.under > 0 ? ratio : Ratio{};
    }

private:
    std::map<std::string, std::string> values_;
};

/// ffprobe's `r_frame_rate` is the lowest rate that can represent every timestamp, which is far too
/// high if the frames are unevenly spaced.
Ratio usual_rate(const ProbeSection& stream) {
    const Ratio stated = stream.ratio("r_frame_rate"), mean = stream.ratio("avg_frame_rate");
    if (mean.over > 0 && (stated.over == 0 || stated.value() > 1.5 * mean.value())) return mean;
    // With too few frames to tell, ffprobe states the file's time base.
    return stated.over > 0 && stated.value() < 1000 ? stated : Ratio{25, 1};
}

VideoFormat format_of_stream(const ProbeSection& stream, Index file_bytes) {
    const std::string pixel_format = stream.text("pix_fmt");
    const auto has = [&](std::initializer_list<const char*> parts) {
        return std::ranges::any_of(
            parts, [&](const char* part) { return pixel_format.find(part) != std::string::npos; });
    };
    VideoFormat format{.extent = {stream.number<Index>("width"), stream.number<Index>("height")},
                       .rate = usual_rate(stream),
                       .bits = has({"16le", "16be", "48", "64", "f32"}) ? 16
                               : has({"12le", "12be", "14le", "14be"})  ? 12
                               : has({"10le", "10be", "9le", "9be"})    ? 10
                                                                        : 8,
                       .chroma = has({"444"})   ? "444"
                                 : has({"422"}) ? "422"
                                                : "420",
                       .alpha = has({"yuva", "rgba", "argb", "bgra", "abgr", "gbrap"}),
                       .frames = stream.number<Index>("nb_read_packets")};
    // Trust the duration only if the file states a plausible number of frames. A broadcast's
    // duration includes any jump in its clock, and an AVI that was written to a pipe claims a
    // billion frames.
    if (const auto listed = stream.number<Index>("nb_frames"); listed > 0 && listed < file_bytes)
        format.seconds = stream.number<double>("duration");
    if (has({"yuv", "nv1", "nv2"}))
        format.colours = {stream.text("color_space"), stream.text("color_primaries"),
                          stream.text("color_transfer"), stream.text("color_range")};
    if (format.colours.matrix == "gbr") format.colours.matrix.clear(); // It cannot be true of YUV.
    return format;
}

/// Empty for sound that cannot be copied: a track that starts too late for ffmpeg to describe it,
/// or MP3 at a rate that is outside the standard.
std::string codec_to_copy(const ProbeSection& stream, std::string_view errors) {
    const std::string codec = stream.text("codec_name");
    const std::string phrase = fmt::format("codec parameters for stream {} ", stream.text("index"));
    const bool slow = codec == "mp3" && stream.number<int>("sample_rate") < 16000;
    return slow || errors.find(phrase) != std::string_view::npos ? "" : codec;
}

/// ffmpeg does not report a size that it refuses, except in its log: "Picture size 20000x20000 is
/// invalid".
void check_refused_size(std::string_view errors, const Path& path) {
    constexpr std::string_view phrase = "Picture size ";
    for (Index at = 0; (at = errors.find(phrase)) != std::string_view::npos;) {
        errors.remove_prefix(at + phrase.size());
        if (const auto extent = parse_extent(errors.substr(0, errors.find(' '))))
            check_size(extent->width, extent->height, path);
    }
}

} // namespace

FfmpegCommand& FfmpegCommand::add(std::initializer_list<std::string> arguments) {
    arguments_.insert(arguments_.end(), arguments);
    return *this;
}

FfmpegCommand& FfmpegCommand::input(const Path& path) {
    const FileType type = type_of_file(path);
    if (type.kind != FileKind::video)
        throw Error{Errc::bad_input, "read", path.string(), "it is a picture, not a video"};
    // To ffmpeg, /dev/stdin would be another file.
    const Path real = resolved(path);
    std::error_code unnamed;
    const bool is_named = equivalent(real, path, unnamed);
    return add({"-protocol_whitelist", "file", "-max_pixels", std::to_string(most_pixels), "-f",
                std::string{type.demuxer}, "-i", file_url(is_named ? real : path)});
}

FfmpegCommand& FfmpegCommand::output(const Path& path) {
    return add({"-y", file_url(path)});
}

std::unique_ptr<Process> FfmpegCommand::start(std::string_view action, const Path& path,
                                              int pipes) const {
    try {
        return std::make_unique<Process>(arguments_, ProcessOptions{.pipes = pipes});
    } catch (const Error& error) {
        throw Error{error.code(), action, path.string(),
                    fmt::format("video needs the {} program, which did not start ({}); install "
                                "the package ffmpeg",
                                arguments_[0], error.cause())};
    }
}

bool has_old_ffmpeg(std::string_view action, const Path& path) {
    // Builds from git have no version number, so this asks for the feature.
    const auto help = FfmpegCommand{"ffmpeg"}.add({"-h", "bsf=setts"}).start(action, path);
    return help->wait_for(5) == 0 && help->output().find("-duration") == std::string::npos;
}

std::string last_errors(const Process& program) {
    constexpr Index most_lines = 3;
    std::vector<std::string> lines;
    std::istringstream all{program.errors()};
    for (std::string line; std::getline(all, line);) {
        if (line.starts_with('[')) line.erase(0, line.find(']') + 1); // "[h264 @ 0x55d0] "
        if (const std::string_view text = trim(line);
            !text.empty() && text != resize_mark && !text.starts_with("Last message repeated"))
            lines.emplace_back(text);
        if (lines.size() > most_lines) lines.erase(lines.begin());
    }
    std::string message;
    for (const std::string& line : lines) message.append(message.empty() ? "" : "; ").append(line);
    return message;
}

Error failure_of(Process& program, Errc code, std::string_view action, const Path& path) {
    if (!program.wait_for(5)) program.kill();
    const int status = program.wait();
    const std::string message = last_errors(program);
    // Blame the file only if ffmpeg printed an error and no signal ended it. It exits with 255
    // after a signal that it caught.
    const bool died = message.empty() || (status > 128 && status <= 128 + 31) || status == 255;
    return {died ? Errc::io_failed : code, action, path.string(),
            died ? fmt::format("ffmpeg stopped early, with status {}{}{}", status,
                               message.empty() ? "" : ": ", message)
                 : fmt::format("ffmpeg says: {}", message)};
}

ProbeResult probe_video(const Path& path) {
    const auto refuse = [&](std::string_view cause) {
        return Error{Errc::bad_input, "read", path.string(), cause};
    };
    check_seekable_video(path);
    const std::string_view demuxer = type_of_file(path).demuxer;
    std::ifstream file{path, std::ios::binary};
    check_container(file, demuxer, path);

    const char* const entries =
        "format=start_time:format_tags=creation_time:stream_tags=creation_time:"
        "stream_disposition=attached_pic:stream=index,"
        "codec_type,codec_name,width,height,pix_fmt,color_space,"
        "color_primaries,color_transfer,color_range,r_frame_rate,"
        "avg_frame_rate,start_time,duration,nb_frames,nb_read_packets,"
        "sample_rate";
    // Counting reads through the file without decoding it, which finds a missing end at once.
    const auto probe = FfmpegCommand{"ffprobe", "warning"}
                           .add({"-count_packets", "-of", "compact", "-show_entries", entries})
                           .input(path)
                           .start("read", path);
    auto extras = std::async(std::launch::async, find_extras, path);
    const int status = probe->wait();
    const auto says = [errors = probe->errors()](const char* phrase) {
        return errors.find(phrase) != std::string::npos;
    };
    // An occasional corrupt packet is normal in a broadcast. In any other file it means truncation.
    if (says("partial file") || says("ended prematurely") || says("moov atom not found") ||
        (says("Packet corrupt") && !demuxer.starts_with("mpeg")))
        throw refuse("it is cut short");
    if (status != 0) {
        check_refused_size(probe->errors(), path);
        throw failure_of(*probe, Errc::bad_input, "read", path);
    }

    std::optional<ProbeResult> found;
    Sound sound{.file = path};
    std::string created;
    std::istringstream lines{probe->output()};
    for (std::string line; std::getline(lines, line);) {
        const ProbeSection section{line};
        const std::string type = section.text("codec_type"), codec = section.text("codec_name");
        const int index = section.number<int>("index");
        if (line.starts_with("format|") || created.empty())
            if (const std::string date = section.text("tag:creation_time"); !date.empty())
                created = date;
        if (line.starts_with("format|")) sound.lead -= section.number<double>("start_time");
        if (!line.starts_with("stream|")) continue;
        // A transport stream's tracks are listed twice, the first time under their programme.
        if (type == "audio" && !codec.empty() && section.number<Index>("nb_read_packets") > 0 &&
            std::ranges::count(sound.tracks, index, &Sound::Track::index) == 0)
            sound.tracks.push_back({index, codec_to_copy(section, probe->errors())});
        if (type != "video" || found || section.text("disposition:attached_pic") == "1") continue;
        found = {format_of_stream(section, std::filesystem::file_size(path)), index,
                 section.number<double>("start_time") + section.number<double>("duration"),
                 section.text("pix_fmt").starts_with("yuv")};
        sound.lead += section.number<double>("start_time");
    }
    if (!found) throw refuse("it holds no video");
    check_size(found->format.extent.width, found->format.extent.height, path);
    if (found->format.extent.empty()) check_refused_size(probe->errors(), path);
    if (found->format.extent.empty() || found->format.frames == 0)
        throw refuse(fmt::format("it has no frames that ffmpeg can read. {}", last_errors(*probe)));
    found->format.sound = std::move(sound);
    found->format.created = created;
    found->format.extras = extras.get().value_or(std::vector<std::string>{});
    return *found;
}

std::optional<std::vector<std::string>> find_extras(const Path& path) {
    // A part of a line of ffprobe's listing, and what that shows.
    constexpr auto signs = std::to_array<std::pair<std::string_view, const char*>>({
        {"codec_type=\"video", "video or cover track"},
        {"codec_type=\"audio", "sound track"},
        {"codec_type=\"subtitle", "subtitle track"},
        {"codec_type=\"data", "data track"},
        {"codec_type=\"attachment", "attachment"},
        {"alpha_mode=\"1", "the alpha"},
        {"chapters.chapter.0.id=", "the chapters"},
        {"field_order=\"t", "the mark of interlacing"},
        {"field_order=\"b", "the mark of interlacing"},
        {"=\"mastering display", "the HDR levels"},
        {"=\"content light", "the HDR levels"},
        {"=\"hdr dynamic", "the HDR10+ levels"},
        {"=\"dovi", "the Dolby Vision data"},
        {"=\"spherical", "the mark of 360-degree video"},
        {"=\"stereo 3d", "the mark of stereo 3D"},
        {"closed captions\"", "the closed captions"},
    });
    const char* const entries =
        "format_tags:chapter=id:stream=codec_type,field_order:stream_tags=alpha_mode:"
        "frame=media_type:side_data=side_data_type";
    const auto probe = FfmpegCommand{"ffprobe"}
                           .add({"-of", "flat", "-read_intervals", "%+#200", "-skip_frame", "nokey",
                                 "-show_entries", entries})
                           .input(path)
                           .start("read", path);
    probe->wait();
    const std::string listing = lower_case(probe->output());
    if (listing.find("media_type=\"video") == std::string::npos && !last_errors(*probe).empty())
        return std::nullopt;

    std::vector<std::string> extras;
    std::istringstream lines{listing};
    for (std::string line; std::getline(lines, line);) {
        constexpr std::string_view tag = "format.tags.";
        // These tell of the file, and not of what it shows.
        constexpr auto own_tags =
            std::to_array<std::string_view>({"encoder", "software", "major_brand", "minor_version",
                                             "compatible_brands", "duration"});
        if (line.starts_with(tag))
            if (const std::string key = line.substr(tag.size(), line.find('=') - tag.size());
                std::ranges::count(own_tags, key) == 0)
                extras.push_back("the tag " + key);
        for (const auto& [sign, name] : signs)
            if (line.find(sign) != std::string::npos && !line.starts_with("programs.") &&
                (sign.starts_with("codec_type") || std::ranges::count(extras, name) == 0))
                extras.emplace_back(name);
    }
    std::ranges::sort(extras);
    return extras;
}

void check_last_frame(const Path& path, const ProbeResult& probed) {
    if (!type_of_file(path).demuxer.starts_with("mpeg")) return;
    // Each packet is listed, and then the frames that it gives, with the decoder's errors.
    FfmpegCommand command{"ffprobe"};
    command.add({"-select_streams", std::to_string(probed.stream), "-show_log", "16", "-of", "flat",
                 "-show_entries", "packet=size:log=level"});
    constexpr double preroll = 30; // Seconds; almost sure to include a key frame.
    if (double(probed.format.frames) / probed.format.rate.value() > 2 * preroll)
        command.add({"-read_intervals", fmt::format("{:.3f}%", probed.end - preroll)});
    const auto probe = command.input(path).start("read", path);
    probe->wait();
    const std::string listing = probe->output();
    if (listing.find(".level=", listing.rfind(".size=")) != std::string::npos)
        throw Error{Errc::bad_input, "read", path.string(), "it is cut short, in its last frame"};
}

} // namespace baton::detail
