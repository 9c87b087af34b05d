// Runs one test body on each back end, and says so when one is missing.
#pragma once

#include <baton/compute.hpp>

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

#define BATON_ON_EACH_BACKEND(Suite)                                                               \
    INSTANTIATE_TEST_SUITE_P(, Suite, testing::Values(baton::Backend::cpu, baton::Backend::cuda),  \
                             [](const auto& run) { return std::string{to_string(run.param)}; })
