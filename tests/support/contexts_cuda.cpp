#include "contexts_cuda.hpp"

#include "backends.hpp"

#include <chrono>
#include <thread>

namespace baton::test {

void WithContext::open_gpu() {
    if (const auto device = open_or_skip(Backend::cuda)) context = device->cuda().share();
}

void WithContext::open_fake() {
    context = cuda::open_context({}, fake.emplace().open());
    fake->take_calls();
}

void delay(const cuda::Stream& stream) {
    stream.call([] { std::this_thread::sleep_for(std::chrono::milliseconds{10}); });
}

} // namespace baton::test
