// Writes an EXR file and reads it back, or prints why it cannot.
#include <baton/io/exr.hpp>

#include <cstdio>

int main() try {
    baton::write_exr("pixel.exr", {{1, 1}, {baton::Vec4{7}}});
    std::printf("read %g\n", baton::read_exr("pixel.exr").pixels.at(0).x);
} catch (const std::exception& failure) {
    std::puts(failure.what());
}
