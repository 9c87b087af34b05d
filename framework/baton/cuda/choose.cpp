#include <baton/cuda/choose.hpp>

#include <baton/core/text.hpp>

#include <fmt/ranges.h>

#include <map>

namespace baton::cuda {
namespace {

/// Why the device does not match the choice; empty if it does.
std::string why_unsuited(const Device& device, const DeviceChoice& choice) {
    if (lower_case(device.name()).find(lower_case(choice.name)) == std::string::npos)
        return fmt::format(R"(it is "{}", not "{}")", device.name(), choice.name);
    if (device.capability() < choice.least)
        return fmt::format("its capability is {}, below {}", to_string(device.capability()),
                           to_string(choice.least));
    return {};
}

} // namespace

Context open_context(const DeviceChoice& choice, const std::shared_ptr<const Driver>& driver) {
    std::vector<std::string> failures, unsuited;
    const auto note = [](auto& reasons, const Device& device, std::string_view reason) {
        reasons.push_back(fmt::format("cuda:{}: {}", device.index(), reason));
    };

    std::multimap<double, Device, std::greater<>> ranked;
    for (const Device& device :
         choice.index ? std::vector{Device{*choice.index, driver}} : Device::all(driver)) {
        try {
            if (const std::string reason = why_unsuited(device, choice); reason.empty())
                ranked.emplace(device.peak_flops(), device);
            else
                note(unsuited, device, reason);
        } catch (const DriverError& error) {
            note(failures, device, error.cause());
        }
    }

    for (const auto& [speed, device] : ranked) {
        try {
            Context context{device};
            if (!failures.empty() && choice.notify)
                choice.notify(fmt::format("using cuda:{} ({}) in place of {}", device.index(),
                                          device.name(), fmt::join(failures, "; ")));
            return context;
        } catch (const DriverError& error) {
            note(failures, device, error.cause());
        }
    }

    failures.insert(failures.end(), unsuited.begin(), unsuited.end());
    if (failures.empty()) failures.emplace_back("this machine shows none");
    throw Error{Errc::unavailable, "open a CUDA device", "",
                fmt::format("{}", fmt::join(failures, "; "))};
}

} // namespace baton::cuda
