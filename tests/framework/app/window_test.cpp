// Real windows, on a virtual display of the test's own.
#include <support/display.hpp>
#include <support/errors.hpp>
#include <support/patience.hpp>
#include <support/program.hpp>

#include <baton/app/settings.hpp>
#include <baton/core/system.hpp>
#include <baton/core/text.hpp>
#include <baton/io/video.hpp>

#include <lessons/lessons.hpp>
#include <nlohmann/json.hpp>
#include <samples.hpp>

namespace baton::test {
namespace {

using Words = std::vector<std::string>;

class Windows : public testing::Test {
protected:
    void SetUp() override {
        try {
            run_process({"xdotool", "version"});
            display.emplace();
        } catch (const Error& error) {
            if (error.code() != Errc::unavailable) throw;
            GTEST_SKIP() << error.what();
        }
        on_display = {{display->variable(), "WAYLAND_DISPLAY"}, scratch.path()};
    }

    static bool eventually(const std::function<bool()>& condition) {
        return test::eventually(condition, 60);
    }

    std::string xdotool(Words arguments) const {
        arguments.insert(arguments.begin(), "xdotool");
        return std::string{trim(run_process(arguments, on_display).output)};
    }

    std::string window_named(const std::string& title) {
        std::string id;
        EXPECT_TRUE(eventually(
            [&] { return !(id = xdotool({"search", "--onlyvisible", "--name", title})).empty(); }));
        return id;
    }

    /// Presses a key that saves a file, and takes the file away under another name.
    Path saved_by(const std::string& key, const std::string& name) {
        xdotool({"key", key});
        EXPECT_TRUE(eventually([&] { return std::filesystem::exists(scratch / name); })) << name;
        std::filesystem::rename(scratch / name, scratch / "taken");
        return scratch / "taken";
    }

    Picture screenshot() { return read_picture(saved_by("p", "baton-wave.png")); }

