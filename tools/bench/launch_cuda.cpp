// What a typed launch costs over the driver call inside it.
#include "benchmark.hpp"
#include "kernels.cuh"

#include <baton/compute/buffer.hpp>
#include <baton/core/system.hpp>
#include <baton/cuda/module.hpp>

namespace baton::tools {
namespace {

Measurement measure_empty_launch(const Device& device) {
    constexpr int launches = 500, rounds = 200;
    Queue queue{device};
    const cuda::Context::Scope current{device.cuda()};
    Buffer<int> counter{device, 1};
    queue.zero(counter);

    const cuda::Module module{device.cuda(), nearly_empty.code.module->image};
    const cuda::Function function = module.find(nearly_empty.code.name).value();
    const auto bare_launch = current->LaunchKernel.function;
    CUfunction handle = function.handle();
    CUstream stream = queue.cuda().handle();
    const auto ours = [&](int* count) { queue.launch(nearly_empty, 1, count); };
    const auto bare = [&](int* count) {
        detail::ElementLaunch<void(Index, int*)> packed{1, detail::Pack<int*>{count}};
        void* address = &packed;
        bare_launch(handle, 1, 1, 1, 32, 1, 1, 0, stream, &address, nullptr);
    };
    const auto time = [&](const auto& launch, int* count) {
        const double start = now_us();
        for (int i = 0; i < launches; ++i) launch(count);
        queue.finish();
        return (now_us() - start) / launches;
    };

    time(ours, counter.data());
    time(bare, counter.data());
    if (queue.download(counter)[0] != 2 * launches) throw wrong_result("launches went missing");
    // Interleaved, so that both are measured under the same conditions.
    std::vector<double> our_times, bare_times;
    for (int round = 0; round < rounds; ++round) {
        our_times.push_back(time(ours, nullptr));
        bare_times.push_back(time(bare, nullptr));
    }
    return {summarise(our_times).median_us, "bare cuLaunchKernel", summarise(bare_times).median_us};
}

} // namespace

void add_launch_benchmarks(std::vector<Benchmark>& all) {
    all.push_back({"launch/empty", Backend::cuda, measure_empty_launch});
}

} // namespace baton::tools
