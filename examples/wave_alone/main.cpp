// A sample as a program of its own.
#include <baton/app.hpp>

extern const baton::Sample wave;

int main(int argc, char** argv) {
    return baton::run(wave, argc, argv);
}