    Scratch scratch;
    std::optional<VirtualDisplay> display;
    ProcessOptions on_display;
};

TEST_F(Windows, ShowTheSamePictureAsHeadless) {
    const Words run{"nbody", "--device", "cpu",     "--frames",
                    "3",     "--size",   "320x200", "--no-overlay"};
    Words windowed = run, headless = run;
    windowed.insert(windowed.end(), {"--screenshot", "window.png"});
    headless.insert(headless.end(), {"--screenshot", "headless.png", "--headless"});
    const ProcessResult result = run_process(baton_command(windowed), on_display);
    EXPECT_EQ(result.errors, "");
    run_baton(scratch, headless);
    // With a GPU, the two are drawn by different drivers, which round points differently.
    EXPECT_LT(
        compare(read_picture(scratch / "window.png"), read_picture(scratch / "headless.png")).mean,
        0.5);
}

TEST_F(Windows, StartSmallerOnSoftwareGl) {
    const ProcessResult result = run_process(
        baton_command({"wave", "--frames", "1", "--screenshot", "a.png", "--json", "-"}),
        on_display);
    const bool is_software = result.output.find("llvmpipe") != std::string::npos;
    EXPECT_EQ(read_picture(scratch / "a.png").extent,
              (is_software ? Extent{960, 540} : Extent{1280, 720}));
}

TEST_F(Windows, AnOldGlGivesWayToLlvmpipe) {
    on_display.environment.emplace_back("__GLX_VENDOR_LIBRARY_NAME=mesa");
    on_display.environment.emplace_back("GALLIUM_DRIVER=softpipe"); // It has OpenGL 3.3.
    const ProcessResult result = run_process(baton_command({"wave", "--device", "cpu", "--frames",
                                                            "1", "--size", "64x64", "--json", "-"}),
                                             on_display);
    EXPECT_TRUE(mentions(result.errors, {"drawing on llvmpipe"}));
    EXPECT_TRUE(mentions(result.output, {"llvmpipe"}));
}

TEST_F(Windows, AnswerToKeysTheMouseAndResizing) {
    Process run{baton_command({"wave", "--device", "cpu", "--size", "700x400", "--json", "-"}),
                on_display};
    const std::string window = window_named("Baton: wave");
    xdotool({"windowfocus", "--sync", window, "mousemove", "--window", window, "350", "300", "key",
             "space", "Tab"});
    screenshot();
    const Picture paused = screenshot();
    EXPECT_EQ(compare(paused, screenshot()).worst, 0);

    xdotool({"mousedown", "1", "mousemove_relative", "80", "20", "mouseup", "1"});
    EXPECT_GT(compare(paused, screenshot()).mean, 2);
    xdotool({"key", "c"});
    screenshot();
    EXPECT_EQ(compare(paused, screenshot()).worst, 0);
    xdotool({"key", "n"});
    screenshot();
    EXPECT_GT(compare(paused, screenshot()).worst, 0);

    xdotool({"windowsize", "--sync", window, "641", "333", "key", "Tab"});
    screenshot();
    EXPECT_EQ(screenshot().extent, (Extent{641, 333}));
    xdotool({"mousemove", "--window", window, "218", "126"}); // Near the end of the speed's slider.
    screenshot();
    xdotool({"mousedown", "1"});
    screenshot();
    xdotool({"mouseup", "1"});
    screenshot();
    EXPECT_GT(
        parse_number<double>(read_settings(saved_by("s", "baton-wave.ini")).at("speed").value), 7);

    xdotool({"key", "v", "h", "Right"});
    window_named("Baton: [^w]"); // Whichever sample comes next.
    const std::string title = xdotool({"getwindowname", window});
    xdotool({"key", "r", "Escape"});
    ASSERT_EQ(run.wait_for(60), 0) << run.errors();
    const std::string sample = nlohmann::json::parse(run.output())["sample"];
    EXPECT_TRUE(mentions(title, {"Baton: " + sample}));
}

TEST_F(Windows, AClickIsSeenHoweverShortUnlessItIsOnTheOverlay) {
    Process run{baton_command({"postprocess", "--device", "cpu", "--size", "700x400", "--rows",
                               "40", "--no-effects", "--speed", "0"}),
                on_display};
    const std::string window = window_named("Baton: postprocess");
    xdotool({"windowfocus", "--sync", window});
    const auto focus_after_click = [&](const std::string& x, const std::string& y) {
        const auto settings = [&] { return read_settings(saved_by("s", "baton-postprocess.ini")); };
        xdotool({"mousemove", "--window", window, x, y});
        settings();
        xdotool({"click", "1"});
        const Settings saved = settings();
        return saved.contains("focus") ? saved.at("focus").value : "";
    };
    EXPECT_EQ(focus_after_click("18", "60"), "");    // The panel's margin.
    EXPECT_EQ(focus_after_click("697", "3"), "100"); // The sky.
}

TEST_F(Windows, ClaimedKeysGiveNoCommands) {
    Process run{baton_command({"lesson", "tracer", "--device", "cpu", "--size", "64x48"}),
                on_display};
    xdotool({"windowfocus", "--sync", window_named("Baton: tracer"), "key", "s", "a", "w"});
    saved_by("ctrl+s", "baton-tracer.ini");
    xdotool({"key", "Escape"});
    ASSERT_EQ(run.wait_for(60), 0) << run.errors();
    // Only the file of Ctrl+S.
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator{scratch.path()}, {}), 1);
}

TEST_F(Windows, ARecordingSurvivesAResize) {
    try {
        run_process({"ffmpeg", "-version"});
    } catch (const Error& error) {
        GTEST_SKIP() << error.what();
    }
    Process run{baton_command({"wave", "--device", "cpu", "--size", "160x120", "--no-overlay",
                               "--record", "a.mp4", "--json", "-"}),
                on_display};
    const std::string window = window_named("Baton: wave");
    xdotool({"windowfocus", "--sync", window, "windowsize", "--sync", window, "301", "77"});
    EXPECT_TRUE(eventually([&] { return screenshot().extent == Extent{301, 77}; }));
    run.interrupt();
    ASSERT_EQ(run.wait_for(60), 0) << run.errors();

    VideoReader reader{scratch / "a.mp4"};
    VideoFrame frame;
    Index frames = 0;
    while (reader.read(frame)) ++frames;
    EXPECT_EQ(frames, nlohmann::json::parse(run.output())["frames"]);
    ASSERT_EQ(frame.photo.extent, (Extent{160, 120}));
    const Picture last{frame.photo.extent, std::get<0>(frame.photo.pixels)};
    EXPECT_GT(lit_share(last), 0.01);
    EXPECT_LT(last.pixels[80].z.bits, 4); // A black bar, darker than the background.
}

