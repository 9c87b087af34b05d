#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

namespace baton {

/// Every failure that Baton can foresee has a name here, for programs and tests to check.
enum class Errc {
    // The user's mistakes: a program exits with 2.
    bad_usage, ///< A flag, setting or output path that cannot work.
    bad_input, ///< A file that is missing, damaged or too large.

    // Failures of the machine or its drivers.
    unavailable,   ///< A driver, device, display, library or route that is not there.
    unsupported,   ///< Something that this back end, route or format cannot do.
    out_of_memory, ///< Host, device or GL memory ran out.
    driver_failed, ///< A call to CUDA failed. Driver calls throw a `cuda::DriverError`.
    gl_failed,     ///< A GL, EGL or GLFW call failed.
    io_failed,     ///< The operating system refused a read or write.
    not_finite,    ///< A simulation reached infinity or not-a-number.
    wrong_result,  ///< A benchmark or trial found data other than what it sent.

    // The calling program's mistakes.
    bad_argument,        ///< A value outside what the function takes.
    size_mismatch,       ///< Two extents that must agree and do not.
    out_of_range,        ///< A region, level or layer that lies outside its object.
    impossible_launch,   ///< A launch past a limit of the device or kernel.
    compile_failed,      ///< A shader or kernel has errors.
    wrong_device,        ///< Memory of one device, given to another.
    moved_from,          ///< An object that was moved or released.
    already_mapped,      ///< Mapping what is mapped.
    still_mapped,        ///< Drawing or resizing what is mapped.
    mapping_ended,       ///< Using a view after its scope.
    object_changed,      ///< The host resized or deleted a GL object that is borrowed.
    context_not_current, ///< The wrong thread, or no GL context on this one.
    context_gone,        ///< The GL context was destroyed.
};

/// The one exception type. Reads: cannot ACTION "OBJECT": CAUSE.
class Error : public std::runtime_error {
public:
    /// `object` is a label or a file name, and may be empty.
    Error(Errc code, std::string_view action, std::string_view object, std::string_view cause);

    Errc code() const noexcept { return code_; }
    std::string_view action() const noexcept;
    std::string_view object() const noexcept;
    std::string_view cause() const noexcept;

private:
    // The parts are substrings of what(), so that copying an Error cannot throw.
    Errc code_;
    std::size_t action_size_, object_size_, cause_size_;
};

/// 2 for bad usage or bad input, else 1.
int exit_status(const std::exception& failure) noexcept;

namespace detail {
/// Throws `moved_from` unless `present`.
void check_present(bool present, std::string_view kind);
} // namespace detail

} // namespace baton
