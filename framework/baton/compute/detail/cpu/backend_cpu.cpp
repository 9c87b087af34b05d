// Kernels on OpenMP threads. Every call finishes its work before it returns.
#include <baton/compute/backend.hpp>

#include <baton/core/error.hpp>
#include <baton/core/system.hpp>
#include <baton/core/text.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <span>

// From <omp.h>, whose gcc copy other compilers and linters cannot read.
extern "C" int omp_get_max_threads();

namespace baton::detail {
namespace {

class HostImage final : public ImageStorage {
public:
    HostImage(const ImageShape& shape, Allocation pixels)
        : ImageStorage(shape), pixels_(std::move(pixels)) {}

    Uint64 surface() override { return reinterpret_cast<Uint64>(pixels_.get()); }

private:
    Allocation pixels_;
};

std::span<std::byte> bytes_in(ImageStorage& image, RowRange rows) {
    const Index row_bytes = image.shape().bytes() / image.shape().extent.height;
    return {reinterpret_cast<std::byte*>(image.surface()) + rows.first * row_bytes,
            rows.count * row_bytes};
}

class CompletedMarker final : public Marker {
public:
    bool done() const override { return true; }
    void wait() const override {}
};

class CpuQueue final : public QueueBackend {
public:
    void launch(const KernelCode& code, const Items& items, const LaunchOptions* /*options*/,
                void** arguments) override {
        if (!code.host_loop)
            throw Error{
                Errc::unsupported, "launch kernel", code.name,
                "it is a CUDA kernel and this is the CPU back end; launch its element twin"};
        // Many more chunks than threads, since elements can differ in cost and cores in speed.
        const Index count = items.extent.count();
        const Index chunk_size = divide_up(count, 16 * Index(omp_get_max_threads()));
        const Index chunks = divide_up(count, chunk_size);
#pragma omp parallel for schedule(dynamic) if (chunks > 1)
        for (Index i = 0; i < chunks; ++i)
            code.host_loop(arguments[0], i * chunk_size, std::min(count, (i + 1) * chunk_size));
    }

    void launch_loaded(const cuda::Function& /*kernel*/, const Work& /*work*/,
                       KernelArguments& /*arguments*/) override {
        throw Error{Errc::wrong_device, "launch a kernel of a CUDA module", "",
                    "the queue is on the CPU back end"};
    }

    void copy(const void* from, void* to, Index bytes, std::string_view /*label*/) override {
        std::memmove(to, from, bytes);
    }
    void copy_rows(const void* from, ImageStorage& to, RowRange rows,
                   std::string_view /*label*/) override {
        const std::span<std::byte> pixels = bytes_in(to, rows);
        std::memmove(pixels.data(), from, pixels.size());
    }
    void copy_rows(ImageStorage& from, void* to, RowRange rows,
                   std::string_view /*label*/) override {
        const std::span<std::byte> pixels = bytes_in(from, rows);
        std::memmove(to, pixels.data(), pixels.size());
    }
    void zero(void* data, Index bytes, std::string_view /*label*/) override {
        if (bytes > 0) std::memset(data, 0, bytes);
    }
    void finish() override {}
    std::unique_ptr<Marker> mark() override { return std::make_unique<CompletedMarker>(); }
    std::unique_ptr<StageClock> make_clock() override { return make_host_clock(); }
};

class CpuDevice final : public DeviceBackend {
public:
    std::string name() const override {
        const int threads = omp_get_max_threads();
        return fmt::format("CPU, {} thread{}", threads, threads == 1 ? "" : "s");
    }
    Index free_memory() const override { return available_host_memory(); }

    Allocation allocate(Index bytes, Placement /*where*/, const std::string& label) override {
        constexpr std::align_val_t alignment{256}; // The same as CUDA's allocations.
        void* data =
            fits_in_host_memory(bytes) ? ::operator new(bytes, alignment, std::nothrow) : nullptr;
        if (const Index free = data ? 0 : free_memory(); !data)
            throw Error{Errc::out_of_memory, "allocate", label,
                        fmt::format("it needs {}, and {}", format_bytes(double(bytes)),
                                    free < bytes ? format_bytes(double(free)) + " is free"
                                                 : "the system refuses this process that much")};
        return {data, [](void* memory) { ::operator delete(memory, alignment); }};
    }

    std::unique_ptr<ImageStorage> allocate_image(const ImageShape& shape,
                                                 const std::string& label) override {
        return host_image(shape, allocate(shape.bytes(), Placement::device, label));
    }
    std::unique_ptr<QueueBackend> make_queue() override { return std::make_unique<CpuQueue>(); }
    Index resident_blocks(const KernelCode& /*code*/, const LaunchOptions& /*options*/) override {
        return 0;
    }
};

} // namespace

std::shared_ptr<DeviceBackend> open_cpu() {
    return std::make_shared<CpuDevice>();
}

std::unique_ptr<ImageStorage> host_image(const ImageShape& shape, Allocation pixels) {
    return std::make_unique<HostImage>(shape, std::move(pixels));
}

} // namespace baton::detail
