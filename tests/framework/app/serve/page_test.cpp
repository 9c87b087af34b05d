// The page, in a real browser.
#include "chromium.hpp"
#include "served_run.hpp"

#include <baton/app/settings.hpp>
#include <baton/app/viewer.hpp>

namespace baton::test {
namespace {

class ServedPage : public ServedRun {
protected:
    void SetUp() override {
        ServedRun::SetUp();
        if (IsSkipped()) return;
        try {
            browser.emplace(scratch.path());
        } catch (const Error& error) {
            GTEST_SKIP() << error.what();
        }
        browser->resize({700, 400});
    }

    void open(const std::string& url) {
        browser->call("Page.navigate", {{"url", url}});
        ASSERT_TRUE(browser->eventually("document.querySelector('canvas').width == 700"));
    }
    /// The wave, paused.
    void open_wave(std::vector<std::string> flags = {}) {
        flags.insert(flags.begin(), "wave");
        serve(flags);
        open(address.url);
        browser->tap(" ", "Space");
    }

    Path taken(const std::string& name) {
        // Chromium reserves a download's name with an empty file, which it then replaces.
        const auto has_arrived = [&] {
            std::error_code absent;
            return std::filesystem::file_size(scratch / name, absent) > 0 && !absent;
        };
        EXPECT_TRUE(eventually(has_arrived, 60)) << name;
        std::filesystem::rename(scratch / name, scratch / "taken");
        return scratch / "taken";
    }
    Picture screenshot() {
        browser->tap("p", "KeyP");
        return read_picture(taken("baton-wave.png"));
    }
    double speed() {
        browser->tap("s", "KeyS");
        return std::stod(read_settings(taken("baton-wave.ini")).at("speed").value);
    }
    bool shows_notice(const std::string& words) {
        return browser->eventually("notice.textContent.includes(" + nlohmann::json(words).dump() +
                                   ")");
    }

