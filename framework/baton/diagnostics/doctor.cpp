#include <baton/diagnostics/doctor.hpp>

#include <baton/compute/buffer.hpp>
#include <baton/compute/internal/remedy.hpp>
#include <baton/core/process.hpp>
#include <baton/diagnostics/detail/toolkit.hpp>
#include <baton/gl/headless.hpp>
#include <baton/interop/internal/remedy.hpp>
#include <baton/interop/mapping.hpp>
#include <kernels/diagnostics/probe.cuh>

#include <fmt/core.h>
#include <glad/gl.h>

namespace baton {
namespace {

constexpr Index probe_count = 4096;
constexpr Uint32 probe_start = 7;

void check_probe(const std::vector<Uint32>& values) {
    for (Index i = 0; i < probe_count; ++i)
        if (values[i] != probe_start + i)
            throw Error{Errc::wrong_result, "trust the result", "",
                        fmt::format("element {} came back wrong", i)};
}

void run_kernel(const Device& device) {
    Queue queue{device};
    Buffer<Uint32> values{queue, std::vector(probe_count, probe_start), "probe"};
    queue.launch(detail::add_own_index, probe_count, values);
    check_probe(queue.download(values));
}

/// GL writes, a kernel changes, and GL reads. The export route goes one way, so there the device
/// also writes the initial values.
std::string round_trip(const Interop& interop, Route route) {
    const bool one_way = route == Route::exported;
    std::vector<Uint32> values(probe_count, probe_start);
    constexpr GLsizeiptr bytes = probe_count * sizeof(Uint32);
    Queue queue{interop.device()};
    SharedBuffer<Uint32> shared{
        interop,
        probe_count,
        {.label = "probe", .access = one_way ? Access::write : Access::read_write, .route = route}};
    if (!one_way) glNamedBufferSubData(shared.id(), 0, bytes, values.data());
    with_mapped(queue, one_way ? write(shared) : read_write(shared), [&](auto& all) {
        if (one_way) queue.copy(values, all);
        queue.launch(detail::add_own_index, probe_count, all);
    });
    interop.drain();
    glGetNamedBufferSubData(shared.id(), 0, bytes, values.data());
    check_probe(values);
    return one_way ? "data went from a kernel to GL" : "data went from GL to a kernel and back";
}

Process start_ffmpeg() {
    try {
        return Process{{"ffmpeg", "-version"}};
    } catch (const Error& error) {
        throw Error{Errc::unavailable, "run", "ffmpeg",
                    fmt::format("it does not start from PATH ({})", error.cause())};
    }
}

std::string describe_ffmpeg(double patience_seconds) {
    Process ffmpeg = start_ffmpeg();
    const std::optional<int> status = ffmpeg.wait_for(patience_seconds);
    const auto first_line = [](const std::string& text) { return text.substr(0, text.find('\n')); };
    if (status != 0)
        throw Error{Errc::unavailable, "run", "ffmpeg",
                    status ? fmt::format("it ended with status {}: {}", *status,
                                         first_line(ffmpeg.errors()))
                           : fmt::format("it gave no answer in {:g} s", patience_seconds)};
    const std::string line = first_line(ffmpeg.output());
    return line.substr(0, line.find(" Copyright"));
}

void ignore_notice(std::string_view /*notice*/) {}

class Doctor {
public:
    explicit Doctor(const DoctorOptions& options) : options_(options), context_(options.context) {}

    Diagnosis run() {
        check_gl();
        check_cuda();
        if (gpu_) diagnosis_.backend = Backend::cuda;
        if (context_) check_sharing();
        run_check("nvrtc", detail::describe_nvrtc,
                  toolkit_remedy("Only compiling for a GPU at run time needs it."));
        run_check("cufft", detail::describe_cufft,
                  toolkit_remedy("Only Fourier transforms on a GPU need it."));
        run_check(
            "ffmpeg", [&] { return describe_ffmpeg(options_.patience_seconds); },
            always("Install ffmpeg, in a folder on PATH. Only video files need it."));
        if (options_.progress) options_.progress(diagnosis_, {});
        return std::move(diagnosis_);
    }

private:
    using Remedy = std::function<std::string(const Error&)>;

    static Remedy always(const std::string& text) {
        return [text](const Error&) { return text; };
    }
    static Remedy toolkit_remedy(const std::string& need) {
        return always("Build with the CUDA toolkit, and point CUDA_HOME at it. " + need);
    }

