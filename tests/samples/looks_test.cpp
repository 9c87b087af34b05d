// Each sample's picture, on the CPU back end and llvmpipe, against a reference in looks/.
// With BATON_RENEW_LOOKS=1, a reference that is missing or does not match is replaced.
#include <support/program.hpp>

#include <baton/core/system.hpp>

#include <samples.hpp>

#include <algorithm>
#include <sstream>

namespace baton::test {
namespace {

struct PinnedLook {
    std::string name;    ///< Of the test, and of its reference picture.
    std::string command; ///< The sample, and its flags.
    /// In 8-bit levels. Fused multiply-add, and the vector instructions that llvmpipe chooses, move
    /// a few channels by 1 level, and the mean by less than 0.001.
    Difference limits{.worst = 2, .mean = 0.01};
    /// How many pixels may differ freely, where rounding moves an edge or a random path.
    int outliers = 0;
};

void PrintTo(const PinnedLook& look, std::ostream* out) {
    *out << look.command;
}

/// The runs are short, so that a simulation has no time to amplify differences in rounding.
std::vector<PinnedLook> pinned_looks() {
    return {
        {"wave", "wave --speed 10 --frames 2"},
        {"nbody", "nbody --bodies 2048 --repeatable --frames 4"},
        {"splats", "splats --splats 20000 --frames 1", {.worst = 3, .mean = 0.05}, 30},
        // Collisions amplify rounding: between g++ and clang, to whole pixels by frame 18.
        {"spheres",
         "particles --scene dam --particles 1000 --repeatable --frames 10",
         {.worst = 4, .mean = 0.01}},
        {"fountain", "particles --scene fountain --particles 8000 --repeatable --frames 90"},
        {"smoke", "particles --scene smoke --particles 3000 --frames 180"},
        {"filters", "filters --frames 1"},
        {"fluid", "fluid --grid 48 --detail 3 --brush 5 --frames 60"},
        {"ocean", "ocean --cells 64 --mesh 48 --shading 0.5 --foam 0.7 --frames 2"},
        {"postprocess", "postprocess --frames 2"},
        {"volume", "volume --grid 32 --frames 2"},
        // With only SSE2, llvmpipe moves one channel in 45 by a level: a mean of 0.022.
        {"isosurface", "isosurface --grid 32 --frames 2", {.worst = 3, .mean = 0.05}},
        {"lesson_texture", "lesson texture --frames 1", {.worst = 3, .mean = 0.05}, 150},
        {"lesson_outline", "lesson outline --frames 1", {.worst = 3, .mean = 0.05}, 30},
        {"lesson_tiles", "lesson tiles --bodies 500 --frames 2", {.worst = 3, .mean = 0.05}, 10},
        {"lesson_cloth", "lesson cloth --frames 2", {.worst = 3, .mean = 0.05}, 30},
        {"lesson_flow", "lesson flow --rows 48 --frames 20", {.worst = 3, .mean = 0.05}, 30},
        {"lesson_tracer", "lesson tracer --paths 8 --frames 1", {.worst = 3, .mean = 0.05}, 150},
        {"lesson_latency", "lesson latency --frames 1", {.worst = 3, .mean = 0.05}, 30},
    };
}

Path look_references() {
    return source_folder() / "tests/samples/looks";
}

/// Writes look.png in `folder`, and a report to standard output.
ProcessResult draw_look(const PinnedLook& look, const Scratch& folder) {
    std::vector<std::string> arguments;
    std::istringstream words{look.command};
    for (std::string word; words >> word;) arguments.push_back(word);
    // At this height, no tap of the filters viewer falls on the border between two of the chart's
    // pixels, where rounding would choose between them.
    arguments.insert(arguments.end(), {"--size", "160x96", "--device", "cpu", "--headless",
                                       "--screenshot", "look.png", "--json", "-"});

    // EGL would prefer NVIDIA's driver, so it is told of Mesa's alone.
    const Path mesa = folder.file(
        "mesa.json",
        R"({"file_format_version": "1.0.0", "ICD": {"library_path": "libEGL_mesa.so.0"}})");
    return run_process(
        baton_command(arguments),
        {{"DISPLAY", "WAYLAND_DISPLAY", "__EGL_VENDOR_LIBRARY_FILENAMES=" + mesa.string(),
          "LIBGL_ALWAYS_SOFTWARE=1", "GALLIUM_DRIVER=llvmpipe",
          // Threads that spin between launches make a busy machine many times slower.
          "OMP_WAIT_POLICY=passive"},
         folder.path()});
}

Picture without_outliers(Picture picture, const Picture& expected, const PinnedLook& look) {
    int left = look.outliers;
    for (Index i = 0; i < picture.pixels.size() && left > 0; ++i)
        if (const Rgba8 wanted = expected.pixels.at(i);
            255 * length(Vec4(picture.pixels[i]) - Vec4(wanted)) > look.limits.worst) {
            picture.pixels[i] = wanted;
            --left;
        }
    return picture;
}

class Looks : public testing::TestWithParam<PinnedLook> {
protected:
    void SetUp() override {
        if (!std::filesystem::exists(source_folder() / "tests/samples"))
            GTEST_SKIP() << "the sources are not on this machine";
    }
};
INSTANTIATE_TEST_SUITE_P(, Looks, testing::ValuesIn(pinned_looks()),
                         [](const auto& run) { return run.param.name; });

TEST_P(Looks, MatchTheReference) {
    const PinnedLook& look = GetParam();
    const Scratch folder;
    const ProcessResult run = draw_look(look, folder);
    if (run.status != 0 && run.errors.find("cannot start OpenGL") != std::string::npos)
        GTEST_SKIP() << "Mesa is not installed: " << run.errors;
    ASSERT_EQ(run.status, 0) << run.errors;
    if (run.output.find("llvmpipe") == std::string::npos)
        GTEST_SKIP() << "Mesa did not draw with llvmpipe";

    const Path reference = look_references() / (look.name + ".png");
    std::ostringstream problem;
    if (std::filesystem::exists(reference)) {
        const Picture expected = read_picture(reference);
        const auto [worst, mean] =
            compare(without_outliers(read_picture(folder / "look.png"), expected, look), expected);
        if (worst <= look.limits.worst && mean <= look.limits.mean) return;
        problem << "the picture differs from " << reference << " by " << worst
                << " levels at worst (the limit is " << look.limits.worst << "), and by a mean of "
                << mean << " (the limit is " << look.limits.mean << ")";
    } else {
        problem << "there is no " << reference;
    }

    const bool renew = environment_flag("BATON_RENEW_LOOKS");
    const Path saved =
        renew ? reference : own_program().parent_path() / "looks" / reference.filename();
    std::filesystem::create_directories(saved.parent_path());
    write_file(saved, contents(folder / "look.png"));
    if (renew) GTEST_SKIP() << "renewed, since " << problem.str();
    FAIL() << problem.str() << "\nThis run's picture is " << saved
           << ". If it is right, run again with BATON_RENEW_LOOKS=1.";
}

// A look in the table whose picture is missing fails above.
TEST(LooksTable, HasEverySample) {
    for (const Sample& sample : all_samples()) {
        const auto runs_it = [&](const PinnedLook& look) {
            return look.command.substr(0, look.command.find(' ')) == sample.name;
        };
        EXPECT_TRUE(std::ranges::any_of(pinned_looks(), runs_it))
            << sample.name << " has no reference picture: add it to pinned_looks(), and run with "
            << "BATON_RENEW_LOOKS=1";
    }
}

} // namespace
} // namespace baton::test
