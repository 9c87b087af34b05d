// A driver in host memory, for testing Baton's own logic. It never stands in for a run on a GPU.
#pragma once

#include <baton/cuda/driver.hpp>
#include <baton/kernel/portable.hpp>

#include <map>
#include <set>
#include <vector>

namespace baton::test {

struct FakeGpu {
    std::string name = "Fake GPU";
    int major = 9, minor = 0;
    int multiprocessors = 100;
    CUresult opening = CUDA_SUCCESS; ///< What opening it gives.
    bool has_native_code = true;     ///< Whether modules have some for it, or only PTX.
};

/// It has contexts, memory, arrays, copies, fills and empty modules; other calls give "not
/// supported". A stream's work runs only when it is waited for, so a missing wait shows. Only one
/// may exist, and one thread use it, at a time. It fails the test if an object outlives it.
class FakeDriver {
public:
    explicit FakeDriver(std::vector<FakeGpu> devices = {{}});
    FakeDriver(const FakeDriver&) = delete;
    FakeDriver& operator=(const FakeDriver&) = delete;
    ~FakeDriver();

    /// Sets the options' `find` and `intercept`.
    std::shared_ptr<const cuda::Driver> open(cuda::DriverOptions options = {});

    /// Gives the CUDA version of an older driver, such as 12000, and lacks the calls that came
    /// later. Like a real one, it then refuses a newer toolkit's PTX and, before 12030, loads in a
    /// capture.
    void pose_as(int cuda_version);

    /// The calls since it was last asked, but for those that only make a context current.
    std::vector<std::string> take_calls();
    /// This thread's contexts, the current one last.
    static std::vector<CUcontext>& stack();

    std::vector<FakeGpu> gpus;
    /// Names that `open` will not find.
    std::set<std::string> missing;
    /// Injects failures: if this returns an error, the call is not made and returns that error.
    std::function<CUresult(std::string_view name)> refuse;
    int version = CUDA_VERSION;
    Index max_pitch = 1U << 30;

    // What the calls were given.
    std::vector<CUDA_MEMCPY3D> copies;
    CUDA_RESOURCE_DESC resource{};
    CUDA_TEXTURE_DESC sampling{};

private:
    struct Calls;
    struct Allocation {
        std::vector<std::byte> storage;
        Index bytes;
        CUmemorytype type;
        int device;
    };

    std::vector<std::string> calls_;
    std::map<std::string, void*> functions_;
    std::map<CUdeviceptr, Allocation> allocations_;
    std::map<CUstream, std::vector<std::function<void()>>> work_;
    std::map<CUstream, CUcontext> streams_;
    int objects_ = 0;
    bool capturing_ = false;
};

} // namespace baton::test
