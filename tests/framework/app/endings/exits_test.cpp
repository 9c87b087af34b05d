// Every way out of a run, seen from outside its process.
#include "common.hpp"

#include <support/display.hpp>
#include <support/program.hpp>

#include <baton/core/system.hpp>
#include <baton/core/text.hpp>
#include <baton/gl/buffer.hpp>
#include <baton/gl/headless.hpp>
#include <baton/io/video.hpp>

#include <glad/gl.h>
#include <imgui.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>
#include <fstream>
#include <sstream>

#include <X11/Xlib.h> // Last, because of its macros.

namespace baton::test {
namespace {

bool has_program(const std::string& name) {
    return run_process({"sh", "-c", "command -v \"$0\"", name}).status == 0;
}

/// Each test starts itself again, as a program that records a run and then saves three more files.
class Exits : public OnEachBackend {
protected:
    void SetUp() override {
        if (!has_program("ffmpeg")) GTEST_SKIP() << "there is no ffmpeg";
        OnEachBackend::SetUp();
    }

    [[noreturn]] static void be_program(const std::vector<Sample>& samples, Words flags) {
        flags.insert(flags.end(),
                     {"--device", std::string{to_string(GetParam())}, "--record", "a.mp4",
                      "--screenshot", "a.png", "--trace", "t.json", "--json", "r.json"});
        std::exit(guarded_main([&] { return run_gallery(samples, 0, "test", flags), 0; }));
    }

    void start(Words environment) {
        environment.emplace_back("WAYLAND_DISPLAY");
        scratch.emplace().file("a.png", "old");
        program.emplace(child_command(),
                        ProcessOptions{child_environment("program", environment), scratch->path()});
    }

    /// Gives the number of frames in the video.
    int expect_all_files() {
        EXPECT_EQ(program->wait_for(patience_seconds), 0) << program->errors();
        EXPECT_EQ(names_in(scratch->path()), (Words{"a.mp4", "a.png", "r.json", "t.json"}));
        EXPECT_GT(lit_share(read_picture(*scratch / "a.png")), 0.2);
        VideoReader reader{*scratch / "a.mp4"};
        int frames = 0;
        for (VideoFrame frame; reader.read(frame);) ++frames;
        return frames;
    }

    void expect_no_files(int status, std::string_view message = {}) {
        EXPECT_EQ(program->wait_for(patience_seconds), status) << program->errors();
        EXPECT_TRUE(mentions(program->errors(), {message}));
        EXPECT_EQ(names_in(scratch->path()), Words{"a.png"});
        EXPECT_EQ(contents(*scratch / "a.png"), "old");
    }

    /// The program does `ending` in its fifth frame, with work under way.
    void end_by(const std::function<void()>& ending, const Words& environment = {}) {
        if (!in_child()) return start(environment);
        be_program({small_sample([&](Frame& frame) {
                       if (frame.number() == 4) ending();
                   })},
                   {"--headless", "--size", "64x48"});
    }

    std::optional<Scratch> scratch;
    std::optional<Process> program;
};
BATON_ON_EACH_BACKEND(Exits);

TEST_P(Exits, CtrlCFinishesTheFrameAndTheFiles) {
    end_by([] { kill(getpid(), SIGINT), eventually(interrupted); });
    EXPECT_EQ(expect_all_files(), 5);
}

TEST_P(Exits, SigtermFinishesThemToo) {
    end_by([] { std::raise(SIGTERM); });
    EXPECT_EQ(expect_all_files(), 5);
}

TEST_P(Exits, ASecondSignalEndsAStuckRunAndLeavesNothing) {
    end_by([] { eventually([] { return std::raise(SIGINT) != 0; }); });
    expect_no_files(128 + SIGINT);
}

TEST_P(Exits, AnExceptionIsPrintedAndLeavesNothing) {
    end_by([] { throw std::runtime_error{"the sample's own"}; });
    expect_no_files(1, "baton: the sample's own");
}

TEST_P(Exits, NoMemoryIsNamedAndLeavesNothing) {
    end_by([] { throw std::bad_alloc{}; });
    expect_no_files(1, "out of memory");
}

TEST_P(Exits, OneFileThatCannotBeWrittenLosesNoOther) {
    end_by([] {
        for (const char* name : {"a.mp4", "r.json"}) std::filesystem::create_directory(name);
        std::raise(SIGTERM);
    });
    EXPECT_EQ(program->wait_for(patience_seconds), 1);
    EXPECT_TRUE(mentions(program->errors(), {"cannot write \"a.mp4\"", "directory"}));
    EXPECT_EQ(names_in(scratch->path()), (Words{"a.mp4", "a.png", "r.json", "t.json"}));
    EXPECT_NE(contents(*scratch / "a.png"), "old");
}

TEST_P(Exits, ExitKeepsItsStatusAndLeavesNothing) {
    end_by([] { std::exit(7); }, {leaks_allowed});
    expect_no_files(7);
}

/// The program has a window and two samples, and prints what each frame sees.
class DesktopExits : public Exits {
protected:
    struct Seen {
        int frames = 0;
        std::string sample;
        IVec2 size, button;
        int clicks;
        float yaw;
    };

