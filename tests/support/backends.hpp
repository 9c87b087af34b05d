// Runs one test body on each back end, and says so when one is missing.
#pragma once

#include <baton/compute.hpp>
#include <baton/core/system.hpp>

#include <gtest/gtest.h>

namespace baton::test {

/// Skips the running test, or fails it under BATON_REQUIRE_GPU=1.
void skip_without_gpu(std::string_view reason);

/// The device, or nothing after `skip_without_gpu`.
std::optional<Device> open_or_skip(Backend backend);

/// `using Sums = OnEachBackend; BATON_ON_EACH_BACKEND(Sums); TEST_P(Sums, AddUp) {...}`
class OnEachBackend : public testing::TestWithParam<Backend> {
protected:
    void SetUp() override;

    const Device& device() const { return queue_->device(); }
    Queue& queue() { return *queue_; }

private:
    std::optional<Queue> queue_;
};

} // namespace baton::test

/// For a test that makes a kernel fault. On H100 and H200 machines, GL draws in every process have
/// hung or gone wrong after such a test, so these run only when asked for.
#define SKIP_UNLESS_FAULTS_ARE_WANTED()                                                            \
    if (!::baton::environment_flag("BATON_FAULT_TESTS"))                                           \
    GTEST_SKIP() << "it faults the GPU on purpose; set BATON_FAULT_TESTS=1, and run it last"

#define BATON_ON_EACH_BACKEND(Suite)                                                               \
    INSTANTIATE_TEST_SUITE_P(, Suite, testing::Values(baton::Backend::cpu, baton::Backend::cuda),  \
                             [](const auto& run) { return std::string{to_string(run.param)}; })