    /// `if_lost` is the remedy for a check that hung or crashed, where that differs.
    bool run_check(const std::string& name, const std::function<std::string()>& examine,
                   const Remedy& remedy, const Remedy& if_lost = nullptr) {
        const auto fail = [&](const Error& error, const Remedy& advise) {
            diagnosis_.checks.push_back({name, false, std::string{error.cause()}, advise(error)});
            return false;
        };
        if (const auto lost = options_.given_up.find(name); lost != options_.given_up.end())
            return fail({Errc::unavailable, "check", name, lost->second},
                        if_lost ? if_lost : remedy);
        if (options_.progress) options_.progress(diagnosis_, name);
        try {
            diagnosis_.checks.push_back({name, true, examine()});
            return true;
        } catch (const Error& error) {
            return fail(error, remedy);
        } catch (const std::exception& other) {
            return fail({Errc::unavailable, "check", name, other.what()}, remedy);
        }
    }

    void check_gl() {
        const auto examine = [&] {
            if (!context_) context_ = headless_.emplace().context();
            return fmt::format("{} by {}, version {}{}", context_->renderer(), context_->vendor(),
                               context_->version(), context_->is_software() ? ", in software" : "");
        };
        const std::string remedy =
            options_.surroundings.in_container
                ? "Start the container with NVIDIA_DRIVER_CAPABILITIES=all, or install Mesa in it."
                : "Install a driver with OpenGL 4.5, or Mesa.";
        if (!run_check("gl", examine, always(remedy),
                       always("The GL driver is stuck or broken; look in dmesg, and restart the "
                              "machine.")))
            context_.reset();
    }

    /// Leaves in `gpu_` the device that samples would use, if it runs kernels.
    void check_cuda() {
        const auto step = [&](const char* name, const std::function<std::string()>& examine) {
            return run_check(
                name, examine,
                [&](const Error& error) {
                    return detail::cuda_remedy(error, options_.surroundings);
                },
                always("The NVIDIA driver is stuck or broken; look for Xid in dmesg, and restart "
                       "the machine. Until then samples need --device cpu."));
        };
        const auto examine_driver = [&] {
            if (options_.open_driver) driver_ = options_.open_driver();
            return detail::describe_driver(driver_);
        };
        const auto examine_kernels = [&] {
            const Device device{
                {.backend = Backend::cuda,
                 .index = context_ ? detail::cuda_device_of_gl(driver_) : std::nullopt,
                 .driver = driver_}};
            run_kernel(device);
            gpu_ = device;
            return "run on " + device.name();
        };
        // Each check depends on the one before, so only the first failure is reported.
        has_devices_ = step("driver", examine_driver) &&
                       step("devices", [&] { return detail::describe_devices(driver_); });
        if (has_devices_) step("kernels", examine_kernels);
    }

    void check_sharing() {
        const Remedy share = always(detail::sharing_remedy(context_->vendor(), context_->renderer(),
                                                           options_.surroundings));
        const auto same_gpu = [&]() -> std::string {
            if (const auto index = detail::cuda_device_of_gl(driver_))
                return fmt::format("GL runs on cuda:{}", *index);
            throw Error{Errc::unavailable, "share", "",
                        "GL runs on " + context_->renderer() + ", which CUDA does not see"};
        };
        const bool one_gpu = has_devices_ && run_check("one gpu", same_gpu, share);

        const Device device = gpu_.value_or(Device{{.backend = Backend::cpu}});
        for (const Route route : all_routes) {
            const auto examine = [&] {
                return round_trip({*context_, device, route, ignore_notice}, route);
            };
            const Remedy remedy =
                route == Route::copy ? always("This should always work; try another GL driver.")
                : !gpu_              ? always("Get CUDA working first.")
                : !one_gpu           ? always("Get GL onto the GPU first, as above.")
                : route == Route::map
                    ? share
                    : always("Update the NVIDIA driver. Samples take another route meanwhile.");
            // Only resources that allow for its lag take `export`.
            if (run_check(fmt::format("route {}", to_string(route)), examine, remedy) &&
                route != Route::exported && !diagnosis_.route)
                diagnosis_.route = route;
        }
    }

    const DoctorOptions& options_;
    std::optional<gl::HeadlessContext> headless_;
    std::optional<gl::Context> context_;
    std::shared_ptr<const cuda::Driver> driver_; ///< Null for the machine's own.
    bool has_devices_ = false;
    std::optional<Device> gpu_;
    Diagnosis diagnosis_;
};

} // namespace

Diagnosis diagnose(const DoctorOptions& options) {
    return Doctor{options}.run();
}

Json to_json(const Diagnosis& diagnosis) {
    Json::List checks;
    for (const Check& check : diagnosis.checks)
        checks.push_back(Json::object({{"name", check.name},
                                       {"ok", check.ok},
                                       {"detail", check.detail},
                                       {"remedy", check.remedy}}));
    return Json::object({{"backend", to_string(diagnosis.backend)},
                         {"route", diagnosis.route ? Json{to_string(*diagnosis.route)} : Json{}},
                         {"checks", checks}});
}

} // namespace baton
