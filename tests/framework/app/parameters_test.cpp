#include <support/errors.hpp>
#include <support/files.hpp>

#include <baton/app/camera.hpp>
#include <baton/app/detail/frame_loop/frame_loop.hpp>

namespace baton::test {
namespace {

TEST(Parameters, SavedSettingsReadBackExactly) {
    const Scratch scratch;
    const std::string awkward = R"( a "b" # c\ = ü)";
    const auto declare = [](Parameters& all) {
        return std::tuple{all.parameter("gain", 1.0f, {0, 0.1f * 20}),
                          all.parameter("count", 1, {-5, 1e7}), all.toggle("glow", true),
                          all.choice("mode", "a", {"a", "b"}), all.text("title", "")};
    };
    detail::ParameterSources typed{
        {},
        {"test",
         "",
         {"--gain=0.1", "--count", "1e6", "--no-glow", "--mode", "B", "--title", awkward}}};
    Parameters first{typed};
    const auto values = declare(first);
    EXPECT_EQ(values, std::tuple(0.1f, 1'000'000, false, "b", awkward));
    EXPECT_TRUE(typed.finish());
    first.save(scratch / "saved.ini");

    detail::ParameterSources saved{{}, {"test", "", {}}, {read_settings(scratch / "saved.ini")}};
    Parameters second{saved};
    EXPECT_EQ(declare(second), values);
    EXPECT_ERROR(second.toggle("glow", true), bad_argument, "glow", "twice");
}

TEST(Parameters, OldLineEndsAndNoBreakSpacesAreRead) {
    const Scratch scratch;
    const Settings read =
        read_settings(scratch.file("a", "format = 1\ra =\u00a02\rb = \"\u00a0\"\r"));
    EXPECT_EQ(read.at("a").value, "2");
    EXPECT_EQ(read.at("b").value, "\u00a0");
}

TEST(Parameters, MixedLineEndsHideNoSetting) {
    const Scratch scratch;
    const Settings read = read_settings(scratch.file("a", "a = 1\rb = 2\r\nc = 3\n"));
    EXPECT_EQ(read.size(), 3);
    EXPECT_EQ(read.at("a").value, "1");
    EXPECT_TRUE(read.at("c").origin.ends_with("line 3"));
}

TEST(Parameters, ANoBreakSpaceInAValueIsSaved) {
    const Scratch scratch;
    const std::string name = "10\u00a0am.png";
    write_settings(scratch / "a", {{"input", {.value = name, .used = true}}});
    EXPECT_EQ(read_settings(scratch / "a").at("input").value, name);
}

TEST(Parameters, AnOutputPathIsForgottenWithItsInputs) {
    detail::ParameterSources sources{{}, {"test", "", {"--input", "a", "b", "--output", "a"}}};
    Parameters first{sources};
    EXPECT_EQ(first.input_files("input", ""), (Words{"a", "b"}));
    EXPECT_EQ(first.output_path("output", ""), "a");
    first.edit("input", "c");
    Parameters second{sources};
    EXPECT_EQ(second.input_files("input", ""), Words{"c"});
    EXPECT_EQ(second.output_path("output", ""), "");
}

TEST(Parameters, BadSettingsNameTheLine) {
    const Scratch scratch;
    EXPECT_ERROR(read_settings(scratch.file("a", "a = 1\nb\n")), bad_input, "line 2");
    EXPECT_ERROR(read_settings(scratch.file("a", "a = 1\na = 2\n")), bad_input, "line 2", "twice");
    EXPECT_ERROR(read_settings(scratch.file("a", "a = \"open\n")), bad_input, "quotes");
    EXPECT_ERROR(read_settings(scratch.file("a", "format = 2\n")), bad_input, "format 1");
}

TEST(Gallery, ADroppedFileLoadsAndABadOneChangesNothing) {
    std::vector<std::string> loaded;
    const Sample reader{"reader", "", [&](baton::Setup& setup) {
                            const std::string& path = setup.input_file("input", "");
                            if (path == "bad")
                                throw Error{Errc::bad_input, "read", path, "it is bad"};
                            loaded.push_back(path);
                            return [](Frame&) {};
                        }};
    detail::ParameterSources sources{{}, {"test", "", {}}};
    detail::Application app{{.interop = {{.backend = Backend::cpu}}, .headless = true}};
    app.quiet = true;
    detail::Gallery gallery{{&reader, 1}, 0, sources, app};
    gallery.open_file("good");
    gallery.open_file("bad");
    EXPECT_TRUE(mentions(app.last_notice, {"it is bad"}));
    gallery.restart();
    EXPECT_EQ(loaded, (std::vector<std::string>{"", "good", "good"}));
}

/// Notes its one parameter's value, and how many frames it had, when it finishes.
struct Counter {
    const int& scale;
    std::vector<std::pair<int, int>>& finished;
    int frames = 0;

