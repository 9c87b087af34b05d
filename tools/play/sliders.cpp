#include "sliders.hpp"

#include <baton/core/text.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <climits>
#include <limits>

namespace baton::tools {
namespace {

constexpr int max_steps = 1000;

/// The flags that every sample has. A slider with one of these names gets a prefix.
constexpr std::string_view reserved_names[]{"config", "device",  "frames", "headless", "help",
                                            "json",   "overlay", "record", "route",    "screenshot",
                                            "seed",   "size",    "trace",  "vsync"};

} // namespace

void Sliders::declare(const Build& build, bool strict) {
    auto& all = parameters_->all();
    while (all.size() > first_) all.pop_back();
    bindings_.clear();

    std::vector<Binding> bindings(build.sliders.size());
    for (Index i = 0; i < bindings.size(); ++i) bindings[i].number = i;
    std::ranges::sort(bindings, {}, [&](const Binding& binding) {
        return build.sliders[binding.number].range.line;
    });
    for (const Binding& binding : bindings) {
        auto [name, range] = build.sliders[binding.number];
        while (std::ranges::count(reserved_names, name) +
                   std::ranges::count(all, name, &Parameter::name) >
               0)
            name.insert(0, "slider-");
        const Range slider_range{range.low, range.high};
        const double most = range.whole ? double{INT_MAX} : std::numeric_limits<float>::max();
        // Saved settings may hold a value from before the slider's range was narrowed.
        const bool is_saved =
            parameters_->is_in_settings(name) && !parameters_->is_on_command_line(name);
        const Range allowed = strict && !is_saved ? slider_range : Range{-most, most};
        if (range.whole)
            parameters_->parameter(name, int(range.initial), allowed, {.slider = slider_range});
        else
            parameters_->parameter(name, float(range.initial), allowed, {.slider = slider_range});
        const double value = parse_number<double>(all.back().text()).value_or(0);
        if (strict && is_saved &&
            (float(value) < float(range.low) || float(value) > float(range.high)))
            print_notice(
                fmt::format("the settings have {} = {:g}, outside its range of {:g} to {:g}", name,
                            value, range.low, range.high));
        bindings_.push_back(binding);
    }
}

bool Sliders::update(Queue& queue, Build& build) {
    bool changed = false;
    for (Index i = 0; i < bindings_.size(); ++i) {
        const auto& value = parameters_->all()[first_ + i].value;
        const int* whole = std::get_if<int>(&value);
        const Uint32 bits = whole ? Uint32(*whole) : bits_as<Uint32>(std::get<float>(value));
        if (bindings_[i].sent == bits) continue;
        build.set_slider(queue, bindings_[i].number, bits);
        bindings_[i].sent = bits;
        changed = true;
    }
    return changed;
}

int Sliders::steps() const {
    const auto& all = parameters_->all();
    const auto found = std::ranges::find(all, "steps", &Parameter::name);
    if (found == all.end()) return 1;
    const int* whole = std::get_if<int>(&found->value);
    return int(clamp(whole ? float(*whole) : std::get<float>(found->value), 0, max_steps));
}

} // namespace baton::tools
