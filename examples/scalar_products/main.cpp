// A batch of scalar products, with no GL: scalar-products [auto|cpu|cuda[:N]]
#include "products.cuh"

#include <baton/compute.hpp>

#include <iostream>
#include <numeric>

int main(int argc, char** argv) try {
    using namespace baton;
    constexpr Index length = 4096, count = 256;
    std::vector<float> left(length * count), right(length * count);
    Random random{1};
    for (Index i = 0; i < left.size(); ++i) left[i] = random.uniform(), right[i] = random.uniform();

    const Device device{parse_device(argc > 1 ? argv[1] : "auto")};
    Queue queue{device};
    Buffer<float> a{device, {length, count}}, b{device, {length, count}}, results{device, count};
    queue.copy(left, a);
    queue.copy(right, b);
    if (device.backend() == Backend::cuda)
        queue.launch(products::by_warp, {32 * count, {.block = Dim3{32}}}, a, b, results);
    else
        queue.launch(products::by_thread, count, a, b, results);

    const std::vector<float> found = queue.download(results);
    Index right_answers = 0;
    for (Index row = 0; row < count; ++row) {
        const float* x = &left[row * length];
        const double exact = std::inner_product(x, x + length, &right[row * length], 0.0);
        if (std::abs(found[row] - exact) < 1e-5 * exact) ++right_answers;
    }
    std::cout << right_answers << " of " << count << " scalar products on " << device.name()
              << " agree with double precision\n";
    return right_answers == count ? 0 : 1;
} catch (const std::exception& failure) {
    std::cerr << failure.what() << '\n';
    return baton::exit_status(failure);
}
