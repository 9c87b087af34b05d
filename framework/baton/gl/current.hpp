// A thread's current context, which may be EGL's or GLX's. For Baton's own layers.
#pragma once

#include <cstdint>

namespace baton::gl::inline internal {

/// Null if there is none.
void* current_handle();

/// The address of a GL function, which serves every context. One must be current.
auto function_address(const char* name) -> void (*)();

/// Whether this is the main thread, and is running the destructors of statics. Drivers free their
/// own tables then, in no fixed order with ours, so GL must be left alone.
bool exiting();

/// Leaves this thread with no context. Neither EGL nor GLX will replace one of the other's.
void release_current();

/// Releases whichever context is current at its end and, with `restore`, makes current again the
/// one that was at its start.
class [[nodiscard]] CurrentContextGuard {
public:
    explicit CurrentContextGuard(bool restore);
    CurrentContextGuard(const CurrentContextGuard&) = delete;
    CurrentContextGuard& operator=(const CurrentContextGuard&) = delete;
    ~CurrentContextGuard();

private:
    void *egl_ = nullptr, *glx_ = nullptr, *display_ = nullptr;
    std::uintptr_t draw_ = 0, read_ = 0;
};

} // namespace baton::gl::inline internal
