#include <baton/diagnostics/doctor.hpp>

#include <baton/compute/buffer.hpp>
#include <baton/compute/remedy.hpp>
#include <baton/diagnostics/probe.cuh>
#include <baton/diagnostics/toolkit.hpp>
#include <baton/gl/api.hpp>
#include <baton/gl/headless.hpp>
#include <baton/interop/link.hpp>
#include <baton/interop/mapping.hpp>
#include <baton/interop/remedy.hpp>

#include <fmt/core.h>

namespace baton {
namespace {

constexpr Index probe_count = 4096;
constexpr Uint32 probe_start = 7;

void check_probe(const std::vector<Uint32>& values) {
    for (Index i = 0; i < probe_count; ++i)
        if (values[i] != probe_start + i)
            throw Error{Errc::driver_failed, "trust the result", "",
                        fmt::format("element {} came back wrong", i)};
}

void run_kernel(const Device& device) {
    Queue queue{device};
    Buffer<Uint32> values{queue, std::vector(probe_count, probe_start), "probe"};
    queue.launch(detail::add_own_index, probe_count, values);
    check_probe(queue.download(values));
}

/// GL writes, a kernel changes, and GL reads.
void round_trip(const Interop& interop) {
    std::vector<Uint32> values(probe_count, probe_start);
    constexpr GLsizeiptr bytes = probe_count * sizeof(Uint32);
    Queue queue{interop.device()};
    SharedBuffer<Uint32> shared{interop, probe_count, {.label = "probe"}};
    glNamedBufferSubData(shared.id(), 0, bytes, values.data());
    with_mapped(queue, read_write(shared),
                [&](auto& all) { queue.launch(detail::add_own_index, probe_count, all); });
    glGetNamedBufferSubData(shared.id(), 0, bytes, values.data());
    check_probe(values);
}

class Doctor {
public:
    explicit Doctor(const DoctorOptions& options) : options_(options), context_(options.context) {}

    Diagnosis run() {
        check_gl();
        const Device device = check_cuda().value_or(Device{{.backend = Backend::cpu}});
        diagnosis_.backend = device.backend();
        if (context_) check_routes(device);
        attempt("nvrtc", detail::describe_nvrtc, [](const Error&) {
            return "To compile for a GPU at run time, build with the CUDA toolkit and point "
                   "CUDA_HOME at it.";
        });
        return std::move(diagnosis_);
    }

private:
    using Remedy = std::function<std::string(const Error&)>;

    bool attempt(const std::string& name, const std::function<std::string()>& examine,
                 const Remedy& remedy) {
        try {
            diagnosis_.checks.push_back({name, true, examine()});
        } catch (const Error& error) {
            diagnosis_.checks.push_back({name, false, std::string{error.cause()}, remedy(error)});
        }
        return diagnosis_.checks.back().ok;
    }

    void check_gl() {
        const auto examine = [&] {
            if (!context_) context_ = headless_.emplace().context();
            return fmt::format("{} by {}, version {}", context_->renderer(), context_->vendor(),
                               context_->version());
        };
        attempt("gl", examine,
                [](const Error&) { return "Install a driver with OpenGL 4.5, or Mesa."; });
    }

    /// Gives the device that samples would use, if it runs kernels.
    std::optional<Device> check_cuda() {
        const Remedy remedy = [&](const Error& error) {
            return cuda_remedy(error, options_.surroundings);
        };
        std::optional<Device> working;
        const auto examine_kernels = [&] {
            const Device device{
                {.backend = Backend::cuda,
                 .index = context_ ? detail::cuda_device_of_gl(options_.driver) : std::nullopt,
                 .driver = options_.driver}};
            run_kernel(device);
            working = device;
            return "run on " + device.name();
        };
        // Each stands on the one before, so only the first cause is told.
        if (attempt(
                "driver", [&] { return detail::describe_driver(options_.driver); }, remedy) &&
            attempt("devices", [&] { return detail::describe_devices(options_.driver); }, remedy))
            attempt("kernels", examine_kernels, remedy);
        return working;
    }

    void check_routes(const Device& device) {
        const bool on_gpu = device.backend() == Backend::cuda;
        const Remedy share = [&](const Error&) {
            return on_gpu ? sharing_remedy(context_->vendor(), context_->renderer(),
                                           options_.surroundings)
                          : "Get CUDA working first.";
        };
        const auto same_gpu = [&]() -> std::string {
            if (const auto index = detail::cuda_device_of_gl(options_.driver))
                return fmt::format("GL runs on cuda:{}", *index);
            throw Error{Errc::unavailable, "share", "",
                        "GL runs on " + context_->renderer() + ", which CUDA does not see"};
        };
        if (on_gpu) attempt("one gpu", same_gpu, share);

        const Remedy copy = [](const Error&) {
            return "This should always work; try another GL driver.";
        };
        for (const Route route : {Route::map, Route::copy}) {
            const auto examine = [&] {
                round_trip({*context_, device, route});
                return "data went from GL to a kernel and back";
            };
            if (attempt(fmt::format("route {}", to_string(route)), examine,
                        route == Route::copy ? copy : share) &&
                !diagnosis_.route)
                diagnosis_.route = route;
        }
    }

    const DoctorOptions& options_;
    std::optional<gl::HeadlessContext> headless_;
    std::optional<gl::Context> context_;
    Diagnosis diagnosis_;
};

} // namespace

Diagnosis diagnose(const DoctorOptions& options) {
    return Doctor{options}.run();
}

} // namespace baton
