#include "program.hpp"

#include <algorithm>

namespace baton::test {

std::vector<std::string> baton_command(const std::vector<std::string>& arguments) {
    std::vector<std::string> command{own_program().replace_filename("baton")};
    command.insert(command.end(), arguments.begin(), arguments.end());
    return command;
}

ProcessResult run_baton(const Scratch& folder, const std::vector<std::string>& arguments) {
    return run_process(baton_command(arguments), {{"DISPLAY", "WAYLAND_DISPLAY"}, folder.path()});
}

Difference compare(const Picture& a, const Picture& b) {
    if (a.extent != b.extent) return {255, 255};
    Difference difference{};
    for (Index i = 0; i < a.pixels.size(); ++i)
        for (int channel = 0; channel < 3; ++channel) {
            const double gap = std::abs(a.pixels[i][channel].bits - b.pixels[i][channel].bits);
            difference.worst = std::max(difference.worst, gap);
            difference.mean += gap / double(3 * a.pixels.size());
        }
    return difference;
}

double lit_share(const Picture& picture) {
    const auto lit = std::ranges::count_if(picture.pixels, [](Rgba8 pixel) {
        return std::max({pixel.x.bits, pixel.y.bits, pixel.z.bits}) > 60;
    });
    return double(lit) / double(picture.pixels.size());
}

} // namespace baton::test
