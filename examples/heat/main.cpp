// heat [FRAMES]: runs a CUDA solver and checks its result. The marked lines put it on screen, if
// there is one, and write the last picture to heat.png.
#include "plate.hpp"

#include <charconv>
#include <cstring>
#include <iostream>

#include <baton/app/viewer.hpp> // Baton
#include <baton/cuda.hpp>       // Baton

int main(int argc, char** argv) try {
    int frames = 1200;
    const char* const end = argc > 1 ? argv[1] + std::strlen(argv[1]) : nullptr;
    if (argc > 1 && (std::from_chars(argv[1], end, frames).ptr != end || frames < 1)) {
        std::cerr << "usage: heat [FRAMES]\n";
        return 2;
    }
    Plate plate;

    const baton::Device gpu{baton::cuda::Context::current()};                          // Baton
    const auto stream = baton::cuda::Stream::borrow(gpu.cuda(), CU_STREAM_LEGACY);     // Baton
    const baton::Queue queue{gpu, stream};                                             // Baton
    baton::Viewer viewer{queue, {.title = "Heat", .size = baton::IVec2{800, 680}}};    // Baton
    const baton::FieldStyle style{.colours = baton::ColourMap::ember, .smooth = true}; // Baton

    for (int frame = 0; frame < frames; ++frame) {
        plate.advance();
        viewer.show_field({plate.temperatures(), {Plate::side, Plate::side}}, style); // Baton
        if (!viewer.is_open()) break;                                                 // Baton
    }
    viewer.save("heat.png"); // Baton

    const double error = plate.error();
    std::cout << "The plate is within " << 100 * error << "% of the exact solution.\n";
    return error < 0.005 ? 0 : 1;
} catch (const std::exception& failure) {
    std::cerr << "heat: " << failure.what() << '\n';
    return 1;
}
