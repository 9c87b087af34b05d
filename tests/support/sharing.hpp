// Runs one test body on each pair of back end and route, in a real GL context.
#pragma once

#include "backends.hpp"

#include <baton/interop.hpp>

namespace baton::test {

struct Way {
    Backend backend;
    Route route;

    std::string name() const { return std::string{to_string(backend)} + '_' += to_string(route); }
};

inline void PrintTo(const Way& way, std::ostream* stream) {
    *stream << way.name();
}

class OnEachRoute : public testing::TestWithParam<Way> {
protected:
    void SetUp() override;

    const gl::Context& context() const { return headless_->context(); }
    const Interop& interop() const { return *interop_; }
    Queue& queue() { return *queue_; }
    static Access widest_access() {
        return GetParam().route == Route::exported ? Access::write : Access::read_write;
    }

    // In this order, so that each member is destroyed before those that it depends on.
    std::optional<gl::HeadlessContext> headless_;
    std::optional<Interop> interop_;
    std::optional<Queue> queue_;
};

/// Read and write a buffer's contents through GL.
void gl_read(const AnySharedBuffer& buffer, void* to);
void gl_write(const AnySharedBuffer& buffer, const void* from);

template <class T> std::vector<T> gl_contents(const SharedBuffer<T>& buffer) {
    std::vector<T> values(buffer.size());
    gl_read(buffer, values.data());
    return values;
}

/// An RGBA8 texture's pixels as 0xAABBGGRR.
std::vector<Uint32> pixels_of(const gl::Texture& texture);

} // namespace baton::test

#define BATON_ON_EACH_CUDA_ROUTE(Suite)                                                            \
    INSTANTIATE_TEST_SUITE_P(, Suite,                                                              \
                             testing::Values(Way{Backend::cuda, Route::copy},                      \
                                             Way{Backend::cuda, Route::map},                       \
                                             Way{Backend::cuda, Route::exported}),                 \
                             [](const auto& run) { return run.param.name(); })
#define BATON_ON_WAYS(Suite, ...)                                                                  \
    INSTANTIATE_TEST_SUITE_P(, Suite,                                                              \
                             testing::Values(Way{Backend::cpu, Route::copy},                       \
                                             Way{Backend::cuda, Route::copy}, __VA_ARGS__),        \
                             [](const auto& run) { return run.param.name(); })
/// The routes that serve every use.
#define BATON_ON_EACH_ROUTE(Suite) BATON_ON_WAYS(Suite, Way{Backend::cuda, Route::map})
#define BATON_ON_EACH_WRITING_ROUTE(Suite)                                                         \
    BATON_ON_WAYS(Suite, Way{Backend::cuda, Route::map}, Way{Backend::cuda, Route::exported})
