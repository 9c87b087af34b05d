#include "play/sliders.hpp"

#include <algorithm>
#include <climits>
#include <limits>

namespace baton::tools {
namespace {

constexpr int most_steps = 1000;

/// The flags that a run has anyway.
constexpr std::string_view taken_names[]{"config", "device",  "frames", "headless", "help",
                                         "json",   "overlay", "record", "route",    "screenshot",
                                         "seed",   "size",    "trace",  "vsync"};

} // namespace

void Sliders::declare(const Build& build, bool strict) {
    auto& all = parameters_->all();
    while (all.size() > first_) all.pop_back();
    ties_.clear();

    std::vector<Tie> ties(build.sliders.size());
    for (Index i = 0; i < ties.size(); ++i) ties[i].number = i;
    std::ranges::sort(ties, {},
                      [&](const Tie& tie) { return build.sliders[tie.number].range.line; });
    for (const Tie& tie : ties) {
        auto [name, range] = build.sliders[tie.number];
        while (std::ranges::count(taken_names, name) +
                   std::ranges::count(all, name, &Parameter::name) >
               0)
            name.insert(0, "slider-");
        const Range reach{range.low, range.high};
        const double most = range.whole ? double{INT_MAX} : std::numeric_limits<float>::max();
        const Range allowed = strict ? reach : Range{-most, most};
        if (range.whole)
            parameters_->parameter(name, int(range.initial), allowed, {.slider = reach});
        else
            parameters_->parameter(name, float(range.initial), allowed, {.slider = reach});
        ties_.push_back(tie);
    }
}

bool Sliders::update(Queue& queue, Build& build) {
    bool changed = false;
    for (Index i = 0; i < ties_.size(); ++i) {
        const auto& value = parameters_->all()[first_ + i].value;
        const int* whole = std::get_if<int>(&value);
        const Uint32 bits = whole ? Uint32(*whole) : bits_as<Uint32>(std::get<float>(value));
        if (ties_[i].sent == bits) continue;
        build.set_slider(queue, ties_[i].number, bits);
        ties_[i].sent = bits;
        changed = true;
    }
    return changed;
}

int Sliders::steps() const {
    const auto& all = parameters_->all();
    const auto found = std::ranges::find(all, "steps", &Parameter::name);
    if (found == all.end()) return 1;
    const int* whole = std::get_if<int>(&found->value);
    return int(clamp(whole ? float(*whole) : std::get<float>(found->value), 0, most_steps));
}

} // namespace baton::tools
