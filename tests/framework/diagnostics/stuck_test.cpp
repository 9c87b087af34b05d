// Whatever hangs or crashes, `baton doctor` ends with a report.
#include <support/errors.hpp>
#include <support/program.hpp>

#include <baton/core/system.hpp>
#include <baton/diagnostics/doctor.hpp>

#include <nlohmann/json.hpp>

#include <netinet/in.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>

namespace baton::test {
namespace {

using nlohmann::json;

/// A display of our own that lets programs connect, and never answers them.
class SilentDisplay {
public:
    SilentDisplay() {
        sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
        auto* const plain = reinterpret_cast<sockaddr*>(&address);
        socklen_t size = sizeof address;
        EXPECT_TRUE(socket_ >= 0 && ::bind(socket_, plain, size) == 0 &&
                    ::listen(socket_, 4) == 0 && ::getsockname(socket_, plain, &size) == 0);
        constexpr int port_of_display_0 = 6000;
        name = "127.0.0.1:" + std::to_string(ntohs(address.sin_port) - port_of_display_0);
    }
    SilentDisplay(const SilentDisplay&) = delete;
    SilentDisplay& operator=(const SilentDisplay&) = delete;
    ~SilentDisplay() { ::close(socket_); }

    std::string name;

private:
    int socket_ = ::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
};

class StuckDoctor : public testing::Test {
protected:
    void run(std::vector<std::string> variables, const std::string& timeout = "20") {
        variables.insert(variables.begin(), {"DISPLAY", "WAYLAND_DISPLAY"});
        result_ = run_process(baton_command({"doctor", "--json", "-", "--timeout", timeout}),
                              {variables});
    }

    /// The cause and the remedy of a check that failed.
    std::string failure_of(const std::string& name) const {
        const json report = json::parse(result_.output);
        for (const json& check : report["checks"])
            if (check["name"] == name && check["ok"] == false) return check.dump();
        return "no such failure in " + result_.output;
    }

    /// The setting of PATH under which this script is ffmpeg.
    std::string with_ffmpeg(const std::string& script) const {
        permissions(scratch_.file("ffmpeg", "#!/bin/sh\n" + script),
                    std::filesystem::perms::owner_all);
        return "PATH=" + scratch_.path().string();
    }

    Scratch scratch_;
    ProcessResult result_{};
};

TEST_F(StuckDoctor, GoesOnPastADisplayThatNeverAnswers) {
    const SilentDisplay display;
    run({"DISPLAY=" + display.name, "CUDA_VISIBLE_DEVICES="}, "3");
    EXPECT_EQ(result_.status, 0) << result_.output;
    EXPECT_TRUE(mentions(failure_of("display"), {"no answer in 3 s", "--headless"}));
}

TEST_F(StuckDoctor, GoesOnPastADriverThatNeverLoads) {
    // Opening a pipe that nobody writes to blocks for ever. With no GL, only CUDA will try.
    ASSERT_EQ(::mkfifo((scratch_ / "libcuda.so.1").c_str(), 0600), 0);
    run({"LD_LIBRARY_PATH=" + scratch_.path().string() + ':' +
             environment("LD_LIBRARY_PATH").value_or("/usr/lib"),
         "__EGL_VENDOR_LIBRARY_FILENAMES=" + (scratch_ / "none").string()},
        "1");
    if (failure_of("driver").find("has no CUDA") != std::string::npos)
        GTEST_SKIP() << "this build opens no driver";
    EXPECT_TRUE(mentions(failure_of("driver"), {"no answer in 1 s", "--device cpu"}));
    EXPECT_TRUE(mentions(failure_of("gl"), {"EGL", "Mesa"}));
    EXPECT_EQ(result_.status, 1);
}

TEST_F(StuckDoctor, GoesOnPastACrashAndNamesAMissingDisplay) {
    run({with_ffmpeg("kill -KILL $PPID"), "CUDA_VISIBLE_DEVICES="});
    EXPECT_EQ(result_.status, 0) << result_.errors;
    EXPECT_TRUE(mentions(failure_of("ffmpeg"), {"signal 9"}));
    EXPECT_TRUE(mentions(failure_of("display"), {"DISPLAY", "draw to files"}));
}

TEST_F(StuckDoctor, TheLibraryTellsAMissingABrokenAndASilentFfmpegApart) {
    const std::string path = environment("PATH").value_or("");
    set_environment("PATH", scratch_.path().c_str());
    const auto cause = [](double patience) {
        const Check check =
            diagnose({.given_up = {{"gl", ""}, {"driver", ""}, {"nvrtc", ""}, {"cufft", ""}},
                      .patience_seconds = patience})
                .checks.back();
        EXPECT_TRUE(mentions(check.remedy, {"Install ffmpeg"}));
        return check.detail;
    };
    EXPECT_TRUE(mentions(cause(10), {"No such file"}));
    with_ffmpeg("echo libavcodec is missing >&2; exit 127");
    EXPECT_TRUE(mentions(cause(10), {"127", "libavcodec"}));
    with_ffmpeg("exec /bin/sleep 60");
    EXPECT_TRUE(mentions(cause(0.05), {"no answer"}));
    set_environment("PATH", path.c_str());
}

TEST_F(StuckDoctor, RefusesATimeoutThatIsNone) {
    for (const char* timeout : {"0", "nan", "soon"}) {
        run({}, timeout);
        EXPECT_EQ(result_.status, 2);
        EXPECT_TRUE(mentions(result_.errors, {"--timeout", timeout}));
    }
}

} // namespace
} // namespace baton::test