    std::optional<Chromium> browser;
};

TEST_F(ServedPage, ShowsExactlyWhatAScreenshotHas) {
    open_wave({"--screenshot", "last.png"});
    const Picture saved = screenshot();
    ASSERT_TRUE(browser->eventually("canvas.dataset.exact == 'true'"));
    browser->evaluate("canvas.toBlob(save)");
    const Picture shown = read_picture(taken("baton-wave.png"));
    EXPECT_TRUE(browser->eventually(R"(/\d+ fps/.test(document.body.innerText))"));
    stop();
    EXPECT_GT(lit_share(shown), 0.1);
    EXPECT_EQ(compare(shown, read_picture(scratch / "last.png")).worst, 0);
    EXPECT_EQ(compare(shown, saved).worst, 0);
    EXPECT_TRUE(browser->eventually("document.body.innerText.includes('has ended')"));
}

TEST_F(ServedPage, TheMouseTheWheelAndTouchMoveTheCamera) {
    open_wave();
    const Picture first = screenshot();
    const auto moves_it = [&] {
        const bool moved = eventually([&] { return compare(first, screenshot()).mean > 2; }, 20);
        browser->tap("c", "KeyC");
        return moved && compare(first, screenshot()).worst == 0;
    };
    browser->drag({400, 300}, {480, 330});
    EXPECT_TRUE(moves_it());
    browser->call(
        "Input.dispatchMouseEvent",
        {{"type", "mouseWheel"}, {"x", 400}, {"y", 300}, {"deltaX", 0}, {"deltaY", -300}});
    EXPECT_TRUE(moves_it());

    const auto swipe = [&](const char* from, const char* to) {
        for (const auto& [type, points] :
             {std::pair{"touchStart", from}, {"touchMove", to}, {"touchEnd", "[]"}})
            browser->call("Input.dispatchTouchEvent",
                          {{"type", type}, {"touchPoints", nlohmann::json::parse(points)}});
    };
    swipe(R"([{"x": 400, "y": 300}])", R"([{"x": 480, "y": 330}])");
    EXPECT_TRUE(moves_it());
    swipe(R"([{"x": 380, "y": 300}, {"x": 420, "y": 300}])",
          R"([{"x": 360, "y": 300}, {"x": 440, "y": 300}])");
    EXPECT_TRUE(moves_it());
}

TEST_F(ServedPage, ASliderAndATypedValueSetAParameter) {
    open_wave();
    constexpr IVec2 slider{130, 126};
    browser->drag(slider, {400, 126});
    EXPECT_EQ(speed(), 10);

    browser->mouse("mouseMoved", slider, false);
    browser->key("keyDown", "Control", "ControlLeft", 2);
    browser->mouse("mousePressed", slider, true, 2);
    browser->mouse("mouseReleased", slider, false, 2);
    browser->key("keyUp", "Control", "ControlLeft");
    for (const auto& [key, code] : {std::pair{"3", "Digit3"},
                                    {".", "Period"},
                                    {"7", "Digit7"},
                                    {"Backspace", "Backspace"},
                                    {"5", "Digit5"},
                                    {"Enter", "Enter"}})
        browser->tap(key, code);
    EXPECT_EQ(speed(), 3.5);

    browser->tap("Escape", "Escape");
    EXPECT_TRUE(shows_notice("again"));
    browser->tap("Escape", "Escape");
    EXPECT_EQ(run->wait_for(60), 0);
}

TEST_F(ServedPage, FollowsItsSizeAndDensity) {
    open_wave();
    browser->resize({333, 201}, 2);
    EXPECT_TRUE(browser->eventually("canvas.width == 666 && canvas.height == 402"));
    EXPECT_EQ(screenshot().extent, (Extent{666, 402}));
}

TEST_F(ServedPage, WorksBehindAProxyAndReconnects) {
    serve({"wave"});
    PrefixProxy proxy{address.port};
    const std::string url = proxy.url() + "?token=" + address.token;
    open(url);
    proxy.is_frozen = true; // As a tunnel whose network has gone.
    EXPECT_TRUE(browser->eventually("document.body.innerText.includes('Connection lost')"));
    proxy.is_frozen = false;
    EXPECT_TRUE(browser->eventually("document.body.innerText.includes('fps')"));
    proxy.is_up = false;
    EXPECT_TRUE(browser->eventually("document.body.innerText.includes('Connection lost')"));
    browser->resize({300, 200});
    proxy.is_up = true;
    EXPECT_TRUE(
        browser->eventually("canvas.width == 300 && !document.body.innerText.includes('lost')"));
}

TEST_F(ServedPage, WorksInAnotherSitesFrame) {
    serve({"wave"});
    const Path outer = scratch.file("outer.html", "<iframe width=320 height=180 src='" +
                                                      address.url + "'></iframe>");
    browser->call("Page.navigate", {{"url", "file://" + outer.string()}});
    EXPECT_TRUE(eventually(
        [&] {
            WebSocketClient watcher{address};
            return watcher.picture(detail::PictureHeader::Kind::jpeg).first.width == 320;
        },
        60));

    // That site knows the token, and still may not open a socket of its own.
    browser->evaluate("new WebSocket('ws" + address.url.substr(4) +
                      "').onerror = () => window.refused = true");
    EXPECT_TRUE(browser->eventually("window.refused"));
    browser->call("Page.navigate", {{"url", address.url + "0"}});
    EXPECT_EQ(browser->evaluate("document.querySelector('#keys') == null"), true);
}

TEST_F(ServedPage, ADroppedFileIsLoadedOrRefusedWithAReason) {
    serve({"filters", "--json", "-"});
    open(address.url);
    const auto drop = [&](const Path& file) {
        const nlohmann::json data{
            {"items", nlohmann::json::array()}, {"files", {file}}, {"dragOperationsMask", 1}};
        for (const char* type : {"dragEnter", "dragOver", "drop"})
            browser->call("Input.dispatchDragEvent",
                          {{"type", type}, {"x", 400}, {"y", 300}, {"data", data}});
    };
    drop(scratch.file("<img src=x>.png", "no picture"));
    EXPECT_TRUE(shows_notice("<img src=x>.png"));
    std::filesystem::resize_file(scratch.file("huge.png", ""), 300 << 20);
    drop(scratch / "huge.png");
    EXPECT_TRUE(shows_notice("256 MiB"));

    write_png(scratch / "green.png",
              {{64, 64}, std::vector(Index{64} * 64, Rgba8(Vec4{0, 1, 0, 1}))});
    drop(scratch / "green.png");
    EXPECT_TRUE(browser->eventually(
        "(([r, g, b]) => g > 200 && r + b < 40)(context.getImageData(400, 200, 1, 1).data)"));
}

TEST_F(ServedPage, AViewerIsServedAsTheGuideShows) {
    const Queue queue{Device{{.backend = Backend::cpu}}};
    Viewer viewer{queue, {.title = "Heat", .serve = ServeOptions{.port = 0}}};
    viewer.show();
    browser->call("Page.navigate", {{"url", viewer.address()}});
    EXPECT_TRUE(browser->eventually("document.title == 'Heat' && canvas.width == 1280"));
}

TEST_F(ServedPage, AViewerGetsKeysTextAndACapturedCursor) {
    const Queue queue{Device{{.backend = Backend::cpu}}};
    Viewer viewer{queue, {.title = "<b>Heat</b>", .notify = [](auto) {}, .serve = ServeOptions{}}};
    const auto until = [&](const std::function<bool(const Input&)>& condition) {
        return eventually(
            [&] {
                const bool met = condition(viewer.input());
                viewer.show();
                return met;
            },
            60);
    };
    browser->call("Page.navigate", {{"url", viewer.address()}});
    ASSERT_TRUE(until([&](auto&) { return viewer.size().x == 700; }));
    EXPECT_EQ(browser->evaluate("document.title"), "<b>Heat</b>");

    browser->key("keyDown", "я", "KeyZ", 2);
    EXPECT_TRUE(until([](const Input& input) { return input.pressed("ctrl+z"); }));
    browser->call("Input.insertText", {{"text", "né"}});
    EXPECT_TRUE(until([](const Input& input) { return input.text == "né"; }));

    viewer.capture_cursor(true);
    EXPECT_TRUE(until([&](const Input& input) {
        if (!input.mouse.captured) browser->drag({9, 9}, {9, 9});
        return input.mouse.captured;
    }));
    browser->evaluate("canvas.dispatchEvent(new PointerEvent('pointermove', {movementX: 5000}))");
    EXPECT_TRUE(until([](const Input& input) { return input.mouse.motion.x >= 4000; }));
}

} // namespace
} // namespace baton::test
