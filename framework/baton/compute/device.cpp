#include <baton/compute/device.hpp>

#include <baton/compute/internal/remedy.hpp>
#include <baton/core/text.hpp>

#include <fmt/core.h>

namespace baton {
namespace {

std::shared_ptr<detail::DeviceBackend> open(const DeviceOptions& options) {
    if (options.backend == Backend::cpu) return detail::open_cpu();
    try {
        return detail::open_cuda(options.index, options.driver, options.notify);
    } catch (const Error& error) {
        if (options.backend || options.index || error.code() == Errc::bad_usage) throw;
        options.notify(fmt::format("computing on the CPU: {}. {} --device cpu hides this notice.",
                                   error.cause(), detail::cuda_remedy(error)));
        return detail::open_cpu();
    }
}

} // namespace

std::string_view to_string(Backend backend) {
    return backend == Backend::cuda ? "cuda" : "cpu";
}

DeviceOptions parse_device(std::string_view text) {
    if (text == "auto") return {};
    if (text == "cpu") return {.backend = Backend::cpu};
    if (text == "cuda") return {.backend = Backend::cuda};
    if (constexpr std::string_view prefix = "cuda:"; text.starts_with(prefix))
        if (const auto index = parse_number<int>(text.substr(prefix.size())); index && *index >= 0)
            return {.backend = Backend::cuda, .index = index};
    throw Error{Errc::bad_usage, "use device", text, "choose auto, cpu, cuda or cuda:N"};
}

Device::Device(const DeviceOptions& options)
    : backend_(open(options)), identity_(backend_->identity()) {}

const cuda::Context& Device::cuda() const {
    if (const cuda::Context* context = backend_->context()) return *context;
    throw Error{Errc::unsupported, "use CUDA on device", name(), "it is the CPU back end"};
}

} // namespace baton
