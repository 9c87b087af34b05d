#include <baton/app/detail/frame_loop/options.hpp>

#include <baton/app/detail/output/screenshot.hpp>
#include <baton/core/error.hpp>
#include <baton/core/text.hpp>
#include <baton/io/video.hpp>

#include <algorithm>
#include <climits>

namespace baton::detail {
namespace {

IVec2 parse_size(const std::string& text) {
    constexpr Index max_side = 16384; // The texture size that OpenGL 4.5 guarantees.
    int rank = 0;
    const std::optional<Extent> size = parse_extent(text, &rank);
    if (!size || rank != 2 || size->empty() || std::max(size->width, size->height) > max_side)
        throw Error{Errc::bad_usage, "use size", text, "give WxH, each from 1 to 16384"};
    return {int(size->width), int(size->height)};
}

} // namespace

RunOptions read_run_options(ParameterSources& sources) {
    CommandLine& flags = sources.command_line;
    flags.start_group("Options of every sample");
    RunOptions options;
    options.configs =
        flags.values("config", "FILE", "Read settings, as name = value; later files and flags win");
    for (const std::string& path : options.configs) sources.settings.push_back(read_settings(path));

    Parameters common{sources};
    options.interop.device =
        parse_device(common.text("device", "auto", {"auto, cpu, cuda or cuda:N"}));
    options.interop.route =
        parse_route(common.text("route", "auto", {"auto, map, export or copy"}));
    const int ring_depth =
        common.parameter("ring-depth", shallowest_ring, {shallowest_ring, deepest_ring},
                         {"Allocations in the export route's ring"});
    if (common.is_given("ring-depth")) options.interop.ring_depth = ring_depth;
    options.headless = common.toggle("headless", false, {"Draw without a window"});
    const int frames = common.parameter("frames", default_frames, {0, INT_MAX},
                                        {"Stop after this many; a window otherwise stays open"});
    if (common.is_given("frames")) options.frames = frames;
    const IVec2 size = parse_size(common.text("size", "1280x720", {"The picture's size, as WxH"}));
    if (common.is_given("size")) options.size = size;
    options.seed = Uint64(common.parameter("seed", 1, {0, INT_MAX}, {"Seeds all random numbers"}));
    const bool overlay =
        common.toggle("overlay", false, {"Show the overlay headless too; --no-overlay hides it"});
    if (common.is_given("overlay")) options.overlay = overlay;
    options.vsync = common.toggle("vsync", true, {"Keep to the display's rate"});
    options.screenshot = common.output_file("screenshot", "Save the last frame as a PNG");
    options.record = common.output_file("record", "Save every frame as a video, such as an .mp4");
    options.trace =
        common.output_path("trace", "Save stage times for Perfetto; - is standard output");
    options.report = flags.report_path();

    if (!options.trace.empty() && options.trace != "-") check_writable(options.trace);
    if (options.trace == "-" && options.report == "-")
        throw Error{Errc::bad_usage, "set", "--trace", "--json has standard output; name a file"};
    if (!options.screenshot.empty()) check_screenshot_name(options.screenshot);
    if (!options.record.empty()) check_video_name(options.record);
    // With --frames 0 or --help, a window would have nothing to show.
    options.headless = options.headless || options.frames == 0 || flags.wants_help();
    flags.start_group("Options of this sample");
    return options;
}

bool asks_to_serve(const CommandLine& flags) {
    return !flags.declares("serve") && std::ranges::any_of(flags.arguments(), [](const auto& word) {
        return word == "--serve" || word.starts_with("--serve=");
    });
}

std::optional<ServeOptions> read_serve_options(CommandLine& flags) {
    if (flags.declares("serve")) return {};
    flags.start_group("Options of every sample");
    const auto port =
        flags.optional_value("serve", "[PORT]", "Show it in a browser, with no window");
    const auto host =
        flags.declares("serve-host")
            ? std::nullopt
            : flags.value("serve-host", "ADDRESS", "Where --serve listens (default 127.0.0.1)");
    if (host && !port) throw Error{Errc::bad_usage, "set", "--serve-host", "it needs --serve"};
    if (!port) return {};
    const std::optional<int> number = port->empty() ? 0 : parse_number<int>(*port);
    if (!number)
        throw Error{Errc::bad_usage, "set", "--serve",
                    '"' + *port + "\" is not a port's number; a sample's name goes first"};
    return ServeOptions{*number, host.value_or(ServeOptions{}.host)};
}

} // namespace baton::detail
