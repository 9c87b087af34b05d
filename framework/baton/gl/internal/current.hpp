// A thread's current context, which may be EGL's or GLX's. For Baton's own layers.
#pragma once

#include <cstdint>

namespace baton::gl::inline internal {

/// The current context's EGL or GLX handle. Null if there is none.
void* current_handle();

/// The address of a GL function, valid in every context. A context must be current.
auto function_address(const char* name) -> void (*)();

/// Whether this is the main thread, and is running the destructors of statics. Drivers free their
/// own tables then, in no fixed order with ours, so GL must be left alone.
bool exiting();

/// Leaves this thread with no context. Neither EGL nor GLX can make a context current while one of
/// the other's is.
void release_current();

/// Its destructor releases the current context. With `restore`, it then makes current the context
/// that was current when the guard was made.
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
