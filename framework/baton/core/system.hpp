// What Baton asks of the operating system, apart from files.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace baton {

/// The value of an environment variable; nothing if it is unset.
std::optional<std::string> environment(const char* name);

/// Whether the variable is set to anything but "" or "0".
bool environment_flag(const char* name);

/// Sets a variable for libraries that start later. Call it before other threads run.
void set_environment(const char* name, const char* value);

/// The most host memory that this process could still fill: what the system has free, or what is
/// left under any limit set on the process, if that is less.
std::size_t available_host_memory();

bool errors_go_to_terminal();

/// Microseconds on a steady clock with an arbitrary start.
double now_us();

/// A shared library, opened at run time and never closed: drivers do not survive unloading.
class SharedLibrary {
public:
    /// Throws `unavailable` with the loader's reason.
    explicit SharedLibrary(const std::string& name);

    /// Null if the library lacks it.
    template <class Function> Function find(const char* name) const {
        return reinterpret_cast<Function>(address_of(name));
    }

private:
    void* address_of(const char* name) const;

    void* handle_;
};

/// While one lives, Ctrl-C, SIGTERM and SIGHUP only set a flag, so that the program can finish its
/// files; a second signal ends it at once. A closed pipe becomes a write error.
class InterruptGuard {
public:
    InterruptGuard();
    InterruptGuard(const InterruptGuard&) = delete;
    InterruptGuard& operator=(const InterruptGuard&) = delete;
    ~InterruptGuard();
};

/// Whether a signal has come since the outermost `InterruptGuard` was made.
bool interrupted();

namespace detail {

/// Linux grants more memory than it has, and kills the process that then uses it, so ask this
/// before allocating. Small sizes pass unchecked, as the check reads several files.
bool fits_in_host_memory(std::size_t bytes);

/// Whether this process can read the byte at `address`. Asking never faults.
bool host_can_read(const void* address);

/// Calls `work`, which must not throw. If it crashes, it is abandoned with no unwinding, and this
/// gives the cause.
std::optional<std::string_view> crash_in(const std::function<void()>& work);

std::string host_name();
/// Empty if the system has none for this user.
std::string user_name();
int process_id();
/// Makes `exit` skip the exit handlers that exist by now.
void skip_exit_handlers();

} // namespace detail

} // namespace baton
