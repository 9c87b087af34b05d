#pragma once

#include <baton/gl/context.hpp>

#include <optional>

namespace baton::gl {

struct HeadlessOptions {
    /// Prefers the GPU with this CUDA number. Otherwise any NVIDIA GPU comes first, then other
    /// GPUs, then software.
    std::optional<int> cuda_device{};
};

/// An OpenGL 4.5 core context that needs no display, through EGL. It starts out current. It has no
/// default framebuffer: draw into a `Framebuffer`.
class HeadlessContext {
public:
    /// Throws `unavailable` if no device gives one.
    explicit HeadlessContext(const HeadlessOptions& options = {});
    HeadlessContext(const HeadlessContext&) = delete;
    HeadlessContext& operator=(const HeadlessContext&) = delete;
    ~HeadlessContext();

    const Context& context() const { return *context_; }
    void make_current() const;
    /// Leaves this thread with no context, so that another can make this one current.
    void release() const;

private:
    bool try_display(void* display);

    void* display_ = nullptr;
    void* handle_ = nullptr;
    std::optional<Context> context_;
};

} // namespace baton::gl
