#include "views.hpp"

#include <baton/app/progress.hpp>
#include <baton/core/system.hpp>
#include <baton/io/picture.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <future>
#include <set>
#include <thread>

namespace splats {

using namespace baton;

Views::Views(Setup& setup) : setup_(setup) {
    const std::string& cameras = setup.text("cameras", "",
                                            {.help = "The path of a trainer's cameras.json",
                                             .restarts = true,
                                             .shown = false,
                                             .follows_input = true});
    const Path folder = setup.output_path("output", "A folder, which gets each camera's picture");
    if (!cameras.empty()) {
        cameras_ = read_splat_cameras(cameras);
        setup.other_inputs.emplace_back(cameras);
    }
    if (folder.empty()) return;

    const auto refuse = [&](std::string_view cause) {
        return Error{Errc::bad_usage, "write", folder.string(), cause};
    };
    if (cameras.empty())
        throw refuse("it takes a picture for each of --cameras; for one view, use --screenshot");
    if (std::error_code absent; exists(folder, absent) && !is_directory(folder, absent))
        throw refuse("it is not a folder");
    std::set<std::string> names;
    for (const SplatCamera& camera : cameras_) {
        // A name must not lead out of the folder.
        std::string name = camera.name + ".png";
        std::ranges::replace_if(name, [](char c) { return c == '/' || c == '\0'; }, '_');
        if (!names.insert(name).second)
            throw refuse(fmt::format("two cameras would both be saved as \"{}\"", name));
        setup.other_inputs.push_back(outputs_.emplace_back(folder / name));
    }
}

void Views::skip_frames_if_unseen() {
    if (!outputs_.empty() && setup_.headless()) std::ignore = setup_.skip_frames();
}

void Views::write(const Splats& splats, const SplatStyle& style, Json& results) const {
    if (outputs_.empty()) return;
    const Path folder = outputs_.front().parent_path();
    if (std::error_code failure; !create_directories(folder, failure) && failure)
        throw Error{Errc::bad_usage, "make folder", folder.string(), failure.message()};

    // A PNG takes hundreds of times longer than its picture, so each has a thread of its own.
    std::deque<std::future<void>> writing;
    SplatRenderer renderer{setup_.device()};
    Progress bar{"views", cameras_.size()};
    Index done = 0;
    for (; done < cameras_.size() && !interrupted(); bar.show(++done)) {
        Image<Rgba16f> image{setup_.device(), cameras_[done].size, "view"};
        renderer.render(setup_.queue(), splats, cameras_[done].viewpoint(), {image}, style);
        const auto save = [](const Path& path, Extent extent, const std::vector<Rgba16f>& pixels) {
            Picture picture{extent, std::vector<Rgba8>(pixels.size())};
            std::ranges::transform(pixels, picture.pixels.begin(),
                                   [](Rgba16f pixel) { return Rgba8(Vec4{Vec4(pixel).xyz(), 1}); });
            write_png(path, picture);
        };
        writing.push_back(std::async(std::launch::async, save, outputs_[done], image.extent(),
                                     setup_.queue().download(image)));
        if (writing.size() < std::min(std::thread::hardware_concurrency(), 16u)) continue;
        writing.front().get();
        writing.pop_front();
    }
    for (std::future<void>& file : writing) file.get();
    if (done < cameras_.size())
        setup_.notify(fmt::format("stopped early, after {} of {} views", done, cameras_.size()));
    results.set("views", done);
}

} // namespace splats