    void SetUp() override {
        if (!has_program("Xvfb") || !has_program("xdotool"))
            GTEST_SKIP() << "it needs Xvfb and xdotool";
        Exits::SetUp();
        if (IsSkipped() || HasFatalFailure()) return;
        if (in_child()) be_program({telling("first"), telling("second")}, {"--size", "640x240"});
        start({display.emplace().variable(), leaks_allowed});
        ASSERT_TRUE(eventually([&] { return seen().frames > 4 || program->wait_for(0); }));
        window = xdotool({"search", "--name", "Baton: first"});
        ASSERT_NE(window, "") << program->errors();
    }

    static Sample telling(const std::string& name) {
        const auto tell = [name, clicks = 0](Frame& frame) mutable {
            ImVec2 corner;
            frame.ui([&] {
                clicks += ImGui::Button("Count");
                corner = ImGui::GetItemRectMin();
            });
            std::printf("frame %s %d %d %d %d %d %f\n", name.c_str(), frame.size().x,
                        frame.size().y, int(corner.x) + 9, int(corner.y) + 9, clicks,
                        frame.camera().yaw);
            std::fflush(stdout);
        };
        return small_sample(tell, name);
    }

    Seen seen() const {
        const std::string output = program->output();
        std::istringstream words{output.substr(0, output.rfind('\n'))};
        Seen last{};
        for (std::string word; words >> word;)
            if (word == "frame" && ++last.frames > 0)
                words >> last.sample >> last.size.x >> last.size.y >> last.button.x >>
                    last.button.y >> last.clicks >> last.yaw;
        return last;
    }

    std::string xdotool(Words arguments) const {
        arguments.insert(arguments.begin(), "xdotool");
        return std::string{trim(run_process(arguments, {{display->variable()}}).output)};
    }

    /// Waits until whole frames have passed since, so that the overlay sees each step by itself.
    void act(const Words& arguments) {
        xdotool(arguments);
        const int frames = seen().frames;
        ASSERT_TRUE(eventually([&] { return seen().frames > frames + 2 || program->wait_for(0); }));
    }

    void drag(IVec2 from, int across) {
        act({"mousemove", "--window", window, std::to_string(from.x), std::to_string(from.y)});
        act({"mousedown", "1"});
        if (across != 0) act({"mousemove_relative", std::to_string(across), "0"});
        act({"mouseup", "1"});
    }
    void click(IVec2 at) { drag(at, 0); }

    /// Does what a window manager would, as the virtual display has none.
    void manage(bool minimise, bool close) const {
        const SharedLibrary xlib{"libX11.so.6"};
#define XLIB(name) xlib.find<decltype(&(name))>(#name)
        const std::string variable = display->variable();
        Display* const server = XLIB(XOpenDisplay)(&variable[variable.find(':')]);
        ASSERT_NE(server, nullptr);
        const auto atom = [&](const char* name) { return XLIB(XInternAtom)(server, name, False); };
        const XID id = std::stoul(window);
        constexpr std::array<long, 2> iconic{3, 0};
        if (minimise)
            XLIB(XChangeProperty)(server, id, atom("WM_STATE"), atom("WM_STATE"), 32,
                                  PropModeReplace, reinterpret_cast<const Uint8*>(&iconic), 2);
        XEvent request{};
        request.xclient = {.type = ClientMessage,
                           .window = id,
                           .message_type = atom("WM_PROTOCOLS"),
                           .format = 32,
                           .data{.l{long(atom("WM_DELETE_WINDOW"))}}};
        if (close) XLIB(XSendEvent)(server, id, False, NoEventMask, &request);
        XLIB(XCloseDisplay)(server);
#undef XLIB
    }

