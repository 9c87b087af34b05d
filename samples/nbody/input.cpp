#include "input.hpp"

#include "files/files.hpp"
#include "look/stars.hpp"
#include "scenes.hpp"

#include <baton/core/system.hpp>
#include <baton/core/text.hpp>

#include <fmt/core.h>

#include <climits>

namespace nbody {
namespace {

using namespace baton;

void check_memory(Setup& setup, Index count, const SimulationOptions& options,
                  const std::string& source) {
    const Index on_device = Simulation::bytes_per_body(options) + Stars::bytes_per_body;
    // The bodies, spare capacity while a scene's vector grows, and the staging copy for transfers.
    constexpr Index on_host = 3 * sizeof(Body);
    const auto require = [&](Index each, Index free, std::string_view where) {
        if (count <= free / each) return;
        throw Error{Errc::bad_input, "simulate", source,
                    fmt::format("{} bodies need {} of {} memory, and {} is free", count,
                                format_bytes(double(count * each)), where,
                                format_bytes(double(free)))};
    };
    require(on_host + on_device, available_host_memory(), "host");
    require(on_device, setup.device().free_memory(), "device");
}

} // namespace

Start choose_bodies(Setup& setup, const MethodChoice& method) {
    const std::string& input =
        setup.input_file("input", "Bodies from a Gadget snapshot, a Tipsy file or a text table");
    const std::string& columns =
        setup.text("columns", "",
                   {.help = "A table's columns, as _,mass,x,y,z,vx,vy,vz; _ skips one",
                    .shown = false,
                    .follows_input = true});
    const bool from_file = !input.empty();
    const std::string& scene = setup.choice("scene", scene_names().front(), scene_names(),
                                            {.help = "Without --input", .restarts = true});
    if (!from_file) setup.set_aside({"columns"}, "there is no input");
    Bodies bodies;
    if (from_file)
        bodies = read_bodies(input, {columns, [&](std::string_view text) { setup.notify(text); },
                                     setup.is_on_command_line("g") || setup.is_in_settings("g")});

    const int count = setup.parameter(
        "bodies", from_file ? 1 : method.default_count(), {1, INT_MAX},
        {.help = "How many in a scene; by tree, the default is what the GPU moves at 60 Hz",
         .restarts = true,
         .slider = Range{2, setup.gpu_or_cpu(33554432.0, 262144.0)}});
    if (from_file) setup.set_aside({"scene", "bodies"}, "the bodies come from " + input);
    const double g = setup.parameter("g", bodies.g, {1e-300, 1e300},
                                     {.help = "The gravitational constant, in the bodies' units",
                                      .restarts = true,
                                      .shown = false,
                                      .follows_input = true});

    const Index total = from_file ? bodies.all.size() : Index(count);
    const SimulationOptions options = method.choose(total, from_file);
    check_memory(setup, total, options, from_file ? input : scene);
    if (!from_file) {
        bodies = make_scene(scene, total, setup.seed(),
                            options.method == Method::tree ? 1 << 20 : total);
        for (Body& body : bodies.all) body.velocity *= std::sqrt(g); // Keeps the orbits.
    }
    bodies.g = g;
    return {std::move(bodies), options};
}

} // namespace nbody
