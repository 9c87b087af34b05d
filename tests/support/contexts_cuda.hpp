// Fixtures that give a test a CUDA context.
#pragma once

#include <support/child.hpp>
#include <support/errors.hpp>
#include <support/fake_driver_cuda.hpp>

#include <baton/cuda.hpp>

namespace baton::test {

class WithContext : public testing::Test {
protected:
    void open_gpu();
    void open_fake();

    std::optional<FakeDriver> fake;
    cuda::Context context{nullptr};
};

/// On the machine's GPU, or skipped.
class OnGpu : public WithContext {
protected:
    void SetUp() override { open_gpu(); }
};

class OnFake : public WithContext {
protected:
    void SetUp() override { open_fake(); }
};

/// `using Copies = OnEachDriver; BATON_ON_EACH_DRIVER(Copies); TEST_P(Copies, Arrive) {...}`
class OnEachDriver : public WithContext, public testing::WithParamInterface<std::string> {
protected:
    void SetUp() override { GetParam() == "gpu" ? open_gpu() : open_fake(); }
};

/// Holds up a stream for long enough that work which fails to wait for it comes first.
void delay(const cuda::Stream& stream);

} // namespace baton::test

#define BATON_ON_EACH_DRIVER(Suite)                                                                \
    INSTANTIATE_TEST_SUITE_P(, Suite, testing::Values("fake", "gpu"),                              \
                             [](const auto& run) { return run.param; })