    std::optional<VirtualDisplay> display;
    std::string window;
};
BATON_ON_EACH_BACKEND(DesktopExits);

TEST_P(DesktopExits, TheMouseClicksDragsSwitchesResizesAndCloses) {
    click({32, 30}); // In so small a window, the panel starts out folded.
    const Seen start = seen();
    click(start.button);
    EXPECT_EQ(seen().clicks, 1);
    EXPECT_EQ(seen().yaw, start.yaw);
    drag({305, 230}, 24);
    EXPECT_NEAR(seen().yaw, start.yaw - 0.3, 1e-3); // Three radians across the shorter side.
    click({100, 34});                               // The list of samples,
    click({100, 84});                               // and its second line.
    EXPECT_EQ(seen().sample, "second");
    EXPECT_EQ(xdotool({"getwindowname", window}), "Baton: second");
    for (const IVec2 size : {IVec2{1, 1}, IVec2{21, 333}}) {
        act({"windowsize", window, std::to_string(size.x), std::to_string(size.y)});
        EXPECT_TRUE(seen().size == size);
    }
    manage(false, true);
    const int recorded = expect_all_files();
    EXPECT_EQ(recorded, seen().frames);
    EXPECT_EQ(read_picture(*scratch / "a.png").extent, (Extent{21, 333}));
}

TEST_P(DesktopExits, AMinimisedWindowDrawsNothingAndHearsCtrlC) {
    manage(true, false); // Its size is now 0x0.
    const int frames = seen().frames;
    program->wait_for(0.2);
    program->interrupt();
    EXPECT_LE(expect_all_files(), frames + 1);
    EXPECT_EQ(read_picture(*scratch / "a.png").extent, (Extent{640, 240}));
}

TEST_P(DesktopExits, LosingTheDisplayIsAFailureThatLeavesNothing) {
    display.reset();
    expect_no_files(1, "X");
}

/// Runs the program with `output` as its last argument, which cannot be written because of `cause`.
void expect_failure_to_write(Words arguments, const std::string& output, int cause) {
    SCOPED_TRACE(arguments[0] + " " + arguments.back() + " " + output);
    const Scratch scratch;
    std::array<int, 2> ends{};
    ASSERT_EQ(pipe(ends.data()), 0);
    close(ends[0]);
    const Pipe unread{ends[1]};
    const std::string device =
        cause == ENOSPC ? "/dev/full" : "/dev/fd/" + std::to_string(unread.descriptor());
    // The least limit is 512 bytes, which leaves room for the message.
    std::string script = cause == EFBIG ? "ulimit -f 1; exec \"$@\"" : "exec \"$@\"";
    if (output == "-" && cause != EFBIG) script.append(" >").append(device);
    if (output != "-" && cause == EFBIG) scratch.file(output, "old");
    if (output != "-" && cause != EFBIG) std::filesystem::create_symlink(device, scratch / output);

    arguments.push_back(output);
    arguments = baton_command(arguments);
    arguments.insert(arguments.begin(), {"sh", "-c", script, "sh"});
    Process run{arguments,
                {{"MESA_SHADER_CACHE_DISABLE=" + std::to_string(cause == EFBIG)}, scratch.path()}};
    EXPECT_EQ(run.wait_for(patience_seconds), 1);
    EXPECT_TRUE(mentions(run.errors(), {"cannot write", output == "-" ? "standard output" : output,
                                        std::strerror(cause)}));
    EXPECT_EQ(names_in(scratch.path()), output == "-" ? Words{} : Words{output});
    if (cause == EFBIG && output != "-") {
        EXPECT_EQ(contents(scratch / output), "old");
    }
}

TEST(OutputSoak, AFullDiskOrAClosedPipeIsNamedAndLeavesNothing) {
    const auto sample = [](Words words) {
        words.insert(words.begin() + 1,
                     {"--device", "cpu", "--headless", "--size", "96x64", "--frames", "2"});
        return words;
    };
    const Scratch inputs;
    Picture noise{{64, 64}};
    for (Index i = 0; i < noise.extent.count(); ++i)
        noise.pixels.emplace_back(Vec4{Random{1, i}.uniform(), 0, 0, 1});
    write_png(inputs / "in.png", noise);
    const Words profile{"profile", "--device",       "cpu",       "--format", "buffer",
                        "--size",  "1KiB,2KiB,4KiB", "--case-ms", "1"};
    const auto with = [](Words words, const char* flag) {
        words.emplace_back(flag);
        return words;
    };

    std::vector<std::pair<Words, std::string>> outputs{
        {sample({"wave", "--screenshot"}), "a.png"},
        {sample({"wave", "--json"}), "-"},
        {sample({"nbody", "--bodies", "50", "--output"}), "a.csv"},
        {sample({"nbody", "--bodies", "50", "--output"}), "a.tipsy"},
        {sample({"wave", "--trace"}), "a.json"},
        {sample({"wave", "--json"}), "a.json"},
        {sample({"filters", "--input", inputs / "in.png", "--output"}), "a.jpg"},
        {sample({"particles", "--particles", "50", "--output"}), "a.csv"},
        {sample({"isosurface", "--grid", "16", "--output"}), "a.ply"},
        {with(profile, "--csv"), "a.csv"},
        {with(profile, "--html"), "a.html"}};
    if (has_program("ffmpeg"))
        outputs.insert(outputs.begin(), {sample({"wave", "--record"}), "a.mkv"});

    // A quick run gives the first few outputs one cause each.
    constexpr std::array causes{EFBIG, ENOSPC, EPIPE};
    for (Index i = 0; i < Index(repeats(4, int(outputs.size()))); ++i)
        for (int turn = 0; turn < repeats(1, causes.size()); ++turn)
            expect_failure_to_write(outputs[i].first, outputs[i].second,
                                    causes[(i + Index(turn)) % causes.size()]);
}

TEST(Overlay, SurvivesACornerWithAlmostNoRadius) {
    int vertices = 0;
    const auto draw = [&](Frame&) {
        ImDrawList& list = *ImGui::GetForegroundDrawList();
        list.AddRectFilled({0, 0}, {std::nextafter(2.0f, 3.0f), 9}, IM_COL32_WHITE, 2);
        vertices = list.VtxBuffer.size();
    };
    run_on(Backend::cpu, small_sample(draw),
           {"--headless", "--overlay", "--frames", "1", "--size", "1x1"});
    EXPECT_GT(vertices, 0);
}

TEST(OutOfMemory, InGlIsNamedAndTheContextGoesOn) {
#ifdef __SANITIZE_ADDRESS__
    GTEST_SKIP() << "AddressSanitizer ends a process whose address space is full";
#endif
    if (!in_child()) return void(run_in_child("limited"));
    const gl::HeadlessContext headless;
    const gl::Context& context = headless.context();
    const Interop interop{context, Device{{.backend = Backend::cpu}}};
    SharedBuffer<float> buffer{interop, 8, {.label = "stars"}};
    SharedImage<float> image{interop, {8, 8}, {.label = "sky"}};
    EXPECT_ERROR(buffer.resize(Index{1} << 40), out_of_memory, "stars", "4 TiB");
    EXPECT_ERROR(gl::Buffer(context, Index{1} << 42, gl::Buffer::Home::gpu), out_of_memory,
                 "4 TiB");
    EXPECT_ERROR(gl::Texture(context, {format_of<Vec4>, {16384, 16384, 2048}, gl::Target::array}),
                 out_of_memory, "16384x16384x2048");

    if (context.is_software()) { // Its memory is the host's, which can be limited.
        Index pages = 0;
        std::ifstream{"/proc/self/statm"} >> pages;
        rlimit limit{};
        getrlimit(RLIMIT_AS, &limit);
        const rlimit tight{pages * Index(getpagesize()) + (24 << 20), limit.rlim_max};
        ASSERT_EQ(setrlimit(RLIMIT_AS, &tight), 0);
        EXPECT_LE(available_host_memory(), 24 << 20);
        // The first is refused before GL is asked, and the second by GL.
        for (const int side : {8192, 3900})
            EXPECT_ERROR(image.resize(IVec2{side, side}), out_of_memory, "sky",
                         std::to_string(side) + "x" + std::to_string(side));
        // Its colour fits, and its depth does not.
        for (const int side : {4096, 3900})
            EXPECT_ERROR(
                gl::Framebuffer(context, {side, side},
                                {.label = "deep", .format = format_of<Unorm8>, .depth = true}),
                out_of_memory, "deep");
        setrlimit(RLIMIT_AS, &limit);
    }
    EXPECT_EQ(glGetError(), GL_NO_ERROR);
    Queue queue{interop.device()};
    with_mapped(queue, read(buffer), read(image), [&](auto& floats, auto& pixels) {
        EXPECT_EQ(queue.download(floats), std::vector<float>(8));
        EXPECT_EQ(queue.download(pixels), std::vector<float>(64));
    });
}

} // namespace
} // namespace baton::test
