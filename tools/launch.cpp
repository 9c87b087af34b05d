// baton launch: the launch calculator, with no GPU needed.
#include "commands.hpp"

#include <baton/core/error.hpp>
#include <baton/core/text.hpp>
#include <baton/launch/describe.hpp>
#include <baton/timing/json.hpp>

#include <algorithm>

namespace baton::tools {
namespace {

/// `compile` also takes sm_90a, sm_100f and compute_90, whose limits are those of the plain form.
std::string_view without_variant(std::string_view arch) {
    if (arch.ends_with('a') || arch.ends_with('f')) arch.remove_suffix(1);
    return arch.starts_with("compute_") ? arch.substr(arch.find('_') + 1) : arch;
}

Error bad_flag(const std::string& name, const std::string& text, std::string_view expected) {
    return {Errc::bad_usage, "set", "--" + name,
            "\"" + text + "\" is not " + std::string{expected}};
}

std::optional<Items> size_flag(CommandLine& flags, const std::string& name,
                               const std::string& help) {
    const auto text = flags.value(name, "SIZE", help);
    if (!text) return std::nullopt;
    int rank = 0;
    const std::optional<Extent> extent = parse_extent(*text, &rank);
    if (!extent) throw bad_flag(name, *text, "a size such as 1000, 1920x1080 or 64x64x64");
    return Items{*extent, rank};
}

std::optional<Dim3> dim3_flag(CommandLine& flags, const std::string& name,
                              const std::string& help) {
    const auto size = size_flag(flags, name, help);
    if (!size) return std::nullopt;
    const auto [x, y, z] = size->extent;
    if (std::max({x, y, z}) > no_cap)
        throw bad_flag(name, to_string(size->extent), "within 32 bits");
    return Dim3{unsigned(x), unsigned(y), unsigned(z)};
}

int count_flag(CommandLine& flags, const std::string& name, int initial, const std::string& help) {
    const auto text = flags.value(name, "N", help + " (default " + std::to_string(initial) + ")");
    const std::optional<int> count = text ? parse_number<int>(*text) : initial;
    if (!count || *count < 0) throw bad_flag(name, *text, "a whole number from 0 to 2147483647");
    return *count;
}

Json json_of(Dim3 size) {
    return Json::List{size.x, size.y, size.z};
}

int calculate(CommandLine& flags) {
    const std::string arch =
        flags.value("arch", "X.Y", "The compute capability (default 9.0)").value_or("9.0");
    const auto items = size_flag(flags, "items", "The work: N, WxH or WxHxD");
    const KernelNeeds needs{.registers =
                                count_flag(flags, "registers", 32, "Registers for each thread")};
    LaunchOptions options{.block = dim3_flag(flags, "block", "Fix the block"),
                          .grid = dim3_flag(flags, "grid", "Fix the grid"),
                          .shared_bytes =
                              Index(count_flag(flags, "shared", 0, "Shared bytes for each block"))};
    if (const auto each = Index(count_flag(flags, "shared-per-thread", 0, "And for each thread")))
        options.shared_bytes_for = [each, fixed = std::exchange(options.shared_bytes, 0)](
                                       int threads) { return fixed + each * Index(threads); };
    options.max_block = dim3_flag(flags, "max-block", "Cap the block").value_or(options.max_block);
    options.max_grid = dim3_flag(flags, "max-grid", "Cap the grid").value_or(options.max_grid);
    if (const auto tile = size_flag(flags, "tile", "One block for each tile of this size"))
        options.tile = tile->extent;
    const std::optional<Path> report = flags.report_path();
    if (!flags.finish()) return 0;
    if (!items)
        throw Error{Errc::bad_usage, "plan a launch", "", "give --items, as in --items 1920x1080"};
    const std::optional<Capability> capability = parse_capability(without_variant(arch));
    // "12" reads as 1.2, which nobody means.
    if (!capability || capability->major == 1)
        throw bad_flag("arch", arch, "a capability such as 9.0 or 12.0");

    const DeviceLimits limits = limits_of(*capability);
    const LaunchPlan plan = plan_launch(limits, needs, *items, options);
    if (report != "-")
        write_standard_output(describe(plan, occupancy_curve(limits, needs, options)));
    if (report)
        write_report(*report, Json::object({{"grid", json_of(plan.grid)},
                                            {"block", json_of(plan.block)},
                                            {"shared_bytes", plan.shared_bytes},
                                            {"items_per_thread", plan.items_per_thread},
                                            {"blocks_per_sm", plan.occupancy.blocks_per_sm},
                                            {"occupancy", plan.occupancy.fraction},
                                            {"limited_by", to_string(plan.occupancy.limited_by)}}));
    return 0;
}

} // namespace

int launch_command(CommandLine& flags) {
    try {
        return calculate(flags);
    } catch (const Error& error) {
        if (error.code() == Errc::io_failed) throw;
        // The arguments came from the user's flags, so a bad one is a usage error.
        throw Error{Errc::bad_usage, error.action(), error.object(), error.cause()};
    }
}

} // namespace baton::tools
