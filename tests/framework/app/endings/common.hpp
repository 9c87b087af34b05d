// What the tests of endings share.
#pragma once

#include <framework/compute/kernels.cuh>
#include <support/backends.hpp>
#include <support/child.hpp>
#include <support/errors.hpp>
#include <support/files.hpp>
#include <support/patience.hpp>
#include <support/soak.hpp>

#include <baton/app/sample.hpp>

#include <algorithm>

namespace baton::test {

/// For the environment of a program that leaves its contexts to the system, on purpose.
inline constexpr const char* leaks_allowed = "LSAN_OPTIONS=detect_leaks=0";

/// The sorted names of the files in a folder, hidden ones included.
inline Words names_in(const Path& folder) {
    Words names;
    for (const auto& entry : std::filesystem::directory_iterator{folder})
        names.push_back(entry.path().filename());
    std::ranges::sort(names);
    return names;
}

/// Shares a buffer and an image that follows the picture's size. `midway` is called in each frame
/// while both are mapped, with a draw and two kernels under way.
inline Sample small_sample(const std::function<void(Frame&)>& midway = {},
                           const std::string& name = "small") {
    return {name, "For tests", [=](Setup& setup) {
                return [=, points = setup.shared_buffer<Vec2>(64, "points"),
                        image = setup.shared_image<Rgba8>({4, 4})](Frame& frame) mutable {
                    image.resize(frame.size());
                    frame.draw_image(image);
                    frame.compute(write(points), read_write(image), [&](auto& out, auto& pixels) {
                        frame.launch(roll_dice, out.size(), out, Uint64(frame.number()));
                        frame.launch(paint_ramp, pixels.extent(), pixels, 0.5f);
                        if (midway) midway(frame);
                    });
                    frame.draw_points(points);
                };
            }};
}

inline void run_on(Backend backend, const Sample& sample, Words arguments) {
    arguments.insert(arguments.end(), {"--device", std::string{to_string(backend)}});
    run_gallery({&sample, 1}, 0, sample.name, std::move(arguments));
}

} // namespace baton::test
