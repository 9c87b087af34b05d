// The ocean sample, served by a process of its own.
#include "benchmark.hpp"
#include "browser.hpp"

#include <baton/core/process.hpp>
#include <baton/core/system.hpp>
#include <baton/io/picture.hpp>
#include <baton/timing/statistics.hpp>

#include <nlohmann/json.hpp>

#include <jpeglib.h>

#include <numeric>

namespace baton::tools {
namespace {

std::vector<std::string> ocean_command(const Device& device, std::vector<std::string> flags) {
    flags.insert(flags.begin(),
                 {own_program(), "ocean", "--size", "1920x1080", "--json", "-", "--device",
                  device.index() ? "cuda:" + std::to_string(*device.index()) : "cpu"});
    return flags;
}

struct ServedOcean {
    Watched watched;
    Picture picture;
};

ServedOcean serve_ocean(const Device& device, std::vector<std::string> flags,
                        const SimulatedLink& link, double seconds) {
    flags.emplace_back("--serve");
    Process run{ocean_command(device, flags)};
    while (run.errors().find("ssh -L") == std::string::npos)
        if (run.wait_for(0.001)) throw Error{Errc::unavailable, "serve", "ocean", run.errors()};
    const std::string errors = run.errors(), host = "http://127.0.0.1:";
    const Index port = errors.find(host) + host.size(), path = errors.find('/', port);
    Watched watched =
        watch_served(std::stoi(errors.substr(port)),
                     errors.substr(path, errors.find('\n', path) - path), link, seconds);
    run.interrupt();
    if (run.wait() != 0) throw wrong_result(run.errors());

    const TemporaryFolder folder;
    write_file(folder.path() / "last.jpg", watched.last_jpeg);
    Picture picture = read_picture(folder.path() / "last.jpg");
    const auto differs = [&](Rgba8 pixel) {
        return length(Vec4(pixel) - Vec4(picture.pixels[0])) > 0.1f;
    };
    if (Index(std::ranges::count_if(picture.pixels, differs)) < picture.pixels.size() / 20)
        throw wrong_result("the picture is nearly blank");
    return {std::move(watched), std::move(picture)};
}

double time_libjpeg(Picture picture) {
    std::vector<JSAMPROW> rows(picture.extent.height);
    for (Index y = 0; y < rows.size(); ++y)
        rows[y] = reinterpret_cast<JSAMPROW>(&picture.pixels[y * picture.extent.width]);
    std::vector<Uint8> bytes(4 * picture.pixels.size());
    jpeg_error_mgr errors{};
    jpeg_compress_struct file{.err = jpeg_std_error(&errors)};
    jpeg_create_compress(&file);
    file.image_width = JDIMENSION(picture.extent.width);
    file.image_height = JDIMENSION(rows.size());
    file.input_components = 4;
    file.in_color_space = JCS_EXT_RGBX;
    jpeg_set_defaults(&file);
    jpeg_set_quality(&file, 85, TRUE);
    std::vector<double> times(21);
    for (double& us : times) {
        Uint8* to = bytes.data();
        unsigned long size = bytes.size(); // The library's own type.
        const double start = now_us();
        jpeg_mem_dest(&file, &to, &size);
        jpeg_start_compress(&file, TRUE);
        jpeg_write_scanlines(&file, rows.data(), file.image_height);
        jpeg_finish_compress(&file);
        us = now_us() - start;
    }
    jpeg_destroy_compress(&file);
    return summarise(times).median_us;
}

/// The mean step of a series, over its second half: the quality takes a moment to settle.
double settled_step(const std::vector<double>& series) {
    const Index middle = series.size() / 2;
    return (series.back() - series.at(middle)) / double(series.size() - 1 - middle);
}

/// What serving adds to the frames, for each picture that reaches the browser.
Measurement measure_serving(const Device& device) {
    const ProcessResult unserved =
        run_process(ocean_command(device, {"--headless", "--frames", "1500"}));
    const double plain_us = nlohmann::json::parse(unserved.output).at("frame").at("median_us");
    auto [watched, picture] =
        serve_ocean(device, {"--no-vsync", "--no-overlay", "--frames", "1000000"}, {}, 4);
    if (picture.extent != Extent{1920, 1080}) throw wrong_result("the picture was shrunk");
    return {settled_step(watched.arrivals_us) - plain_us * settled_step(watched.frames),
            "libjpeg-turbo, encoding alone", time_libjpeg(std::move(picture))};
}

Measurement measure_link(const Device& device, bool delay) {
    const auto over = [&](const SimulatedLink& link) {
        const Watched watched = serve_ocean(device, {}, link, 6).watched;
        const std::span delays = std::span{watched.delays_us}.subspan(watched.delays_us.size() / 2);
        return delay ? std::reduce(delays.begin(), delays.end()) / double(delays.size())
                     : settled_step(watched.arrivals_us);
    };
    return beside(over({20, 50e3}), "on loopback", [&] { return over({}); });
}

} // namespace

void add_serve_benchmarks(std::vector<Benchmark>& all) {
    all.push_back({"serve/1080p", Backend::cuda, measure_serving});
    for (const bool delay : {false, true})
        all.push_back({delay ? "serve/link/delay" : "serve/link/interval", Backend::cuda,
                       [delay](const Device& device) { return measure_link(device, delay); }});
}

} // namespace baton::tools
