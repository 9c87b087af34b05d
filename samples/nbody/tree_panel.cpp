#include "tree_panel.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace nbody {

using namespace baton;

ForceError::ForceError(const std::vector<float>& errors) {
    const std::vector<double> wide(errors.begin(), errors.end());
    median = quantile(wide, 0.5);
    percentile_99 = quantile(wide, 0.99);
}

TreePanel::TreePanel(Setup& setup, Method method)
    : shows_cells_(setup.toggle("cells", false, {.help = "Outline some of the tree's cells"})) {
    if (method != Method::tree) setup.set_aside({"cells"}, "the method is direct");
}

void TreePanel::draw(Frame& frame, Simulation& simulation) const {
    if (Tree* const tree = simulation.tree(); tree && shows_cells_ && tree->is_built())
        frame.draw_lines(
            tree->outline(simulation.to_world()),
            {.label = "draw cells", .width = 1, .colours = {0.35f, 0.9f, 0.75f, 0.3f}});
}

void TreePanel::show(Frame& frame, Simulation& simulation) {
    Tree* const tree = simulation.tree();
    if (!tree) return;
    constexpr Index kept = 2048;
    std::ranges::copy(tree->take_errors(), std::back_inserter(errors_));
    if (errors_.size() > kept) errors_.erase(errors_.begin(), errors_.end() - kept);
    if (frame.number() >= next_measurement_ && !simulation.in_step() && tree->is_built()) {
        tree->request_errors();
        next_measurement_ = frame.number() + 16;
    }

    ui::heading("Tree");
    const std::vector<StageTimes> stages = frame.queue().timer()->timeline()->running_stages(60);
    const auto show_time = [&](const char* name, std::initializer_list<std::string_view> labels) {
        double us = 0;
        for (const StageTimes& stage : stages)
            if (std::ranges::count(labels, stage.label) > 0) us += stage.summary.median_us;
        ui::figure(name, us > 0 ? fmt::format("{:.2f} ms", us / 1000) : "-");
    };
    show_time("Sort", {"find_keys", "sort"});
    show_time("Build", {"mark_leaves", "compaction", "build_cells"});
    show_time("Walk", {"walk_tree", "walk_by_warps"});
    const ForceError error{errors_};
    ui::figure("Force error, median", errors_.empty() ? "-" : fmt::format("{:.1e}", error.median));
    ui::figure("99th percentile",
               errors_.empty() ? "-" : fmt::format("{:.1e}", error.percentile_99));
}

} // namespace nbody
