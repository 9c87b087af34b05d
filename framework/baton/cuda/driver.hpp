// The CUDA driver, opened at run time so that a program starts on machines without one.
#pragma once

#include <baton/core/error.hpp>
#include <baton/core/log.hpp>
#include <baton/cuda/calls.hpp>

#include <atomic>
#include <functional>
#include <memory>

namespace baton::cuda {

class Driver;

/// A failed driver call. The cause holds the call, and the driver's code, name and description.
class DriverError : public Error {
public:
    DriverError(CUresult result, std::string_view action, std::string_view object,
                std::string_view cause);

    CUresult result() const noexcept { return result_; }
    /// Whether it is sticky: a fault after which CUDA does no more work in this process.
    bool needs_restart() const noexcept;

private:
    CUresult result_;
};

/// What a driver call returned.
struct [[nodiscard]] Result {
    CUresult code;
    const char* call;
    const Driver* driver;

    bool ok() const { return code == CUDA_SUCCESS; }
    /// Throws a `DriverError` on failure. No text is built on success.
    void check(std::string_view action, std::string_view object = {}) const {
        if (!ok()) raise(action, object);
    }
    /// For clean-up, which must go on whatever happened.
    void ignore() const {}

private:
    [[noreturn]] void raise(std::string_view action, std::string_view object) const;
};

struct DriverOptions {
    /// Finds a call by its name and version, in place of libcuda. Null means that it is missing.
    std::function<void*(const char* name, int version)> find{};
    /// Sees each call's name first. Any answer but success is returned in place of making the call.
    std::function<CUresult(std::string_view name)> intercept{};
    /// Gets a line for each call, such as "cuMemAlloc: CUDA_SUCCESS", from the thread that made it.
    Notify trace{};
    /// Waits after each launch, so that a fault names its kernel.
    bool synchronize_launches = false;

    /// The options of the system's driver: BATON_TRACE_DRIVER traces to standard error,
    /// BATON_SYNC_LAUNCHES sets `synchronize_launches`, and BATON_IMITATE poses as a smaller card.
    static DriverOptions from_environment();
};

/// One entry of the table: `driver.MemAlloc(&address, bytes).check("allocate", label)`.
template <class Function> struct Call;

template <class... Arguments> struct Call<CUresult (*)(Arguments...)> {
    const Driver* driver;
    const char* name;
    CUresult (*function)(Arguments...) = nullptr;

    Result operator()(Arguments... arguments) const;
    /// False for an optional call that this driver lacks; making it gives "not supported".
    explicit operator bool() const { return function != nullptr; }
};

/// The table of driver calls. Wraps cuGetProcAddress, cuInit and cuDriverGetVersion.
class Driver {
public:
    /// Throws `unavailable` if there is no usable driver, with the reason.
    explicit Driver(DriverOptions options = {});
    Driver(const Driver&) = delete;
    Driver& operator=(const Driver&) = delete;

    /// The machine's driver, opened on first use.
    static std::shared_ptr<const Driver> system();
    /// `stand_in`, unless that is null.
    static std::shared_ptr<const Driver> system_unless(std::shared_ptr<const Driver> stand_in) {
        return stand_in ? std::move(stand_in) : system();
    }

    const DriverOptions& options() const { return options_; }
    /// The first sticky error that was reported, or success.
    CUresult fault() const { return fault_.load(std::memory_order_relaxed); }

    /// The newest CUDA that it supports, as 1000 * major + 10 * minor.
    int version() const;
    /// "CUDA_ERROR_OUT_OF_MEMORY (2): out of memory".
    std::string describe(CUresult code) const;

#define BATON_MEMBER(name, version, need) Call<PFN_cu##name##_v##version> name{this, "cu" #name};
    BATON_DRIVER_CALLS(BATON_MEMBER)
#undef BATON_MEMBER

private:
    template <class> friend struct Call;
    friend struct Result;

    CUresult before(const char* call, bool present) const;
    void after(const char* call, CUresult code) const;

    DriverOptions options_;
    bool has_hooks_ = options_.intercept || options_.trace;
    mutable std::atomic<CUresult> fault_ = CUDA_SUCCESS;
};

template <class... Arguments>
Result Call<CUresult (*)(Arguments...)>::operator()(Arguments... arguments) const {
    const bool plain = function && !driver->has_hooks_;
    CUresult code = plain ? CUDA_SUCCESS : driver->before(name, function != nullptr);
    if (function && code == CUDA_SUCCESS) code = function(arguments...);
    if (!plain) driver->after(name, code);
    return {code, name, driver};
}

} // namespace baton::cuda
