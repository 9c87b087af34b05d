#include "method.hpp"

#include "look/stars.hpp"
#include "scenes.hpp"

#include <baton/core/system.hpp>

#include <fmt/core.h>

#include <bit>

namespace nbody {
namespace {

using namespace baton;

double time_tree_step(Queue& queue, const Bodies& bodies, const SimulationOptions& options) {
    const Statistics stats{bodies, Method::tree};
    const auto simulation = Simulation::make(queue, bodies, stats, options);
    double least = INFINITY;
    for (int i = 0; i < 4; ++i) {
        const double start = now_us();
        simulation->step({0, stats.softening});
        queue.finish();
        least = std::min(least, now_us() - start);
    }
    return least;
}

/// Times ever more bodies, until a step is long enough for its fixed cost not to mislead.
Index count_for_60_hz(Queue& queue, const SimulationOptions& options, Index most) {
    constexpr double step_us = 13'000; // Drawing, and the galaxies' merging, take the rest.
    for (Index count = std::min<Index>(most, 1 << 16);; count *= 4) {
        const double us =
            time_tree_step(queue, make_scene("collision", count, 0, 1 << 15), options);
        if (us > step_us / 4 || 4 * count > most)
            return std::min(Index(double(count) * step_us / us) + 1, most);
    }
}

} // namespace

MethodChoice::MethodChoice(Setup& setup, bool writes_output)
    : setup_(setup), writes_output_(writes_output),
      method_(
          setup.choice("method", "auto", {"auto", "direct", "tree"},
                       {.help = "All pairs, or a tree; auto is direct wherever results are kept",
                        .restarts = true})),
      accuracy_(
          setup.choice("accuracy", "normal", {"normal", "fine"},
                       {.help = "Of the tree: errors near 0.05% or 0.01%", .restarts = true})),
      precision_(setup.choice("precision", "single", {"single", "double"}, {.restarts = true})),
      repeatable_(setup.toggle("repeatable", false,
                               {.help = "The same bits on every run; slower on a GPU"})) {}

bool MethodChoice::keeps_results() const {
    return writes_output_ || repeatable_ || precision_ == "double";
}

int MethodChoice::default_count() const {
    if (setup_.device().backend() == Backend::cpu) return 4096;
    if (method_ == "direct" || (method_ == "auto" && keeps_results()))
        return setup_.interop().context().is_software() ? 16384 : 65536;
    constexpr int usual = 1 << 20;
    if (keeps_results() || setup_.is_on_command_line("bodies") || setup_.is_in_settings("bodies"))
        return usual;

    const SimulationOptions options = options_for(Method::tree);
    const Index each = Simulation::bytes_per_body(options) + Stars::bytes_per_body;
    Queue untimed = setup_.queue().share();
    const Index most =
        std::min(setup_.device().free_memory(), available_host_memory() / 2) / 2 / each;
    const Index count = count_for_60_hz(untimed, options, std::max<Index>(most, 1));
    // Rounded down, so that one card nearly always gets the same count.
    const Index step = std::max<Index>(std::bit_floor(count) / 8, 1);
    return int(count / step * step);
}

SimulationOptions MethodChoice::choose(Index count, bool from_file) const {
    // From about here the tree is the faster, and from about here all pairs takes 0.1 s.
    const auto crossover = setup_.gpu_or_cpu<Index>(32'000, 5000),
               slow = setup_.gpu_or_cpu<Index>(300'000, 20'000);
    const bool keeps = keeps_results() || from_file;
    const bool is_tree = method_ == "tree" || (method_ == "auto" && !keeps && count >= crossover);
    if (method_ == "auto" && keeps && count >= slow && setup_.frames() != 0)
        setup_.notify(fmt::format("all pairs of {} bodies make a slow step; --method tree is far "
                                  "faster, with errors near 0.05% in the forces",
                                  count));
    if (!is_tree) setup_.set_aside({"accuracy"}, "the method is direct");
    return options_for(is_tree ? Method::tree : Method::direct);
}

SimulationOptions MethodChoice::options_for(Method method) const {
    return {.precision = precision_ == "single" ? Precision::single : Precision::full,
            .method = method,

            .accuracy = accuracy_ == "fine" ? Accuracy::fine : Accuracy::normal};
}

} // namespace nbody
