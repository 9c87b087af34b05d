#pragma once

#include <support/files.hpp>
#include <support/program.hpp>

#include <baton/app/command_line.hpp>
#include <baton/io/photo.hpp>

namespace baton::test {

/// Black, with one grey pixel above and to the left of the middle.
template <class Pixel = Rgba8> Photo speck(const Extent& extent = {9, 7}) {
    std::vector pixels(extent.count(), Pixel{0.0f, 0.0f, 0.0f, 1.0f});
    pixels[2 * extent.width + 3] = {0.6f, 0.6f, 0.6f, 1.0f};
    return {extent, pixels};
}

inline ProcessResult run_filters(const Scratch& folder, Words arguments) {
    arguments.insert(arguments.begin(), {"filters", "--headless"});
    return run_baton(folder, arguments);
}

} // namespace baton::test
