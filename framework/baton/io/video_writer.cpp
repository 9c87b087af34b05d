#include <baton/io/video.hpp>

#include <baton/core/text.hpp>
#include <baton/io/detail/video/ffmpeg.hpp>
#include <baton/io/detail/video/nut.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <future>
#include <map>

namespace baton {
namespace {

using detail::FfmpegCommand;

/// Times within this many seconds count as equal. Some containers round them to milliseconds, which
/// would make a steady rate uneven.
constexpr double time_tolerance = 0.0011;

std::string muxer_for(const Path& path) {
    check_video_name(path);
    const std::string ending = lower_case(path.extension().string()).substr(1);
    return ending == "mkv" ? "matroska" : ending == "m4v" ? "mp4" : ending;
}

/// Whether the container can hold this audio codec, so that the sound need not be encoded again.
bool can_copy_audio(std::string_view muxer, std::string_view codec) {
    const auto among = [&](std::initializer_list<std::string_view> codecs) {
        return std::ranges::count(codecs, codec) > 0;
    };
    if (muxer == "webm") return among({"opus", "vorbis"});
    if (muxer != "mp4" && among({"pcm_s16le", "pcm_s24le"})) return true;
    return among({"aac", "mp3", "ac3", "eac3", "alac"}) ||
           (muxer == "matroska" && among({"opus", "vorbis", "flac", "dts"}));
}

/// Chroma subsampling needs even sizes. An odd size gets 4:4:4, rather than gain or lose a row.
std::string pixel_format_for(const VideoFormat& format) {
    const bool odd = format.extent.width % 2 != 0 || format.extent.height % 2 != 0;
    return fmt::format("yuv{}p{}", odd ? "444" : format.chroma, format.bits > 8 ? "10le" : "");
}

void add_colours(FfmpegCommand& command, const VideoFormat& format) {
    const auto& [matrix, primaries, transfer, range] = format.colours;
    // An untagged file was decoded as BT.601, so encoding it the same way restores its values.
    std::string filters =
        fmt::format("scale={}:out_color_matrix={}:out_range={},format={}", detail::exact_scaling,
                    matrix.starts_with("bt2020")                                    ? "bt2020"
                    : matrix == "bt709" || matrix == "smpte240m" || matrix == "fcc" ? matrix
                                                                                    : "bt601",
                    range == "pc" ? "pc" : "tv", pixel_format_for(format));
    if (const auto [over, under] = format.pixel_shape; over > 0)
        filters += fmt::format(",setsar={}/{}:max=65535", over, under);
    const auto tag = [&](const char* name, const std::string& value) {
        if (!value.empty()) filters += fmt::format(",setparams={}={}", name, value);
    };
    tag("colorspace", matrix);
    tag("color_primaries", primaries);
    tag("color_trc", transfer);
    tag("range", range);
    command.add({"-vf", filters});
}

void add_sound(FfmpegCommand& command, const Sound& sound, std::string_view muxer, bool is_old) {
    for (Index i = 0; i < sound.tracks.size(); ++i) {
        command.add(
            {"-map", fmt::format("1:{}", sound.tracks[i].index), fmt::format("-c:a:{}", i)});
        if (can_copy_audio(muxer, sound.tracks[i].codec))
            command.add({"copy"});
        else if (muxer == "webm") // Opus refuses other layouts, such as Dolby Digital's.
            command.add({"libopus", fmt::format("-filter:a:{}", i),
                         "aformat=channel_layouts=mono|stereo|3.0|quad|5.0|5.1|6.1|7.1"});
        else
            command.add({"aac"});
        // ffmpeg may take an Ogg's last packet to last for a day, and the file would say so.
        if (sound.tracks[i].codec == "vorbis" && !is_old)
            command.add(
                {fmt::format("-bsf:a:{}", i), "setts=duration='DURATION*lt(DURATION*TB,1)'"});
    }
}

/// Such as "2 sound tracks, the alpha".
std::string losses(const VideoFormat& format, const std::vector<std::string>& kept) {
    std::map<std::string, int> counts;
    for (const std::string& extra : format.extras) ++counts[extra];
    if (format.alpha) counts["the alpha"] = 1;
    if (format.bits > 10)
        counts[fmt::format("the depth of {} bits, as it has 10", format.bits)] = 1;
    for (const std::string& extra : kept) --counts[extra];
    std::string text;
    for (const auto& [name, count] : counts)
        if (count > 0)
            text.append(text.empty() ? "" : ", ") +=
                name.starts_with("the ")
                    ? name
                    : fmt::format("{} {}{}", count, name, count > 1 ? "s" : "");
    return text;
}

void add_container(FfmpegCommand& command, const std::string& muxer, const VideoFormat& format,
                   const OutputFile& file) {
    if (!format.created.empty()) command.add({"-metadata", "creation_time=" + format.created});
    if (muxer == "mp4" || muxer == "mov") command.add({"-movflags", "+faststart"});
    command.add({"-f", muxer}).output(file.working_path());
}

} // namespace

struct VideoWriter::State {
    State(const Path& target, VideoFormat wanted, Notify on_notice)
        : path(target), muxer(muxer_for(target)), format(std::move(wanted)),
          notify(std::move(on_notice)), file(target) {}
    State(const State&) = delete;
    State& operator=(const State&) = delete;
    ~State() {
        if (ffmpeg) ffmpeg->kill();
    }

