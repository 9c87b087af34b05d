#include "input.hpp"

#include "files/files.hpp"
#include "scenes.hpp"
#include "stars.hpp"

#include <baton/core/system.hpp>
#include <baton/core/text.hpp>

#include <fmt/core.h>

#include <climits>

namespace nbody {
namespace {

using namespace baton;

void check_memory(Setup& setup, Index count, Precision precision, const std::string& source) {
    const Index on_device = Simulation::bytes_per_body(precision) + Stars::bytes_per_body;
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

Bodies choose_bodies(Setup& setup, Precision precision) {
    const std::string& input =
        setup.input_file("input", "Bodies from a Tipsy file or a text table");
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
        bodies = read_bodies(input, {columns, [&](std::string_view text) { setup.notify(text); }});

    const bool draws_slowly = setup.interop().context().is_software();
    const int count = setup.parameter(
        "bodies", setup.gpu_or_cpu(draws_slowly ? 16384 : 65536, 4096), {1, INT_MAX},
        {.help = "How many in a scene",
         .restarts = true,
         .slider = Range{2, setup.gpu_or_cpu(1048576.0, 32768.0)}});
    if (from_file) setup.set_aside({"scene", "bodies"}, "the bodies come from " + input);
    check_memory(setup, from_file ? bodies.all.size() : Index(count), precision,
                 from_file ? input : scene);
    return from_file ? std::move(bodies) : make_scene(scene, Index(count), setup.seed());
}

} // namespace nbody
