// The fake driver, with the rest of what a sample's run needs.
#pragma once

#include <support/fake_driver_cuda.hpp>

#include <baton/launch/limits.hpp>

#include <glad/gl.h>
#include <gtest/gtest.h>

#include <span>
#include <utility>

namespace baton::test {

/// Adds events, kernels that do nothing, and the map route, on which a buffer's bytes do reach GL.
/// It fails the test if a resource is mapped twice, or outlives its GL object.
class FakeInteropDriver {
public:
    FakeInteropDriver() {
        current = this;
        // Leaves the check for leaked objects to `DriverSpy`.
        fake_.refuse = [](std::string_view) { return CUDA_SUCCESS; };
        add_kernels();
        add_graphics();
    }
    FakeInteropDriver(const FakeInteropDriver&) = delete;
    FakeInteropDriver& operator=(const FakeInteropDriver&) = delete;
    ~FakeInteropDriver() { current = nullptr; }

    std::shared_ptr<const cuda::Driver> open(cuda::DriverOptions options = {}) {
        options.find = [this](const char* name, int version) {
            return added_.contains(name) ? added_[name] : base_->options().find(name, version);
        };
        return std::make_shared<const cuda::Driver>(std::move(options));
    }

    FakeDriver& base() { return fake_; }

    /// How many resources were unregistered while mapped.
    int left_mapped = 0;

private:
    struct Resource {
        GLuint id;
        GLenum target;
        bool mapped = false;
        std::vector<std::byte> bytes;
    };

    template <class Output, class Value> static CUresult give(Output* output, Value value) {
        *output = Output(value);
        return CUDA_SUCCESS;
    }

#define BATON_ADD(name, ...)                                                                       \
    added_["cu" #name] =                                                                           \
        reinterpret_cast<void*>(static_cast<decltype(cuda::Driver::name.function)>(__VA_ARGS__))

    static int attribute(CUdevice_attribute which) {
        const DeviceLimits limits = limits_of({9, 0});
        switch (which) {
        case CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR: return 9;
        case CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR: return 0;
        case CU_DEVICE_ATTRIBUTE_MAX_BLOCKS_PER_MULTIPROCESSOR: return limits.blocks_per_sm;
        case CU_DEVICE_ATTRIBUTE_MAX_REGISTERS_PER_BLOCK:
        case CU_DEVICE_ATTRIBUTE_MAX_REGISTERS_PER_MULTIPROCESSOR: return limits.registers_per_sm;
        case CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_MULTIPROCESSOR:
            return int(limits.shared_per_sm);
        default: return limits.threads_per_block;
        }
    }

    void add_kernels() {
        const auto succeed = [](auto...) { return CUDA_SUCCESS; };
        const auto make = [](auto handle, auto...) { return give(handle, ++current->handles_); };
        const auto finish = [](auto) { return current->base_->CtxSynchronize.function(); };
        BATON_ADD(DeviceGetAttribute,
                  [](auto value, auto which, auto) { return give(value, attribute(which)); });
        BATON_ADD(FuncGetAttribute, [](auto value, auto which, auto) {
            return give(value, which == CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK ? 1024
                               : which == CU_FUNC_ATTRIBUTE_NUM_REGS            ? 32
                                                                                : 0);
        });
        BATON_ADD(LaunchKernel, succeed);
        BATON_ADD(EventCreate, make);
        BATON_ADD(EventDestroy, succeed);
        BATON_ADD(EventRecord, succeed);
        BATON_ADD(EventQuery, finish);
        BATON_ADD(EventSynchronize, finish);
        BATON_ADD(EventElapsedTime, [](auto time, auto...) { return give(time, 0.01); });
        BATON_ADD(SurfObjectCreate, make);
        BATON_ADD(SurfObjectDestroy, succeed);
    }

    static CUresult register_resource(CUgraphicsResource* handle, GLuint id, GLenum target) {
        give(handle, ++current->handles_);
        current->resources_[*handle] = {id, target};
        return CUDA_SUCCESS;
    }

    template <bool mapped>
    static CUresult set_mapped(unsigned count, CUgraphicsResource* all, CUstream) {
        current->base_->CtxSynchronize.function();
        for (CUgraphicsResource handle : std::span{all, count}) {
            Resource& resource = current->resources_.at(handle);
            EXPECT_NE(std::exchange(resource.mapped, mapped), mapped) << "mapped or unmapped twice";
            if (resource.target != GL_BUFFER) continue;
            GLint size = 0;
            glGetNamedBufferParameteriv(resource.id, GL_BUFFER_SIZE, &size);
            resource.bytes.resize(Index(size));
            if (mapped)
                glGetNamedBufferSubData(resource.id, 0, size, resource.bytes.data());
            else
                glNamedBufferSubData(resource.id, 0, size, resource.bytes.data());
        }
        return CUDA_SUCCESS;
    }

    void add_graphics() {
        BATON_ADD(GLGetDevices,
                  [](auto count, auto device, auto...) { return give(count, 1), give(device, 0); });
        BATON_ADD(GraphicsGLRegisterBuffer, [](auto handle, auto id, auto) {
            return register_resource(handle, id, GL_BUFFER);
        });
        BATON_ADD(GraphicsGLRegisterImage, [](auto handle, auto id, auto target, auto) {
            return register_resource(handle, id, target);
        });
        BATON_ADD(GraphicsUnregisterResource, [](auto handle) {
            const Resource& resource = current->resources_.at(handle);
            EXPECT_TRUE((resource.target == GL_BUFFER ? glIsBuffer : glIsTexture)(resource.id));
            current->left_mapped += resource.mapped;
            current->resources_.erase(handle);
            return CUDA_SUCCESS;
        });
        BATON_ADD(GraphicsResourceSetMapFlags, [](auto...) { return CUDA_SUCCESS; });
        BATON_ADD(GraphicsMapResources, set_mapped<true>);
        BATON_ADD(GraphicsUnmapResources, set_mapped<false>);
        BATON_ADD(GraphicsResourceGetMappedPointer, [](auto address, auto size, auto handle) {
            std::vector<std::byte>& bytes = current->resources_.at(handle).bytes;
            return give(size, bytes.size()), give(address, bytes.data());
        });
        BATON_ADD(GraphicsSubResourceGetMappedArray,
                  [](auto array, auto handle, auto...) { return give(array, handle); });
    }
#undef BATON_ADD

    static inline FakeInteropDriver* current = nullptr;
    FakeDriver fake_;
    std::shared_ptr<const cuda::Driver> base_ = fake_.open();
    std::map<std::string, void*> added_;
    std::map<CUgraphicsResource, Resource> resources_;
    Index handles_ = 0;
};

} // namespace baton::test
