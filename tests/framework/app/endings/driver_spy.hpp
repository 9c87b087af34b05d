// Wraps a real or fake driver, to record its calls, find leaked objects and inject a failure.
#pragma once

#include <baton/cuda/driver.hpp>
#include <baton/kernel/portable.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <cstring>
#include <map>
#include <set>

namespace baton::test {

/// Only one may exist at a time, and only one thread may use it.
class DriverSpy {
public:
    struct Failure {
        Index at = ~Index{0}; ///< How many calls go before it.
        /// CUDA_ERROR_ILLEGAL_ADDRESS is sticky, so later calls give it too.
        CUresult result = CUDA_ERROR_UNKNOWN;
    };

    DriverSpy(std::shared_ptr<const cuda::Driver> inner, Failure failure)
        : inner_(std::move(inner)), failure_(failure) {
        current = this;
    }
    DriverSpy(const DriverSpy&) = delete;
    DriverSpy& operator=(const DriverSpy&) = delete;
    ~DriverSpy() { current = nullptr; }

    /// The driver for Baton to use. The calls that initialise it are not recorded.
    std::shared_ptr<const cuda::Driver> open() {
        std::map<std::string, void*> functions;
#define BATON_WRAP(name, version, need)                                                            \
    if (inner_->name) functions["cu" #name] = wrapper<&cuda::Driver::name>(inner_->name.function);
        BATON_DRIVER_CALLS(BATON_WRAP)
#undef BATON_WRAP
        functions["cuInit"] = reinterpret_cast<void*>(inner_->Init.function);
        functions["cuGetErrorName"] = reinterpret_cast<void*>(inner_->GetErrorName.function);
        functions["cuGetErrorString"] = reinterpret_cast<void*>(inner_->GetErrorString.function);
        return std::make_shared<const cuda::Driver>(
            cuda::DriverOptions{.find = [&](const char* name, int) { return functions[name]; }});
    }

    /// Whether the call undoes another. It is made even when it is to fail: nobody could retry it.
    static bool undoes(std::string_view call) {
        return call == "cuCtxPopCurrent" || call == "cuGraphicsUnmapResources" ||
               std::ranges::count(pairs, call, &Pair::release) > 0;
    }

    std::vector<std::string_view> calls;
    /// What is made and not yet released, by the call that would release it.
    std::multiset<std::pair<std::string_view, Uint64>> held;

private:
    struct Pair {
        std::string_view make, release;
        bool by_value; ///< The first argument is the handle, and not where to put it.
    };
    static constexpr auto pairs = std::to_array<Pair>({
        {"cuDevicePrimaryCtxRetain", "cuDevicePrimaryCtxRelease"},
        {"cuStreamCreateWithPriority", "cuStreamDestroy"},
        {"cuEventCreate", "cuEventDestroy"},
        {"cuModuleLoadDataEx", "cuModuleUnload"},
        {"cuMemAlloc", "cuMemFree"},
        {"cuMemAllocPitch", "cuMemFree"},
        {"cuMemHostAlloc", "cuMemFreeHost"},
        {"cuMemHostRegister", "cuMemHostUnregister", true},
        {"cuMemCreate", "cuMemRelease"},
        {"cuMemAddressReserve", "cuMemAddressFree"},
        {"cuMemMap", "cuMemUnmap", true},
        {"cuArray3DCreate", "cuArrayDestroy"},
        {"cuTexObjectCreate", "cuTexObjectDestroy"},
        {"cuSurfObjectCreate", "cuSurfObjectDestroy"},
        {"cuGraphicsGLRegisterBuffer", "cuGraphicsUnregisterResource"},
        {"cuGraphicsGLRegisterImage", "cuGraphicsUnregisterResource"},
    });

    /// These too are made anyway. On a real GPU, going on without them could cause a real fault.
    static bool waits(std::string_view call) { return call.ends_with("Synchronize"); }

    template <class First = int, class... Rest> static Uint64 first_of(First first = 0, Rest...) {
        if constexpr (std::is_class_v<First>)
            return 0;
        else
            return Uint64(first);
    }

    template <auto call, class... Arguments> static void* wrapper(CUresult (*)(Arguments...)) {
        return reinterpret_cast<void*>(+[](Arguments... arguments) {
            const auto& inner = (*current->inner_).*call;
            const CUresult injected = current->begin(inner.name);
            if (injected != CUDA_SUCCESS && !undoes(inner.name) && !waits(inner.name))
                return injected;
            const CUresult result = inner.function(arguments...);
            if (result == CUDA_SUCCESS) current->track_handle(inner.name, first_of(arguments...));
            return injected != CUDA_SUCCESS ? injected : result;
        });
    }

    CUresult begin(std::string_view call) {
        const Index number = calls.size();
        calls.push_back(call);
        // A context can still be made current after a fault.
        const bool sticky = failure_.result == CUDA_ERROR_ILLEGAL_ADDRESS;
        const bool fails =
            sticky ? number >= failure_.at && !call.ends_with("Current") : number == failure_.at;
        return fails ? failure_.result : CUDA_SUCCESS;
    }

    void track_handle(std::string_view call, Uint64 handle) {
        if (const auto made = std::ranges::find(pairs, call, &Pair::make); made != pairs.end()) {
            if (!made->by_value) std::memcpy(&handle, reinterpret_cast<void*>(handle), 8);
            held.emplace(made->release, made == pairs.begin() ? 0 : handle);
        } else if (std::ranges::count(pairs, call, &Pair::release) > 0) {
            EXPECT_TRUE(held.extract(std::pair{call, call == pairs[0].release ? 0 : handle}))
                << call << " of what is not held";
        }
    }

    static inline DriverSpy* current = nullptr; // Driver calls have no user pointer.
    std::shared_ptr<const cuda::Driver> inner_;
    Failure failure_;
};

} // namespace baton::test
