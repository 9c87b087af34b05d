#include <baton/io/video.hpp>

#include <baton/core/text.hpp>
#include <baton/io/detail/video/ffmpeg.hpp>

#include <fmt/core.h>

#include <chrono>
#include <cstdint>
#include <future>
#include <sstream>

namespace baton {
namespace {

constexpr int ticks_per_second = 90000;

/// Fits frames of any size between bars. ffmpeg sets its filters up again when the size changes.
std::string fitting_filters(const detail::ProbeResult& probed) {
    const VideoFormat& format = probed.format;
    const char* const packed = format.bits > 8 ? "rgba64le" : "rgba";
    // By way of planes, ffmpeg gives the same values in half the time.
    const char* const first = probed.is_yuv && format.bits == 8 && !format.alpha ? "gbrp" : packed;
    const double shape = format.pixel_shape.over > 0 ? format.pixel_shape.value() : 1;
    return fmt::format("scale={4}:w='clip(round({1}*dar/{2}),1,{0})+if(eq(iw,{0})*eq(ih,{1}),0,"
                       "0*print({3},16))':h='clip(round({0}*{2}/dar),1,{1})',format={5},"
                       "pad={0}:{1}:-1:-1,format={6}",
                       format.extent.width, format.extent.height, shape, detail::resize_mark,
                       detail::exact_scaling, first, packed);
}

auto version_of(const Path& path) {
    std::error_code absent;
    return std::pair{file_size(path, absent), last_write_time(path, absent)};
}

} // namespace

/// Raw frames carry no timestamps, so ffmpeg also writes a line for each frame to a second pipe.
struct VideoReader::State {
    State(Path source, Notify on_notice)
        : path(std::move(source)), notify(std::move(on_notice)), probed(detail::probe_video(path)) {
    }
    State(const State&) = delete;
    State& operator=(const State&) = delete;
    ~State() { stop(); }

    const Pipe& frame_list() const { return ffmpeg->pipe(0); }
    const Pipe& frames() const { return ffmpeg->pipe(1); }

    void start();
    void stop();
    void read_header();
    bool fetch();
    void fetch_ahead() { prefetched = std::async(std::launch::async, &State::fetch, this); }
    void check_for_resize();
    void check_end();

