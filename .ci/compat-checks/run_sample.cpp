// run-sample NAME [FLAG...]: runs one of 1.0's samples.
#include <samples.hpp>

int main(int argc, char** argv) {
    for (const baton::Sample& sample : all_samples())
        if (argc > 1 && sample.name == argv[1]) return baton::run(sample, argc - 1, argv + 1);
    return 2;
}
