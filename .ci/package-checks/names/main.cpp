#include "first.cuh"

#include <baton/compute.hpp>
#include <baton/core/files.hpp>

int main() try {
    baton::Queue queue{baton::Device{}};
    baton::Buffer<int> values{queue.device(), 1};
    queue.launch(open, 1, values);
    baton::write_file("value", std::to_string(queue.download(values)[0])); // This calls `open` too.
} catch (const std::exception& failure) {
    std::puts(failure.what());
    return 1;
}