    const Path path;
    const Notify notify;
    const decltype(version_of({})) version = version_of(path);
    const std::shared_future<bool> is_old =
        std::async(std::launch::async, detail::has_old_ffmpeg, "read", path);
    detail::ProbeResult probed;
    bool has_resized = false;
    Index frames_until_check = 0;
    std::unique_ptr<Process> ffmpeg;
    std::optional<std::string> frame_line; ///< The line of a frame that has not been fetched.
    std::optional<double> first_time;
    VideoFrame next;
    std::future<bool> prefetched;
};

void VideoReader::State::start() {
    const std::string stream = fmt::format("0:{}", probed.stream);
    detail::FfmpegCommand command{"ffmpeg"};
    command.add({"-nostdin"}).input(path);
    const auto add_output = [&] {
        return &command.add({"-map", stream, detail::frame_rate_option(is_old.get()), "passthrough",
                             "-enc_time_base", fmt::format("1/{}", ticks_per_second),
                             "-flush_packets", "1"});
    };
    // The list is the first output, to avoid a deadlock: ffmpeg must never block on writing a frame
    // while we still wait for that frame's line.
    add_output()->add({"-c:v", "wrapped_avframe", "-f", "framecrc", "pipe:3"});
    add_output()->add({"-vf", fitting_filters(probed), "-f", "rawvideo", "pipe:4"});
    ffmpeg = command.start("read", path, 2);
    first_time.reset();
}

void VideoReader::State::stop() {
    if (ffmpeg) ffmpeg->kill();
    prefetched = {};
}

/// Reads the list up to the first frame. Its header gives the frames' size after any rotation.
void VideoReader::State::read_header() {
    VideoFormat& format = probed.format;
    while ((frame_line = frame_list().read_line()) && frame_line->starts_with('#')) {
        const std::string value = frame_line->substr(frame_line->rfind(' ') + 1);
        char slash = 0;
        if (frame_line->starts_with("#dimensions")) format.extent = parse_extent(value).value_or(0);
        if (frame_line->starts_with("#sar"))
            std::istringstream{value} >> format.pixel_shape.over >> slash >>
                format.pixel_shape.under;
    }
    if (!frame_line) throw detail::failure_of(*ffmpeg, Errc::bad_input, "read", path);
    detail::check_size(format.extent.width, format.extent.height, path);
}

/// Reads the next frame. It runs in a thread of its own, which touches only the pipes and `next`.
bool VideoReader::State::fetch() {
    while (!frame_line || frame_line->starts_with('#')) {
        frame_line = frame_list().read_line();
        if (!frame_line) return false;
    }
    std::int64_t stream = 0, dts = 0, pts = 0;
    char comma = 0;
    std::istringstream{*frame_line} >> stream >> comma >> dts >> comma >> pts;
    const double time = double(pts) / ticks_per_second;
    if (!first_time) first_time = time;
    next.time = time - *first_time;

    const auto fill = [&]<class Pixel>(Pixel) {
        using Pixels = std::vector<Pixel>;
        if (!std::holds_alternative<Pixels>(next.photo.pixels)) next.photo.pixels = Pixels{};
        auto& pixels = std::get<Pixels>(next.photo.pixels);
        pixels.resize((next.photo.extent = probed.format.extent).count());
        return frames().read(std::as_writable_bytes(std::span{pixels}));
    };
    if (!(probed.format.bits > 8 ? fill(Rgba16{}) : fill(Rgba8{}))) return false;
    frame_line.reset();
    return true;
}

void VideoReader::State::check_for_resize() {
    if (has_resized || frames_until_check-- > 0) return;
    const std::string log = ffmpeg->errors();
    frames_until_check = log.size() / 4096; // A damaged file's log is long.
    has_resized = log.find(detail::resize_mark) != std::string::npos;
    if (has_resized)
        notify(fmt::format("\"{}\" changes its size midway; its frames are fitted into {}, with "
                           "black bars where the shape differs",
                           path.string(), to_string(probed.format.extent)));
}

void VideoReader::State::check_end() {
    frames_until_check = 0;
    check_for_resize();
    if (frame_line || ffmpeg->wait_for(5) != 0)
        throw detail::failure_of(*ffmpeg, Errc::bad_input, "read", path);
    const std::string errors = detail::last_errors(*ffmpeg);
    if (errors.empty()) return;
    detail::check_last_frame(path, probed);
    notify(fmt::format("\"{}\" may be damaged; ffmpeg says: {}", path.string(), errors));
}

VideoReader::VideoReader(const Path& path, Notify notify)
    : state_(std::make_unique<State>(path, std::move(notify))) {
    const std::string assumed = fitting_filters(state_->probed);
    state_->start();
    state_->read_header();
    // Only the header tells of a rotation, or of the pixels' shape.
    if (fitting_filters(state_->probed) == assumed)
        state_->fetch_ahead();
    else
        rewind();
}

VideoReader::VideoReader(VideoReader&&) noexcept = default;
VideoReader& VideoReader::operator=(VideoReader&&) noexcept = default;
VideoReader::~VideoReader() = default;

VideoReader::State& VideoReader::state() const {
    detail::check_present(state_ != nullptr, "a video reader");
    return *state_;
}

const VideoFormat& VideoReader::format() const {
    return state().probed.format;
}

bool VideoReader::read(VideoFrame& frame) {
    if (!state().prefetched.valid()) return false;
    if (!state().prefetched.get()) {
        state().check_end();
        return false;
    }
    state().check_for_resize();
    std::swap(frame, state().next);
    state().fetch_ahead();
    return true;
}

bool VideoReader::ready(double seconds) const {
    return !state().prefetched.valid() ||
           state().prefetched.wait_for(std::chrono::duration<double>{seconds}) ==
               std::future_status::ready;
}

void VideoReader::rewind() {
    state().stop();
    if (version_of(state().path) != state().version)
        throw Error{Errc::bad_input, "play again", state().path.string(),
                    "it has been renamed, removed or replaced since it was opened"};
    state().frame_line.reset();
    state().start();
    state().fetch_ahead();
}

} // namespace baton
