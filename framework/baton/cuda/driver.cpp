#include <baton/cuda/driver.hpp>

#include <baton/core/system.hpp>
#include <baton/cuda/detail/imitation.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace baton::cuda {
namespace {

enum class Need { required, optional };

Error no_driver(std::string_view cause) {
    return {Errc::unavailable, "open the CUDA driver", "", cause};
}

Errc kind_of(CUresult result) {
    switch (result) {
    case CUDA_ERROR_OUT_OF_MEMORY: return Errc::out_of_memory;
    case CUDA_ERROR_NO_DEVICE:
    case CUDA_ERROR_STUB_LIBRARY:
    case CUDA_ERROR_SYSTEM_DRIVER_MISMATCH:
    case CUDA_ERROR_COMPAT_NOT_SUPPORTED_ON_DEVICE: return Errc::unavailable;
    default: return Errc::driver_failed;
    }
}

bool is_sticky(CUresult result) {
    // Numbers, because older toolkits lack names for some.
    constexpr std::array sticky{214, 226, 700, 702, 710, 714, 715,
                                716, 717, 718, 719, 721, 810, 911};
    return std::ranges::count(sticky, static_cast<int>(result)) > 0;
}

auto find_in_libcuda() {
    PFN_cuGetProcAddress_v12000 get_address = nullptr;
    try {
        // The bare name libcuda.so can be the toolkit's link stub.
        get_address =
            SharedLibrary{"libcuda.so.1"}.find<PFN_cuGetProcAddress_v12000>("cuGetProcAddress_v2");
    } catch (const Error& error) {
        throw no_driver(fmt::format("no NVIDIA driver is installed ({})", error.cause()));
    }
    if (!get_address) throw no_driver("the NVIDIA driver is too old; version 525 is the least");
    return [get_address](const char* name, int version) {
        void* function = nullptr;
        const CUresult result =
            get_address(name, &function, version, CU_GET_PROC_ADDRESS_LEGACY_STREAM, nullptr);
        if (result == CUDA_ERROR_STUB_LIBRARY)
            throw no_driver("libcuda.so.1 is the toolkit's link stub, not a driver");
        return result == CUDA_SUCCESS ? function : nullptr;
    };
}

} // namespace

DriverError::DriverError(CUresult result, std::string_view action, std::string_view object,
                         std::string_view cause)
    : Error(kind_of(result), action, object, cause), result_(result) {}

bool DriverError::needs_restart() const noexcept {
    return is_sticky(result_);
}

void Result::raise(std::string_view action, std::string_view object) const {
    std::string cause = fmt::format("{} gave {}", call, driver->describe(code));
    if (is_sticky(code)) {
        CUresult first = CUDA_SUCCESS;
        if (!driver->fault_.compare_exchange_strong(first, code))
            // The first report may have gone unseen, as in a destructor.
            throw DriverError{
                first, action, object,
                fmt::format("CUDA stopped at an earlier fault, {}; restart the program",
                            driver->describe(first))};
        cause += ". CUDA cannot recover from this: restart the program";
        if (code == CUDA_ERROR_LAUNCH_TIMEOUT)
            cause += ". The display's watchdog ended a kernel that ran for seconds, so give each "
                     "launch less work, or use a GPU with no display";
        else if (!driver->options().synchronize_launches)
            cause += ", with BATON_SYNC_LAUNCHES=1 to find the kernel at fault";
    }
    throw DriverError{code, action, object, cause};
}

DriverOptions DriverOptions::from_environment() {
    const std::string card = environment("BATON_IMITATE").value_or("");
    return {.find = card.empty() ? nullptr : detail::imitating(card, find_in_libcuda()),
            .trace = environment_flag("BATON_TRACE_DRIVER") ? print_notice : nullptr,
            .synchronize_launches = environment_flag("BATON_SYNC_LAUNCHES")};
}

Driver::Driver(DriverOptions options) : options_(std::move(options)) {
    if (!options_.find) options_.find = find_in_libcuda();
    const auto load = [&](auto& call, int version, Need need) {
        call.function =
            reinterpret_cast<decltype(call.function)>(options_.find(call.name, version));
        if (!call && need == Need::required)
            throw no_driver(fmt::format("the NVIDIA driver is too old: it lacks {}", call.name));
    };
#define BATON_LOAD(name, version, need) load(name, version, Need::need);
    BATON_DRIVER_CALLS(BATON_LOAD)
#undef BATON_LOAD
    Init(0).check("start the CUDA driver");
}

std::shared_ptr<const Driver> Driver::system() {
    static const auto driver = std::make_shared<const Driver>(DriverOptions::from_environment());
    return driver;
}

int Driver::version() const {
    int number = 0;
    DriverGetVersion(&number).check("read the driver's version");
    return number;
}

std::string Driver::describe(CUresult code) const {
    const char* name = nullptr;
    const char* description = nullptr;
    GetErrorName.function(code, &name);
    GetErrorString.function(code, &description);
    return fmt::format("{} ({}): {}", name ? name : "error", static_cast<int>(code),
                       description ? description : "the driver has no description");
}

CUresult Driver::before(const char* call, bool present) const {
    if (!present) return CUDA_ERROR_NOT_SUPPORTED;
    return options_.intercept ? options_.intercept(call) : CUDA_SUCCESS;
}

void Driver::after(const char* call, CUresult code) const {
    if (options_.trace)
        options_.trace(
            fmt::format("{}: {}", call, code == CUDA_SUCCESS ? "CUDA_SUCCESS" : describe(code)));
}

} // namespace baton::cuda
