#include <baton/io/detail/video/ffmpeg.hpp>

#include <baton/core/text.hpp>

#include <fmt/core.h>

#include <chrono>
#include <future>
#include <sstream>

namespace baton {
namespace {

constexpr int ticks_a_second = 90000;

} // namespace

/// Raw frames carry no times, so ffmpeg also lists each frame on a pipe of its own.
struct VideoReader::State {
    State(Path named, Notify told)
        : path(std::move(named)), notify(std::move(told)), probed(detail::probe_video(path)) {}
    State(const State&) = delete;
    State& operator=(const State&) = delete;
    ~State() { stop(); }

    const Pipe& list() const { return ffmpeg->pipe(0); }
    const Pipe& frames() const { return ffmpeg->pipe(1); }

    void start();
    void stop();
    void read_heading();
    bool fetch();
    void fetch_ahead() { coming = std::async(std::launch::async, &State::fetch, this); }
    void check_end();

    const Path path;
    const Notify notify;
    detail::Probed probed;
    std::unique_ptr<Process> ffmpeg;
    std::optional<std::string> listed; ///< The line of a frame that has not been fetched.
    std::optional<double> first_time;
    VideoFrame next;
    std::future<bool> coming;
};

void VideoReader::State::start() {
    const std::string stream = fmt::format("0:{}", probed.stream);
    detail::Call call{"ffmpeg"};
    call.add({"-nostdin"}).input(path);
    const auto add_output = [&] {
        return &call.add({"-map", stream, "-fps_mode", "passthrough", "-enc_time_base",
                          fmt::format("1/{}", ticks_a_second), "-flush_packets", "1"});
    };
    // The list comes first: ffmpeg must never wait to write a frame whose line we still wait for.
    add_output()->add({"-c:v", "wrapped_avframe", "-f", "framecrc", "pipe:3"});
    add_output()->add({"-vf", fmt::format("scale={}", detail::exact_scaling), "-pix_fmt",
                       probed.format.bits > 8 ? "rgba64le" : "rgba", "-f", "rawvideo", "pipe:4"});
    ffmpeg = call.start("read", path, 2);
    first_time.reset();
}

void VideoReader::State::stop() {
    if (ffmpeg) ffmpeg->kill();
    coming = {};
}

/// Up to the first frame. It tells the size that the frames have once they are upright.
void VideoReader::State::read_heading() {
    VideoFormat& format = probed.format;
    while ((listed = list().read_line()) && listed->starts_with('#')) {
        const std::string value = listed->substr(listed->rfind(' ') + 1);
        char slash = 0;
        if (listed->starts_with("#dimensions")) format.extent = parse_extent(value).value_or(0);
        if (listed->starts_with("#sar"))
            std::istringstream{value} >> format.pixel_shape.over >> slash >>
                format.pixel_shape.under;
    }
    if (!listed) throw detail::failure_of(*ffmpeg, Errc::bad_input, "read", path);
    detail::check_size(format.extent.width, format.extent.height, path);
}

/// In a thread of its own, which touches only the pipes and `next`.
bool VideoReader::State::fetch() {
    while (!listed || listed->starts_with('#')) {
        listed = list().read_line();
        if (!listed) return false;
    }
    long long stream = 0, decoded = 0, shown = 0;
    char comma = 0;
    std::istringstream{*listed} >> stream >> comma >> decoded >> comma >> shown;
    const double time = double(shown) / ticks_a_second;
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
    listed.reset();
    return true;
}

void VideoReader::State::check_end() {
    if (listed || ffmpeg->wait_for(5) != 0)
        throw detail::failure_of(*ffmpeg, Errc::bad_input, "read", path);
    const std::string words = detail::last_words(*ffmpeg);
    if (words.empty()) return;
    detail::check_last_frame(path, probed);
    notify(fmt::format("\"{}\" may be damaged; ffmpeg says: {}", path.string(), words));
}

VideoReader::VideoReader(const Path& path, Notify notify)
    : state_(std::make_unique<State>(path, std::move(notify))) {
    state_->start();
    state_->read_heading();
    state_->fetch_ahead();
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
    if (!state().coming.valid()) return false;
    if (!state().coming.get()) {
        state().check_end();
        return false;
    }
    std::swap(frame, state().next);
    state().fetch_ahead();
    return true;
}

bool VideoReader::ready(double seconds) const {
    return !state().coming.valid() ||
           state().coming.wait_for(std::chrono::duration<double>{seconds}) ==
               std::future_status::ready;
}

void VideoReader::rewind() {
    state().stop();
    state().listed.reset();
    state().start();
    state().fetch_ahead();
}

} // namespace baton
