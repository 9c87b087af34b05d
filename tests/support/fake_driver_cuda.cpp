#include "fake_driver_cuda.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cstring>
#include <utility>

namespace baton::test {
namespace {

FakeDriver* fake = nullptr; // Driver calls are plain functions, with nowhere else to find it.

constexpr Index alignment = 512;
constexpr int handles_per_device = 1000;

CUcontext context_of(int device, int number) {
    return reinterpret_cast<CUcontext>(Index(device * handles_per_device + number));
}

int current_device() {
    return int(reinterpret_cast<Index>(FakeDriver::stack().back()) / handles_per_device);
}

struct FakeArray {
    CUDA_ARRAY3D_DESCRIPTOR shape;
    bool bytes = shape.Format == CU_AD_FORMAT_UNSIGNED_INT8;
    Index pitch = shape.Width * shape.NumChannels * (bytes ? 1 : 4); // Other channels are 32-bit.
    Index rows = std::max<Index>(shape.Height, 1);
    std::vector<std::byte> pixels{pitch * rows * std::max<Index>(shape.Depth, 1)};
};
using FakeLevels = std::vector<FakeArray>;

bool has_layers(const CUDA_ARRAY3D_DESCRIPTOR& shape) {
    return shape.Flags & (CUDA_ARRAY3D_LAYERED | CUDA_ARRAY3D_CUBEMAP);
}

std::byte* row_of(CUarray array, CUdeviceptr address, Index pitch, Index rows, Index y, Index z) {
    if (auto* image = reinterpret_cast<FakeArray*>(array))
        return &image->pixels.at((z * image->rows + y) * image->pitch);
    return reinterpret_cast<std::byte*>(address + (z * rows + y) * pitch);
}

/// Makes the two mistakes that driver 580 makes with layers.
void run_copy(CUDA_MEMCPY3D job) {
    for (CUarray array : {job.srcArray, job.dstArray}) {
        const auto* image = reinterpret_cast<FakeArray*>(array);
        if (!image || !has_layers(image->shape)) continue;
        if (job.srcArray == job.dstArray) job.srcZ = job.dstZ;
        if (image->shape.Height == 0) job.srcHeight = job.dstHeight = 1;
    }
    for (Index z = 0; z < job.Depth; ++z)
        for (Index y = 0; y < job.Height; ++y)
            std::memcpy(row_of(job.dstArray, job.dstDevice, job.dstPitch, job.dstHeight,
                               job.dstY + y, job.dstZ + z) +
                            job.dstXInBytes,
                        row_of(job.srcArray, job.srcDevice, job.srcPitch, job.srcHeight,
                               job.srcY + y, job.srcZ + z) +
                            job.srcXInBytes,
                        job.WidthInBytes);
}

int attribute_of(const FakeGpu& gpu, CUdevice_attribute which) {
    switch (which) {
    case CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR: return gpu.major;
    case CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR: return gpu.minor;
    case CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT: return gpu.multiprocessors;
    case CU_DEVICE_ATTRIBUTE_TEXTURE_PITCH_ALIGNMENT: return 32;
    default: return alignment;
    }
}

template <class Output, class Value> CUresult give(Output* output, Value value) {
    if (output) *output = Output(value);
    return CUDA_SUCCESS;
}

} // namespace

// Each body takes the parameter types of the table's entry.
#define FAKE(name, ...)                                                                            \
    fake->functions_["cu" #name] =                                                                 \
        reinterpret_cast<void*>(static_cast<decltype(cuda::Driver::name.function)>(__VA_ARGS__))

struct FakeDriver::Calls {
    static CUresult count(int change) {
        fake->objects_ += change;
        return CUDA_SUCCESS;
    }

    static CUresult queue(CUstream stream, std::function<void()> work) {
        if (stack().empty()) return CUDA_ERROR_INVALID_CONTEXT;
        fake->work_[stream].push_back(std::move(work));
        return CUDA_SUCCESS;
    }

    static CUresult drain(CUstream stream) {
        for (const auto& work : std::exchange(fake->work_[stream], {})) work();
        return CUDA_SUCCESS;
    }

    static CUresult drain_all() {
        for (const auto& [stream, work] : fake->work_) drain(stream);
        return CUDA_SUCCESS;
    }

    static CUdeviceptr allocate(Index bytes, CUmemorytype type, void* existing = nullptr) {
        std::vector<std::byte> storage(existing ? 0 : bytes + alignment);
        const auto start = existing ? CUdeviceptr(existing)
                                    : (CUdeviceptr(storage.data()) / alignment + 1) * alignment;
        fake->allocations_[start] = {std::move(storage), bytes, type, current_device()};
        return start;
    }

    static CUresult free(CUdeviceptr start) {
        drain_all();
        EXPECT_EQ(fake->allocations_.erase(start), 1U) << "freed twice";
        return CUDA_SUCCESS;
    }

    template <class Word>
    static CUresult set_2d(CUdeviceptr start, Index pitch, Word word, Index width, Index height,
                           CUstream stream) {
        if (start % sizeof word != 0 || pitch % sizeof word != 0) return CUDA_ERROR_INVALID_VALUE;
        return queue(stream, [=] {
            for (Index y = 0; y < height; ++y)
                std::fill_n(reinterpret_cast<Word*>(start + y * pitch), width, word);
        });
    }

    template <class Word> static CUresult set(CUdeviceptr start, Word word, Index n, CUstream in) {
        return set_2d(start, 0, word, n, 1, in);
    }

    static CUresult query(unsigned /*count*/, CUpointer_attribute* /*which*/, void** values,
                          CUdeviceptr address) {
        for (const auto& [start, found] : fake->allocations_) {
            if (address - start >= found.bytes) continue;
            give(static_cast<unsigned*>(values[0]), found.type);
            give(static_cast<int*>(values[1]), found.device);
            give(static_cast<CUdeviceptr*>(values[2]), start);
            give(static_cast<Index*>(values[3]), found.bytes);
        }
        return CUDA_SUCCESS;
    }

    template <class Handle> static CUresult load(Handle* handle) {
        if (fake->capturing_ && fake->version < 12030) return CUDA_ERROR_STREAM_CAPTURE_UNSUPPORTED;
        if (fake->version < CUDA_VERSION && !fake->gpus[current_device()].has_native_code)
            return CUDA_ERROR_UNSUPPORTED_PTX_VERSION;
        return give(handle, Index{1});
    }

    static void add_devices_and_contexts() {
        FAKE(Init, [](auto) { return CUDA_SUCCESS; });
        FAKE(DriverGetVersion, [](auto version) { return give(version, fake->version); });
        FAKE(DeviceTotalMem, [](auto bytes, auto) { return give(bytes, 1 << 30); });
        FAKE(GetErrorName, [](auto, auto name) { return give(name, "FAKE_ERROR"); });
        FAKE(DeviceGetCount, [](auto number) { return give(number, fake->gpus.size()); });
        FAKE(DeviceGet, [](auto handle, auto index) { return give(handle, index); });
        FAKE(DeviceGetName, [](auto text, auto size, auto device) {
            fake->gpus[device].name.copy(text, size - 1);
            return CUDA_SUCCESS;
        });
        FAKE(DeviceGetAttribute, [](auto value, auto which, auto device) {
            return give(value, attribute_of(fake->gpus[device], which));
        });
        FAKE(DevicePrimaryCtxRetain, [](auto handle, auto device) {
            *handle = context_of(device, 1);
            const CUresult result = fake->gpus[device].opening;
            return result == CUDA_SUCCESS ? count(1) : result;
        });
        FAKE(DevicePrimaryCtxRelease, [](auto) { return count(-1); });
        FAKE(CtxCreate, [](auto handle, auto, auto device) {
            stack().push_back(*handle = context_of(device, 2 + fake->objects_));
            return count(1);
        });
        FAKE(CtxDestroy, [](auto) { return count(-1); });
        FAKE(CtxGetCurrent,
             [](auto handle) { return give(handle, stack().empty() ? nullptr : stack().back()); });
        FAKE(CtxGetDevice, [](auto device) { return give(device, current_device()); });
        FAKE(CtxPushCurrent, [](auto handle) { return stack().push_back(handle), CUDA_SUCCESS; });
        FAKE(CtxPopCurrent, [](auto) { return stack().pop_back(), CUDA_SUCCESS; });
        FAKE(CtxSynchronize, drain_all);
        FAKE(ModuleLoadDataEx, [](auto module, auto...) {
            const CUresult result = load(module);
            return result == CUDA_SUCCESS ? count(1) : result;
        });
        FAKE(ModuleGetFunction, [](auto function, auto...) { return load(function); });
        FAKE(ModuleUnload, [](auto) { return count(-1); });
    }

    static void add_streams() {
        FAKE(StreamCreateWithPriority, [](auto handle, auto, auto) {
            give(handle, 100 + fake->streams_.size());
            fake->streams_[*handle] = stack().back();
            return count(1);
        });
        FAKE(StreamDestroy, [](auto stream) { return drain(stream), count(-1); });
        FAKE(StreamSynchronize, drain);
        FAKE(StreamGetCtx, [](auto stream, auto context) {
            const auto found = fake->streams_.find(stream);
            return give(context, found == fake->streams_.end() ? stack().back() : found->second);
        });
        FAKE(StreamGetCaptureInfo, [](auto, auto status, auto...) { return give(status, 0); });
        FAKE(StreamBeginCapture, [](auto...) { return give(&fake->capturing_, true); });
        FAKE(StreamEndCapture, [](auto, auto graph) {
            return give(&fake->capturing_, false), give(graph, Index{1}), count(1);
        });
        FAKE(GraphDestroy, [](auto) { return count(-1); });
        FAKE(LaunchHostFunc, [](auto stream, auto function, auto data) {
            return queue(stream, [=] { function(data); });
        });
        FAKE(MemcpyAsync, [](auto to, auto from, auto bytes, auto stream) {
            return queue(stream, [=] {
                std::memcpy(reinterpret_cast<void*>(to), reinterpret_cast<void*>(from), bytes);
            });
        });
        FAKE(Memcpy3DAsync, [](auto job, auto stream) {
            fake->copies.push_back(*job);
            if (job->Height * job->Depth > 1 &&
                std::max(job->srcPitch, job->dstPitch) > fake->max_pitch)
                return CUDA_ERROR_INVALID_VALUE;
            return queue(stream, [copied = *job] { run_copy(copied); });
        });
        FAKE(MemsetD8Async, set);
        FAKE(MemsetD16Async, set);
        FAKE(MemsetD32Async, set);
        FAKE(MemsetD2D8Async, set_2d);
        FAKE(MemsetD2D16Async, set_2d);
        FAKE(MemsetD2D32Async, set_2d);
    }

    static void add_memory() {
        FAKE(MemAlloc, [](auto start, auto bytes) {
            return give(start, allocate(bytes, CU_MEMORYTYPE_DEVICE));
        });
        FAKE(MemAllocPitch, [](auto start, auto pitch, auto width, auto height, auto) {
            *pitch = (width + alignment - 1) / alignment * alignment;
            return give(start, allocate(*pitch * height, CU_MEMORYTYPE_DEVICE));
        });
        FAKE(MemHostAlloc, [](auto start, auto bytes, auto) {
            return give(start, allocate(bytes, CU_MEMORYTYPE_HOST));
        });
        FAKE(MemHostRegister, [](auto start, auto bytes, auto) {
            return allocate(bytes, CU_MEMORYTYPE_HOST, start), CUDA_SUCCESS;
        });
        FAKE(MemFree, free);
        FAKE(MemFreeHost, [](auto start) { return free(CUdeviceptr(start)); });
        FAKE(MemHostUnregister, [](auto start) { return free(CUdeviceptr(start)); });
        FAKE(MemHostGetDevicePointer,
             [](auto mapped, auto start, auto) { return give(mapped, start); });
        FAKE(PointerGetAttributes, query);
        FAKE(MemPoolCreate, [](auto pool, auto) { return give(pool, Index{1}), count(1); });
        FAKE(MemPoolSetAttribute, [](auto...) { return CUDA_SUCCESS; });
        FAKE(MemPoolDestroy, [](auto) { return count(-1); });
        FAKE(MemAllocFromPoolAsync, [](auto start, auto bytes, auto, auto) {
            return give(start, allocate(bytes, CU_MEMORYTYPE_DEVICE));
        });
        FAKE(MemAllocAsync, [](auto start, auto bytes, auto) {
            return give(start, allocate(bytes, CU_MEMORYTYPE_DEVICE));
        });
        FAKE(MemFreeAsync, [](auto start, auto) { return free(start); });
    }

    static void add_arrays() {
        FAKE(Array3DCreate, [](auto array, auto shape) {
            *array = reinterpret_cast<CUarray>(new FakeArray{*shape});
            return count(1);
        });
        FAKE(Array3DGetDescriptor, [](auto shape, auto array) {
            return give(shape, reinterpret_cast<FakeArray*>(array)->shape);
        });
        FAKE(ArrayDestroy, [](auto array) {
            drain_all();
            delete reinterpret_cast<FakeArray*>(array);
            return count(-1);
        });
        FAKE(MipmappedArrayCreate, [](auto chain, auto first, auto levels) {
            auto made = std::make_unique<FakeLevels>();
            const auto halve = [](Index& side) { side = side > 1 ? side / 2 : side; };
            for (auto shape = *first; made->size() < levels;
                 halve(shape.Width), halve(shape.Height)) {
                made->push_back({shape});
                if (!has_layers(shape)) halve(shape.Depth);
            }
            return give(chain, made.release()), count(1);
        });
        FAKE(MipmappedArrayGetLevel, [](auto array, auto chain, auto level) {
            return give(array, &reinterpret_cast<FakeLevels*>(chain)->at(level));
        });
        FAKE(MipmappedArrayDestroy, [](auto chain) {
            drain_all();
            delete reinterpret_cast<FakeLevels*>(chain);
            return count(-1);
        });
        FAKE(TexObjectCreate, [](auto texture, auto resource, auto sampling, auto) {
            fake->resource = *resource;
            fake->sampling = *sampling;
            return give(texture, 1), count(1);
        });
        FAKE(TexObjectDestroy, [](auto) { return count(-1); });
    }
};

FakeDriver::FakeDriver(std::vector<FakeGpu> devices) : gpus(std::move(devices)) {
    fake = this;
    Calls::add_devices_and_contexts();
    Calls::add_streams();
    Calls::add_memory();
    Calls::add_arrays();
#define BATON_UNSUPPORTED(name, version, need)                                                     \
    if (!functions_.contains("cu" #name))                                                          \
        FAKE(name, [](auto...) { return CUDA_ERROR_NOT_SUPPORTED; });
    BATON_DRIVER_CALLS(BATON_UNSUPPORTED)
#undef BATON_UNSUPPORTED
}

FakeDriver::~FakeDriver() {
    if (!refuse) {
        EXPECT_EQ(objects_, 0) << "driver objects are left";
        EXPECT_EQ(allocations_.size(), 0U) << "memory is left";
        EXPECT_EQ(stack().size(), 0U) << "contexts are left pushed";
    }
    stack().clear();
    fake = nullptr;
}

std::shared_ptr<const cuda::Driver> FakeDriver::open(cuda::DriverOptions options) {
    options.find = [this](const char* name, int /*version*/) {
        return missing.contains(name) ? nullptr : functions_.at(name);
    };
    options.intercept = [this](std::string_view name) {
        if (!name.ends_with("Current")) calls_.emplace_back(name);
        return refuse ? refuse(name) : CUDA_SUCCESS;
    };
    return std::make_shared<const cuda::Driver>(std::move(options));
}

void FakeDriver::pose_as(int cuda_version) {
    version = cuda_version;
#define BATON_DROP_IF_NEWER(name, since, need)                                                     \
    if ((since) > version) missing.insert("cu" #name);
    BATON_DRIVER_CALLS(BATON_DROP_IF_NEWER)
#undef BATON_DROP_IF_NEWER
}

std::vector<std::string> FakeDriver::take_calls() {
    return std::exchange(calls_, {});
}

std::vector<CUcontext>& FakeDriver::stack() {
    thread_local std::vector<CUcontext> contexts;
    return contexts;
}

} // namespace baton::test
