// Files of splats, and of their cameras. After the file itself, each "<file>" starts another beside
// it, called 1, 2 and so on: the images of a SOG.
#include "target.hpp"

#include <baton/io/splats.hpp>

#include <algorithm>

void fuzz(std::string_view bytes) {
    using namespace baton;
    const auto write_next = [&](const char* name) {
        constexpr std::string_view mark = "<file>";
        const std::string_view part = bytes.substr(0, bytes.find(mark));
        bytes.remove_prefix(std::min(bytes.size(), part.size() + mark.size()));
        Path path = scratch_file(name);
        write_file(path, part);
        return path;
    };
    const Path path = write_next("input");
    if (!bytes.empty())
        for (const char* name : {"1", "2", "3", "4", "5", "6", "7"}) write_next(name);

    if (const auto cameras = unless_refused([&] { return read_splat_cameras(path); }))
        for (const SplatCamera& camera : *cameras)
            require(camera.size.x > 0 && camera.size.y > 0 && camera.focal.x > 0 &&
                        camera.focal.y > 0,
                    "a camera has a size and a focal length");

    const auto scene = unless_refused([&] { return read_splats(path, {.notify = [](auto) {}}); });
    if (!scene) return;
    const Index count = scene->positions.size(), side = scene->degree + 1;
    require(side >= 1 && side <= 4, "the degree is from 0 to 3");
    require(scene->rotations.size() == count && scene->scales.size() == count &&
                scene->opacities.size() == count && scene->harmonics.size() == count * side * side,
            "every splat has every attribute");
    require(std::ranges::none_of(scene->opacities, [](float each) { return each < 0 || each > 1; }),
            "opacities are from 0 to 1");
}