TEST_F(Windows, EverythingLoadsTheSettingsThatItSaves) {
    std::vector<Words> programs{{"profile", "--live"}};
    for (const Sample& sample : all_samples()) programs.push_back({sample.name});
    for (const Sample& lesson : lessons::all())
        if (lesson.name != "driver") programs.push_back({"lesson", lesson.name});
    for (const auto& file : std::filesystem::directory_iterator{source_folder() / "examples/play"})
        if (file.path().extension() == ".cu") programs.push_back({"play", file.path()});
    for (Words& words : programs) words = baton_command(words);
    programs.push_back({own_program().replace_filename("starter")});

    const auto saved = [&](Words command, const Words& more) {
        command.insert(command.end(), {"--device", "cpu", "--size", "64x48"});
        command.insert(command.end(), more.begin(), more.end());
        Process run{command, on_display};
        const std::string window = window_named("Baton: ");
        const std::string name = xdotool({"getwindowname", window}).substr(7);
        xdotool({"windowfocus", "--sync", window});
        const std::string text = contents(saved_by("ctrl+s", "baton-" + name + ".ini"));
        xdotool({"key", "Escape"});
        EXPECT_EQ(run.wait_for(60), 0) << run.errors();
        return text;
    };
    for (const Words& program : programs) {
        std::string text = saved(program, {"--seed", "7"});
        EXPECT_TRUE(mentions(text, {"\nseed = 7\n"}));
        // As if every control had been touched. These describe an input, and there is none.
        for (Index at = 0; (at = text.find("\n# ", at + 1)) != std::string::npos;)
            if (const std::string name = text.substr(at + 3, text.find(' ', at + 3) - at - 3);
                name != "type" && name != "big-endian" && name != "spacing" && name != "invert")
                text.erase(at + 1, 2);
        EXPECT_EQ(saved(program, {"--config", scratch.file("all.ini", text)}), text);
    }
}

TEST_F(Windows, ATypedNumberIsReadWholeOrRefused) {
    Process run{baton_command({"wave", "--device", "cpu", "--size", "700x400"}), on_display};
    const std::string window = window_named("Baton: wave");
    xdotool({"windowfocus", "--sync", window});
    const auto after_typing = [&](const std::string& text) {
        for (const Words& step :
             {Words{"mousemove", "--window", window, "180", "127", "keydown", "ctrl"},
              {"click", "1"},
              {"keyup", "ctrl"},
              {"type", text},
              {"keydown", "Return"},
              {"keyup", "Return"},
              {"mousemove", "--window", window, "500", "300"},
              {"click", "1"}}) {
            xdotool(step);
            xdotool({"sleep", "0.3"});
        }
        return read_settings(saved_by("s", "baton-wave.ini")).at("speed").value;
    };
    EXPECT_EQ(after_typing("0,01"), "0.01");
    EXPECT_EQ(after_typing("1,000"), "0.01");
}

TEST_F(Windows, OutliveAVideoThatIsRenamed) {
    if (run_process({"sh", "-c", "command -v ffmpeg"}).status != 0) GTEST_SKIP() << "no ffmpeg";
    std::filesystem::copy(awkward_file("dated.mp4"), scratch / "a.mp4");
    Process run{
        baton_command({"filters", "--device", "cpu", "--size", "64x48", "--input", "a.mp4"}),
        on_display};
    xdotool({"windowfocus", "--sync", window_named("Baton: filters")});
    std::filesystem::rename(scratch / "a.mp4", scratch / "b.mp4");
    EXPECT_TRUE(eventually([&] { return bool(mentions(run.errors(), {"renamed"})); }));
    saved_by("s", "baton-filters.ini");
    xdotool({"key", "Escape"});
    EXPECT_EQ(run.wait_for(60), 0) << run.errors();
}

TEST_F(Windows, OutliveAKernelThatCrashes) {
    scratch.file("a.cu", contents(awkward_file("div0.cu.txt")));
    Process run{baton_command({"play", "a.cu", "--device", "cpu", "--size", "64x48"}), on_display};
    xdotool({"windowfocus", "--sync", window_named("Baton: a")});
    EXPECT_TRUE(eventually([&] { return bool(mentions(run.errors(), {"by zero"})); }));
    scratch.file("a.cu", contents(awkward_file("sliders.cu.txt")));
    EXPECT_TRUE(eventually([&] { return bool(mentions(run.errors(), {"reloaded"})); }));
    xdotool({"key", "Escape"});
    EXPECT_EQ(run.wait_for(60), 0) << run.errors();
}

} // namespace
} // namespace baton::test
