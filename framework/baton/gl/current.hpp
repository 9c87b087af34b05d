// A thread's current context, which may be EGL's or GLX's.
#pragma once

namespace baton::gl {

/// Null if there is none.
void* current_handle();

/// Whether this is the main thread, and is running the destructors of statics. Drivers free their
/// own tables then, in no fixed order with ours, so GL must be left alone.
bool exiting();

/// Leaves this thread with no context. Neither EGL nor GLX will replace one of the other's.
void release_current();

/// While it lives, another context can be made current to end it. The present one then gets its
/// place back, unless it is the one that ends.
class [[nodiscard]] SetAside {
public:
    explicit SetAside(bool comes_back);
    SetAside(const SetAside&) = delete;
    SetAside& operator=(const SetAside&) = delete;
    ~SetAside();

private:
    void *egl_ = nullptr, *glx_ = nullptr, *display_ = nullptr;
    unsigned long draw_ = 0, read_ = 0;
};

} // namespace baton::gl