    std::string duration_filter() const;
    void start();
    void require_open() const;
    void begin_at(double time);
    std::int64_t ticks_of(std::optional<double> time) const;
    void await_sending();
    void trim_sound();
    void check_and_commit(OutputFile& written) const;

    const Path path;
    const std::string muxer;
    const VideoFormat format;
    const Notify notify;
    const Index frame_bytes = format.extent.count() * (format.bits > 8 ? 8 : 4);
    // The time base of the frames sent to ffmpeg: fine, and with a whole number of ticks in a frame
    // at the usual rate.
    const std::int64_t tick_scale = std::max(90000 / format.rate.over, 1);
    const std::int64_t ticks_per_second = tick_scale * format.rate.over;
    const std::int64_t ticks_per_frame = tick_scale * format.rate.under;
    // Ticks per second in the output file. Matroska always counts milliseconds.
    const std::int64_t file_ticks_per_second =
        muxer == "matroska" || muxer == "webm" ? 1000 : ticks_per_second;

    OutputFile file;
    std::unique_ptr<Process> ffmpeg;
    Index frames = 0;
    double first_time = 0;
    std::int64_t last_ticks = 0;
    bool finished = false;
    std::string packet;
    std::future<bool> sending; // Last, so that it is awaited first.
};

/// A bitstream filter that sets the frames' durations, since nothing else gives that of the last.
/// The source's last frame lasts until the source's end, and any other for the usual time.
std::string VideoWriter::State::duration_filter() const {
    const double end = std::max(format.sound.lead, 0.0) + format.seconds;
    const auto stored = [&](double seconds) {
        return std::llround(seconds * double(file_ticks_per_second));
    };
    return fmt::format("setts=pts=PTS:dts=DTS:duration='if(eq(N+1,{0})*gt({1},PTS),{1}-PTS,{2})'",
                       format.frames, stored(end), stored(1 / format.rate.value()));
}

void VideoWriter::State::start() {
    const Sound& sound = format.sound;
    const bool is_old = detail::has_old_ffmpeg("write", path);
    FfmpegCommand command{"ffmpeg"};
    // The queue gives ffmpeg 5 a thread that reads while it encodes.
    command.add({"-nostdin", "-itsoffset", fmt::format("{:.6f}", std::max(sound.lead, 0.0)),
                 "-thread_queue_size", "2", "-probesize", "32", "-f", "nut", "-i", "pipe:3"});
    if (!sound.tracks.empty()) command.input(sound.file);
    command.add({"-map", "0:v"});
    add_sound(command, sound, muxer, is_old);
    add_colours(command, format);
    command.add({detail::frame_rate_option(is_old), "passthrough", "-enc_time_base:v",
                 fmt::format("1/{}", file_ticks_per_second)});
    std::string bitstream_filters = is_old ? "null" : duration_filter();
    if (muxer == "webm") {
        command.add({"-c:v", "libvpx-vp9", "-crf", "24", "-b:v", "0", "-cpu-used", "4"});
    } else {
        // No B-frames: with frames out of order, an MP4 whose rate varies would state a wrong
        // length.
        command.add({"-c:v", "libx264", "-crf", "17", "-preset", "fast", "-bf", "0", "-x264-params",
                     fmt::format("fps={}/{}", format.rate.over, format.rate.under)});
        // The encoder states the file's time base as the frame rate, and readers believe that if
        // there are few frames.
        bitstream_filters += fmt::format(",h264_metadata=tick_rate={}/{}",
                                         std::int64_t{2} * format.rate.over, format.rate.under);
    }
    command.add({"-bsf:v", bitstream_filters});
    add_container(command, muxer, format, file);
    ffmpeg = command.start("write", path, 1);
}

void VideoWriter::State::require_open() const {
    if (finished) throw Error{Errc::bad_argument, "write", path.string(), "it is already finished"};
}

void VideoWriter::State::begin_at(double time) {
    if (std::abs(time) > time_tolerance && !format.sound.tracks.empty())
        throw Error{Errc::bad_argument, "write", path.string(),
                    fmt::format("its first frame is at {} s, and its sound starts at 0", time)};
    first_time = time;
    packet = detail::nut_header(format, ticks_per_second);
}

std::int64_t VideoWriter::State::ticks_of(std::optional<double> time) const {
    if (frames == 0) return 0;
    if (!time) return last_ticks + ticks_per_frame;
    *time -= first_time;
    const double steps = std::round(*time * format.rate.value());
    const std::int64_t ticks = std::abs(steps / format.rate.value() - *time) < time_tolerance
                                   ? std::llround(steps) * ticks_per_frame
                                   : std::llround(*time * double(ticks_per_second));
    return std::max(ticks, last_ticks + 1);
}

void VideoWriter::State::await_sending() {
    if (sending.valid() && !sending.get())
        throw detail::failure_of(*ffmpeg, Errc::io_failed, "write", path);
}

/// Trims the sound to end with the last frame. That time was not known when ffmpeg started, so the
/// streams are copied once more.
void VideoWriter::State::trim_sound() {
    const double seconds =
        format.sound.lead + double(last_ticks + ticks_per_frame) / double(ticks_per_second);
    OutputFile shorter{path};
    FfmpegCommand command{"ffmpeg"};
    command.add({"-nostdin"}).input(file.working_path());
    command.add({"-map", "0", "-c", "copy", "-t", fmt::format("{:.6f}", seconds)});
    add_container(command, muxer, format, shorter);
    const auto copier = command.start("write", path);
    if (copier->wait() != 0) throw detail::failure_of(*copier, Errc::io_failed, "write", path);
    check_and_commit(shorter);
}

void VideoWriter::State::check_and_commit(OutputFile& written) const {
    std::optional kept = format.extras; // A pipe cannot be read back.
    if (is_regular_file(written.working_path())) kept = detail::find_extras(written.working_path());
    if (!kept)
        throw Error{Errc::io_failed, "write", path.string(), "what ffmpeg made does not decode"};
    written.commit();
    if (const std::string lost = losses(format, *kept); !lost.empty())
        notify(fmt::format("\"{}\" did not keep: {}", path.string(), lost));
}

void check_video_name(const Path& path) {
    if (kind_of_name(path) != FileKind::video)
        throw Error{Errc::bad_usage, "write", path.string(),
                    "a video's name ends in .mp4, .m4v, .mov, .mkv or .webm"};
}

VideoWriter::VideoWriter(const Path& path, const VideoFormat& format, const Notify& notify) {
    constexpr Index longest = 16384; // The encoder's limit.
    if (format.rate.over <= 0 || format.rate.under <= 0 || format.extent.empty())
        throw Error{Errc::bad_argument, "write", path.string(), "it needs a size and a rate"};
    if (format.chroma != "420" && format.chroma != "422" && format.chroma != "444")
        throw Error{Errc::bad_argument, "write", path.string(),
                    "its chroma is not 420, 422 or 444"};
    if (std::max(format.extent.width, format.extent.height) > longest)
        throw Error{Errc::bad_input, "write", path.string(),
                    fmt::format("a video has at most {} pixels a side", longest)};
    state_ = std::make_unique<State>(path, format, notify);
    state_->start();
}

VideoWriter::VideoWriter(VideoWriter&&) noexcept = default;
VideoWriter& VideoWriter::operator=(VideoWriter&&) noexcept = default;
VideoWriter::~VideoWriter() = default;

VideoWriter::State& VideoWriter::state() const {
    detail::check_present(state_ != nullptr, "a video writer");
    return *state_;
}

void VideoWriter::write(std::span<const std::byte> pixels, std::optional<double> time) {
    State& state = this->state();
    state.require_open();
    if (pixels.size() != state.frame_bytes)
        throw Error{Errc::size_mismatch, "write", state.path.string(),
                    fmt::format("a frame has {} bytes, not {}", state.frame_bytes, pixels.size())};
    state.await_sending();
    state.packet.clear();
    if (state.frames == 0) state.begin_at(time.value_or(0));
    state.last_ticks = state.ticks_of(time);
    state.packet += detail::nut_frame_header(state.last_ticks, pixels.size());
    state.packet.append(reinterpret_cast<const char*>(pixels.data()), pixels.size());
    state.sending = std::async(std::launch::async, [&state] {
        return state.ffmpeg->pipe(0).write(std::as_bytes(std::span{state.packet}));
    });
    ++state.frames;
}

Index VideoWriter::frames() const {
    return state().frames;
}

void VideoWriter::finish(bool early) {
    State& state = this->state();
    state.require_open();
    if (state.frames == 0)
        throw Error{Errc::bad_argument, "write", state.path.string(), "it has no frames"};
    state.finished = true;
    state.await_sending();
    state.ffmpeg->pipe(0).end_writing();
    // Some versions give a status of 0 when the disk fills as the file is closed.
    const int status = state.ffmpeg->wait();
    const std::string errors = state.ffmpeg->errors();
    if (status != 0 || errors.find("Error writing") != std::string::npos ||
        errors.find("Error closing") != std::string::npos)
        throw detail::failure_of(*state.ffmpeg, Errc::io_failed, "write", state.path);
    if (early && !state.format.sound.tracks.empty())
        state.trim_sound();
    else
        state.check_and_commit(state.file);
}

} // namespace baton
