#include "full.hpp"

#include <checks/sample_run.hpp>
#include <checks/twins.hpp>
#include <checks/wrong_result.hpp>

#include <lessons/lessons.hpp>
#include <nbody/scenes.hpp>
#include <samples.hpp>
#include <splats/bonsai.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <fstream>
#include <iomanip>

namespace baton::tools {
namespace {

struct FullCheck {
    std::string name;
    /// Says what it found, or throws.
    std::function<std::string()> examine;
};

std::string describe_system() {
    std::string name = "Linux";
    std::ifstream release{"/etc/os-release"};
    for (std::string key; std::getline(release >> std::ws, key, '='); std::getline(release, key))
        if (key == "PRETTY_NAME") release >> std::quoted(name);
    std::string kernel;
    std::ifstream{"/proc/sys/kernel/osrelease"} >> kernel;
    const Surroundings here = Surroundings::here();
    return fmt::format("Baton " BATON_VERSION ", compiler " __VERSION__ ", {}, Linux {}{}{}", name,
                       kernel, here.in_wsl ? ", in WSL2" : "",
                       here.in_container ? ", in a container" : "");
}

void check_gravity(Queue& queue, const nbody::SimulationOptions& options) {
    constexpr double plummer_softening = 0.001;
    const nbody::Bodies bodies = nbody::make_scene("plummer", 32768, 1);
    const auto simulation =
        nbody::Simulation::make(queue, bodies, nbody::Statistics{bodies, options.method}, options);
    for (const bool with_energy : {false, true}) { // Each has its own kernel.
        simulation->step({0, plummer_softening, false, with_energy});
        check_forces(*simulation, options, bodies, plummer_softening);
    }
}

void add_kernel_checks(std::vector<FullCheck>& all) {
    const auto add = [&](const std::string& name, const auto& check) {
        all.push_back({"kernel " + name, [check] {
                           Queue queue{Device{{.backend = Backend::cuda}}};
                           check(queue);
                           return "agrees with its twin";
                       }});
    };
    // These reach each of the filters' tuned kernels.
    for (const char* text :
         {"box:radius=8", "gaussian:sigma=5", "gaussian:sigma=10", "gaussian:sigma=20",
          "median:radius=1", "median:radius=2", "median:radius=3", "median:radius=7", "bilateral",
          "sobel", "equalize"})
        add(text, [text](Queue& queue) {
            Buffer<Rgba8> picture{queue.device(), {1000, 750}};
            for (const bool translucent : {false, true}) {
                queue.copy(make_picture(picture.extent(), translucent), picture);
                check_filter(queue, parse_filter(text), picture);
            }
        });
    add("all pairs", [](Queue& queue) { check_gravity(queue, {}); });
    add("all pairs, double", [](Queue& queue) { check_gravity(queue, {nbody::Precision::full}); });
    add("tree", [](Queue& queue) { check_gravity(queue, {.method = nbody::Method::tree}); });
    add("spheres", [](Queue& queue) {
        for (const Index count : {4096, 262144}) // Few get three threads each.
            check_spheres(queue.device(), {.scene = particles::SphereScene::dam, .count = count});
    });
    add("splats", [](Queue& queue) {
        const SplatScene scene = splats::make_bonsai(100'000, 1);
        const SplatCamera camera = cameras_at(3).back();
        SplatPictures pictures{queue.device(), scene, camera.size};
        pictures.draw(camera);
        check_splats(pictures, scene, camera);
    });
}

/// Flags that give a sample the same small scene on both back ends, whose defaults differ.
Words common_scene(const std::string& sample) {
    const std::map<std::string, Words> scenes{
        {"nbody", {"--bodies", "4096"}},
        {"splats", {"--splats", "20000"}},
        {"particles", {"--particles", "4000"}},
        {"fluid", {"--grid", "128", "--detail", "2"}},
        {"ocean", {"--cells", "128", "--mesh", "96", "--shading", "1"}},
        {"volume", {"--grid", "48", "--samples", "1"}},
        {"isosurface", {"--grid", "48"}},
        {"texture", {"--samples", "2"}},
        {"tiles", {"--bodies", "4000"}},
        {"flow", {"--rows", "80"}},
        {"tracer", {"--paths", "8"}}};
    const auto found = scenes.find(sample);
    return found == scenes.end() ? Words{} : found->second;
}

/// The mean over all colour channels, in 8-bit levels.
double mean_difference(const std::vector<Rgba8>& a, const std::vector<Rgba8>& b) {
    double sum = 0;
    for (Index i = 0; i < a.size(); ++i)
        for (int c = 0; c < 3; ++c) sum += std::abs(a[i][c].bits - b.at(i)[c].bits);
    return sum / double(3 * a.size());
}

bool needs_map_route(const Sample& sample) {
    return sample.name == "driver";
}

std::string compare_with_cpu(const Sample& sample, Words on_gpu) {
    const auto picture = [&](const char* device, Words flags) {
        const Words scene = common_scene(sample.name);
        flags.insert(flags.end(), scene.begin(), scene.end());
        flags.insert(flags.end(), {"--device", device, "--frames", "4", "--size", "320x180"});
        return run_sample(sample, std::move(flags)).last_picture;
    };
    const double levels =
        mean_difference(picture("cuda", std::move(on_gpu)), picture("cpu", {"--route", "copy"}));
    std::string found = fmt::format("{:.2f} levels from the CPU's picture", levels);
    // On a GPU, `latency` has more points and `volume` adds bloom. Others may only smooth edges.
    if (levels > (sample.name == "latency" || sample.name == "volume" ? 8 : 3))
        throw wrong_result(found);
    return found;
}

std::string check_sample(const Sample& sample, Backend backend, Route route) {
    // Naming the copy route spares each run its notice.
    const std::string routes = route == Route::copy ? "copy" : "auto";
    const SampleRun usual = run_sample(
        sample, {"--device", std::string{to_string(backend)}, "--route", routes, "--frames", "20"});
    if (drawn_share(usual.last_picture) < 0.001) throw wrong_result("the picture is blank");
    std::string found = fmt::format("{:.1f} ms a frame", usual.frame_us / 1e3);
    if (backend == Backend::cuda && !needs_map_route(sample))
        found += ", " + compare_with_cpu(sample, {"--route", routes});
    return found;
}

std::vector<FullCheck> list_checks(const Diagnosis& diagnosis) {
    std::vector<FullCheck> all{{"system", describe_system}};
    if (diagnosis.backend == Backend::cuda) add_kernel_checks(all);
    if (!diagnosis.route) return all;
    for (const Route route : all_routes) {
        const std::string name{to_string(route)};
        const auto check = std::ranges::find(diagnosis.checks, "route " + name, &Check::name);
        if (diagnosis.backend == Backend::cuda && check != diagnosis.checks.end() && check->ok)
            all.push_back(
                {"wave on " + name, [name] { return compare_with_cpu(wave, {"--route", name}); }});
    }
    const auto add = [&](const std::string& kind, const std::vector<Sample>& samples) {
        for (const Sample& sample : samples)
            if (diagnosis.route == Route::map || !needs_map_route(sample))
                all.push_back({kind + sample.name,
                               [sample, backend = diagnosis.backend, route = *diagnosis.route] {
                                   return check_sample(sample, backend, route);
                               }});
    };
    add("sample ", all_samples());
    add("lesson ", lessons::all());
    return all;
}

/// Its finding, after a '+' if it passed and a '-' if not.
std::string outcome_of(const FullCheck& check) {
    try {
        return '+' + check.examine();
    } catch (const std::exception& failure) {
        const auto* const error = dynamic_cast<const Error*>(&failure);
        return fmt::format("-{}", error && error->code() == Errc::wrong_result ? error->cause()
                                                                               : failure.what());
    }
}

} // namespace

std::vector<Check> run_full_checks(const Diagnosis& diagnosis, const DoctorOptions& options) {
    std::vector<Check> results;
    for (const FullCheck& check : list_checks(diagnosis)) {
        const Path saved = std::filesystem::temp_directory_path() / check.name;
        if (const auto lost = options.given_up.find(check.name); lost != options.given_up.end()) {
            write_file(saved, '-' + lost->second);
        } else if (!exists(saved)) {
            options.progress(diagnosis, check.name);
            write_file(saved, outcome_of(check));
        }
        const std::string outcome = read_file(saved, 1 << 20);
        const bool ok = outcome.starts_with('+');
        results.push_back(
            {check.name, ok, outcome.substr(1),
             ok ? "" : "Unless a failure above explains it, this is a bug to report."});
    }
    return results;
}

} // namespace baton::tools