    void operator()(Frame& frame) {
        if (++frames % 3 != 0) frame.continue_later();
    }
    void finish(Json& /*results*/) const { finished.emplace_back(scale, frames); }
};

TEST(Gallery, KeepsARunThatIsToBeSavedAndCountsSplitFramesOnce) {
    const Scratch scratch;
    std::vector<std::pair<int, int>> finished;
    const auto counter = [&](baton::Setup& setup) {
        setup.input_file("input", "");
        setup.output_file("output", "");
        return Counter{setup.parameter("scale", 1, {1, 9}, {.follows_input = true}), finished};
    };
    const std::vector<Sample> samples{{"first", "", counter},
                                      {"other", "", [](baton::Setup&) { return [](Frame&) {}; }}};
    detail::ParameterSources sources{{},
                                     {"test", "", {"--scale", "5", "--output", scratch / "out"}}};
    detail::Application app{{.interop = {{.backend = Backend::cpu}},
                             .headless = true,
                             .frames = 2,
                             .size = IVec2{8, 8}}};
    detail::Gallery gallery{samples, 0, sources, app};
    detail::FrameLoop{gallery, app}.run();
    EXPECT_EQ(app.timeline->frame(), 2);

    for (const Index index : {1, 0, 1}) gallery.choose(index);
    Json results = Json::object();
    gallery.finish(results);
    gallery.choose(0);
    gallery.open_file("in other units");
    gallery.finish(results);
    EXPECT_EQ(finished, (std::vector<std::pair<int, int>>{{5, 6}, {1, 0}}));
}

TEST(Parameters, AChoiceNamesItsDefault) {
    detail::ParameterSources sources{{}, {"test", "", {}}};
    Parameters all{sources};
    EXPECT_EQ(all.choice("side", "128", {"64", "128"}), "128");
    EXPECT_ERROR(all.choice("mode", "c", {"a", "b"}), bad_argument, "mode", "not one of");
}

TEST(Parameters, ThoseCurrentContextGuardAreHiddenAndNamedIfGiven) {
    detail::ParameterSources sources{{}, {"test", "", {"--a", "2", "--b", "2", "--d", "2"}}};
    detail::Application app{{}};
    app.quiet = true;
    baton::Setup setup{sources, app};
    for (const char* name : {"a", "b", "c", "d"}) setup.parameter(name, 1, {0, 9});
    setup.set_aside({"c"}, "it rains");
    EXPECT_EQ(app.last_notice, "");
    EXPECT_TRUE(setup.all()[1].options.shown && !setup.all()[2].options.shown);
    setup.set_aside({"a", "c"}, "it rains");
    EXPECT_EQ(app.last_notice, "it rains, so a is not used");
    setup.set_aside({"a", "b", "c", "d"}, "it rains");
    EXPECT_EQ(app.last_notice, "it rains, so a, b and d are not used");
    EXPECT_ERROR(setup.set_aside({"e"}, "it rains"), bad_argument, "no such parameter");
}

TEST(Parameters, DefaultsAreSavedAsComments) {
    const Scratch scratch;
    detail::ParameterSources sources{{}, {"test", "", {"--b", "3"}}};
    Parameters all{sources};
    for (const char* name : {"a", "b"}) all.parameter(name, 1, {0, 9});
    all.save(scratch / "saved.ini");
    EXPECT_EQ(contents(scratch / "saved.ini"), "format = 1\n# a = 1\nb = 3\n");
}

TEST(Camera, AFramedSphereTouchesThePicturesShorterSides) {
    Camera camera{.yaw = 0, .pitch = 0};
    camera.frame({5, 0, 0}, 2);
    const float half = camera.field_of_view / 2;
    const glm::vec4 edge{5 + 2 * std::cos(half), 0, 2 * std::sin(half), 1};
    const glm::vec4 seen = camera.projection({100, 300}) * camera.view() * edge;
    EXPECT_NEAR(seen.x / seen.w, 1, 1e-5);
}

TEST(Timeline, SumsAStageWithinEachFrame) {
    Timeline timeline;
    for (int frame = 1; frame <= 101; ++frame, timeline.next_frame())
        for (int step = 0; step < 2; ++step)
            timeline.record(timeline.ticket("step", Track::cuda), {0, double(frame)});
    EXPECT_EQ(timeline.stages().at(0).summary.median_us, 102);
    EXPECT_EQ(timeline.stages().at(0).summary.p99_us, 200);
    timeline.restart();
    EXPECT_TRUE(timeline.stages().empty());
}

TEST(Parameters, ALineGoesToItsExactNameAndElseToALooseOne) {
    const Scratch scratch;
    const auto values = [&](const std::vector<std::string>& files) {
        detail::ParameterSources sources{{}, {"test", "", {}}};
        for (const std::string& text : files)
            sources.settings.push_back(read_settings(scratch.file("a.ini", text)));
        std::vector<int> found;
        for (int pass = 0; pass == 0 || (pass == 1 && sources.has_guessed_wrong()); ++pass) {
            Parameters all{sources};
            found = {all.parameter("r", 0, {0, 5}), all.parameter("R", 0, {0, 9}),
                     all.parameter("feed_rate", 0, {0, 5}), all.parameter("format", 0, {0, 5})};
        }
        EXPECT_TRUE(sources.finish());
        return found;
    };
    EXPECT_EQ(values({"R = 1"}), (std::vector{0, 1, 0, 0}));
    EXPECT_EQ(values({"R = 9\nr = 2\nFeed-Rate = 3"}), (std::vector{2, 9, 3, 0}));
    EXPECT_EQ(values({"format = 1\nformat = 4"}), (std::vector{0, 0, 0, 4}));
    EXPECT_EQ(values({"r = 1\nfeed_rate = 1", "R = 2\nfeed-rate = 2"}), (std::vector{1, 2, 2, 0}));
    EXPECT_ERROR(values({"feed-rate = 7"}), bad_usage, "line 1", "from 0 to 5");
    EXPECT_ERROR(values({"feed_rate = 1\nFEED_RATE = 2"}), bad_usage, "line 2", "twice");
}

} // namespace
} // namespace baton::test
