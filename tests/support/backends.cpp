#include "backends.hpp"

#include <baton/core/system.hpp>

namespace baton::test {

void skip_without_gpu(std::string_view reason) {
    if (environment_flag("BATON_REQUIRE_GPU")) FAIL() << "BATON_REQUIRE_GPU is set, but " << reason;
    GTEST_SKIP() << reason;
}

std::optional<Device> open_or_skip(Backend backend) {
    try {
        Device device{{.backend = backend}};
        // Starting a context takes a good part of a second, so one is kept for all tests.
        static std::optional<Device> kept;
        if (backend == Backend::cuda) kept = device;
        return device;
    } catch (const Error& error) {
        skip_without_gpu(error.what());
        return std::nullopt;
    }
}

void OnEachBackend::SetUp() {
    if (const auto opened = open_or_skip(GetParam())) queue_.emplace(*opened);
}

} // namespace baton::test
