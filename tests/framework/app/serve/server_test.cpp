// A served program, as scripted clients see it.
#include "served_run.hpp"

#include <support/backends.hpp>
#include <support/soak.hpp>

#include <baton/app.hpp>
#include <baton/app/viewer.hpp>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <future>
#include <list>

namespace baton::test {
namespace {

using PictureKind = detail::PictureHeader::Kind;
using Serving = ServedRun;

const std::vector<std::string> small_wave{"lesson", "texture", "--size", "96x64"};

TEST_F(Serving, PrintsOneAddressAndItsTunnel) {
    serve(small_wave);
    EXPECT_EQ(pieces(run->errors(), "http://", "\n").size(), 1);
    EXPECT_EQ(address.token.size(), 32);
    const std::string port = std::to_string(address.port);
    EXPECT_TRUE(mentions(run->errors(),
                         {"http://127.0.0.1:" + port, "ssh -L " + port + ":127.0.0.1:" + port}));
    EXPECT_EQ(run->errors().find("encryption"), std::string::npos);

    const ProcessResult second = run_baton(scratch, {"wave", "--serve", port});
    EXPECT_EQ(second.status, 2);
    EXPECT_TRUE(mentions(second.errors, {port, "in use"}));
}

TEST_F(Serving, BadFlagsAreNamed) {
    const auto refusal = [&](std::vector<std::string> flags) {
        flags.insert(flags.begin(), {"wave", "--frames", "1", "--size", "8x8"});
        const ProcessResult result = run_baton(scratch, flags);
        EXPECT_EQ(result.status, 2);
        return result.errors;
    };
    EXPECT_TRUE(mentions(refusal({"--serve", "http"}), {"--serve", "http"}));
    EXPECT_TRUE(mentions(refusal({"--serve=70000"}), {"65535"}));
    EXPECT_TRUE(mentions(refusal({"--serve-host", "127.0.0.1"}), {"needs --serve"}));
    EXPECT_TRUE(mentions(refusal({"--serve", "--serve-host", "127.0.0.999"}), {"IP address"}));
    EXPECT_TRUE(mentions(run_baton(scratch, {"wave", "--frames", "1", "--size", "8x8"}).errors,
                         {"--serve"}));
}

TEST_F(Serving, AProgramsOwnFlagWins) {
    for (const bool opens_first : {false, true}) {
        std::string served;
        bool was_headless = false;
        int frames = 0;
        const Sample tennis{"tennis", "", [&](baton::Setup& setup) {
                                if (opens_first) setup.interop();
                                was_headless = !opens_first || setup.headless();
                                served = setup.choice("serve", "flat", {"flat", "kick"});
                                return [&](Frame& frame) { frames += frame.has_window() ? 0 : 1; };
                            }};
        run_gallery({&tennis, 1}, 0, "tennis", {"--serve", "kick", "--headless", "--size", "8x8"});
        EXPECT_EQ(served, "kick");
        EXPECT_EQ(frames, 120);
        EXPECT_TRUE(was_headless);
    }
}

TEST_F(Serving, WithoutTheTokenNothingIsAnswered) {
    serve(small_wave);
    std::string wrong = address.token;
    wrong.back() ^= 1;
    for (const std::string& target :
         {std::string{"/"}, std::string{"/?token="}, "/?token=" + wrong,
          "/?token=" + address.token + "0", std::string{"/favicon.ico"}}) {
        const std::string answer = http_get(address.port, target);
        EXPECT_TRUE(answer.starts_with("HTTP/1.1 403") && answer.ends_with("\r\n\r\n")) << answer;
        EXPECT_EQ(WebSocketClient(address.port, target).status(), 403);
    }
    EXPECT_TRUE(mentions(http_get(address.port, "/?token=" + address.token), {" 200 ", "<canvas"}));
}

TEST_F(Serving, NoFileIsServed) {
    scratch.file("notes.txt", "private");
    serve(small_wave);
    for (const std::string& path :
         {std::string{"/notes.txt"}, "/../.." + (scratch / "notes.txt").string()}) {
        const std::string answer = http_get(address.port, path + "?token=" + address.token);
        EXPECT_TRUE(mentions(answer, {"HTTP/1.", " 40"}));
        EXPECT_EQ(answer.find("private"), std::string::npos);
    }
}

TEST_F(Serving, AnotherSitesSocketIsRefused) {
    serve(small_wave);
    const auto status_from = [&](const std::string& origin, const std::string& more = {}) {
        return WebSocketClient{address.port, "/?token=" + address.token,
                               "Origin: " + origin + "\r\n" + more}
            .status();
    };
    EXPECT_EQ(status_from("http://tunnel:9"), 101);
    EXPECT_EQ(status_from("https://hub.example", "X-Forwarded-Host: hub.example, inner\r\n"), 101);
    for (const std::string& other :
         {std::string{"https://hub.example"}, std::string{"http://tunnel:90"}, std::string{"null"},
          "http://" + std::string(3000, 'a')})
        EXPECT_EQ(status_from(other), 403) << other;
}

TEST_F(Serving, AClientThatBreaksALimitIsDropped) {
    serve(small_wave);
    const auto close_code = [&](const std::string& message, int times = 1, bool binary = false) {
        WebSocketClient client{address};
        for (int i = 0; i < times; ++i) client.send(message, binary);
        return client.close_code();
    };
    for (const char* message : {"hello", "size 9000 9 1", "size 8192 8192 1", "move nan 0",
                                "ack 77", "file 268435457 a.png", "press 1 0 return"})
        EXPECT_THAT(close_code(message), testing::AnyOf(1008, 1006)) << message;
    EXPECT_THAT(close_code("unannounced", 1, true), testing::AnyOf(1008, 1006));
    EXPECT_THAT(close_code("text " + std::string(70000, 'a')), testing::AnyOf(1009, 1006));
    EXPECT_THAT(close_code("leave", 100'000), testing::AnyOf(1008, 1006));

    std::list<WebSocketClient> crowd;
    while (crowd.size() < 20 && crowd.emplace_back(address).status() == 101) {
    }
    EXPECT_EQ(crowd.size(), 17);
    EXPECT_EQ(crowd.back().status(), 503);
    EXPECT_GT(crowd.front().picture(PictureKind::jpeg).second.size(), 500);
    stop();
}

TEST_F(Serving, ADroppedFileStaysInItsOwnFolder) {
    serve({"filters", "--size", "96x64"});
    WebSocketClient client{address};
    const auto notice_after = [&](const std::string& name) {
        client.send("file 3 " + name);
        client.send("abc", true);
        for (;;)
            if (const auto message = nlohmann::json::parse(client.receive(false).value());
                message.contains("notice"))
                return message["notice"].get<std::string>();
    };
    EXPECT_TRUE(mentions(notice_after((scratch / "a.png").string()), {"\"a.png\""}));
    EXPECT_FALSE(std::filesystem::exists(scratch / "a.png"));
    EXPECT_TRUE(mentions(notice_after(".."), {"no file's name"}));
}

/// A viewer in this process, whose frames the test makes.
class ServedViewer : public OnEachBackend {
protected:
    void SetUp() override {
#ifndef BATON_HAS_SERVE
        GTEST_SKIP() << "this build has no libwebsockets";
#endif
        OnEachBackend::SetUp();
        if (IsSkipped() || HasFailure()) return;
        viewer.emplace(
            queue(),
            ViewerOptions{.size = IVec2{320, 240}, .notify = [](auto) {}, .serve = ServeOptions{}});
        address = ServedAddress{viewer->address()};
        cells.emplace(device(), Extent{32, 24});
    }

    /// Shows a new picture, and gives the input of its frame.
    Input show() {
        std::vector<float> values(cells->size());
        for (float& value : values) value = random_.uniform();
        queue().copy(values, *cells);
        Input input = viewer->input();
        viewer->show_field(*cells);
        return input;
    }

    Scratch scratch;
    std::optional<Viewer> viewer;
    std::optional<Buffer<float>> cells;
    ServedAddress address{""};

private:
    Random random_{1};
};
BATON_ON_EACH_BACKEND(ServedViewer);

TEST_P(ServedViewer, ALateBrowserGetsAJpegAndThenThePictureItself) {
    for (int burst = 0; burst < 5; ++burst) show();
    viewer->save(scratch / "shown.png");
    const Picture shown = read_picture(scratch / "shown.png");
    WebSocketClient client{address};
    const Picture lossy =
        read_picture(scratch.file("a.jpg", client.picture(PictureKind::jpeg).second));
    EXPECT_LT(compare(lossy, shown).mean, 4);

    Picture exact{shown.extent, {}};
    while (exact.pixels.size() < shown.pixels.size()) {
        const auto [header, bytes] = client.picture(PictureKind::strip);
        EXPECT_EQ(header.top * header.width, exact.pixels.size());
        const Picture strip = read_picture(scratch.file("a.png", bytes));
        exact.pixels.insert(exact.pixels.begin(), strip.pixels.begin(), strip.pixels.end());
    }
    EXPECT_EQ(compare(exact, shown).worst, 0);
}

TEST_P(ServedViewer, PicturesFollowResizes) {
    show();
    WebSocketClient client{address};
    for (const Uint32 width : {100, 333, 100}) {
        client.send("size " + std::to_string(width) + " 80 1");
        auto strip = std::async(std::launch::async, [&] {
            for (;;)
                if (const auto [header, png] = client.picture(PictureKind::strip);
                    header.width == width)
                    return png;
        });
        while (strip.wait_for(std::chrono::milliseconds{5}) != std::future_status::ready)
            viewer->show_field(*cells);
        viewer->save(scratch / "shown.png");
        const Picture sent = read_picture(scratch.file("a.png", strip.get()));
        EXPECT_EQ(compare(sent, read_picture(scratch / "shown.png")).worst, 0);
    }
}

TEST_P(ServedViewer, OneSteersAndItsKeysAreReleasedWhenItLeaves) {
    std::optional<WebSocketClient> first{address};
    WebSocketClient second{address};
    const auto steers = [&] {
        return nlohmann::json::parse(second.receive(false).value())["steers"] == true;
    };
    EXPECT_FALSE(steers());
    second.send("press 2 0 b");
    second.send("size 50 50 1");
    for (const char* message : {"press 1 0 w", "button 0 1", "size 200 100 1"})
        first->send(message);
    ASSERT_TRUE(eventually([&] { return show().mouse.left && viewer->size() == IVec2{200, 100}; }));
    EXPECT_EQ(show().held_keys, std::vector<std::string>{"w"});

    first.reset();
    EXPECT_TRUE(steers());
    EXPECT_TRUE(eventually([&] { return show().released("w"); }));
    const Input after = show();
    EXPECT_TRUE(after.held_keys.empty() && !after.mouse.left && after.mouse.clicks.empty());
    EXPECT_EQ(viewer->size(), (IVec2{50, 50}));
}

TEST_P(ServedViewer, MemoryStaysFlatWithAStalledClientAndAThousandOthers) {
    if (ran_in_steady_process()) return;
    const WebSocketClient stalled{address};
    stalled.send("ack 1");
    const auto visit = [&](int count) {
        for (int i = 0; i < count; ++i) {
            WebSocketClient client{address};
            ASSERT_EQ(client.status(), 101);
            if (i % 10 == 0) show(), client.picture(PictureKind::jpeg);
        }
    };
    visit(1000); // NVIDIA's GL grows its own buffers over the first frames.
    const double before = held_mebibytes();
    visit(repeats(1000, 20'000));
    EXPECT_LT(held_mebibytes() - before, 1.5);
}

} // namespace
} // namespace baton::test
