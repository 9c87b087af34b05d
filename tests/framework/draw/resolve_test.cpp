#include <support/errors.hpp>
#include <support/sharing.hpp>

#include <EGL/egl.h>

#include <glad/gl.h>

namespace baton::test {
namespace {

using Kind = gl::Object::Kind;

struct HostFormat {
    GLenum colour, depth;
    int samples = 0;
};

/// Four by two, as a host would make it. Its first buffer is the second colour attachment.
struct HostTarget {
    gl::Object framebuffer, colour, depth;

    HostTarget(const gl::Context& context, const HostFormat& format)
        : framebuffer(context, Kind::framebuffer, "host"),
          colour(context, Kind::renderbuffer, "host"), depth(context, Kind::renderbuffer, "host") {
        glNamedRenderbufferStorageMultisample(colour.id(), format.samples, format.colour, 4, 2);
        glNamedRenderbufferStorageMultisample(depth.id(), format.samples, format.depth, 4, 2);
        glNamedFramebufferRenderbuffer(id(), GL_COLOR_ATTACHMENT1, GL_RENDERBUFFER, colour.id());
        glNamedFramebufferRenderbuffer(id(), GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, depth.id());
        glNamedFramebufferDrawBuffer(id(), GL_COLOR_ATTACHMENT1);
        glNamedFramebufferReadBuffer(id(), GL_NONE);
    }
    GLuint id() const { return framebuffer.id(); }
    HostFramebuffer whole() const { return {.id = id(), .attachment = 1}; }
};

/// Blue and far, but for an orange and nearer pixel at (1, 0).
void paint(GLuint framebuffer) {
    const gl::DrawTarget bound{gl::Context::current(), framebuffer, {4, 2}};
    glClearColor(0, 0, 1, 1);
    glClearDepth(1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glEnable(GL_SCISSOR_TEST);
    glScissor(1, 0, 1, 1);
    glClearColor(1, 128 / 255.0f, 0, 1);
    glClearDepth(0.25);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

constexpr Uint32 blue = 0xffff0000, orange = 0xff0080ff;

class Resolving : public OnEachRoute {
protected:
    template <class Pixel> std::vector<Pixel> seen_by_kernels(const SharedImage<Pixel>& image) {
        std::vector<Pixel> pixels;
        with_mapped(queue(), read(image), [&](auto& in) { pixels = queue().download(in); });
        return pixels;
    }

    /// Expects what `paint` made, with its odd pixel at `odd`.
    void expect_painted(const SharedImage<Rgba8>& colour, const SharedImage<float>& depth,
                        const Extent& extent, Index odd) {
        ASSERT_EQ(colour.extent(), extent);
        ASSERT_EQ(depth.extent(), extent);
        const std::vector<Rgba8> colours = seen_by_kernels(colour);
        const std::vector<float> depths = seen_by_kernels(depth);
        for (Index i = 0; i < extent.count(); ++i) {
            EXPECT_EQ(bits_as<Uint32>(colours[i]), i == odd ? orange : blue) << i;
            EXPECT_NEAR(depths[i], i == odd ? 0.25 : 1, 2e-5) << i; // A step of 16 bits.
        }
    }
};
BATON_ON_EACH_ROUTE(Resolving);

TEST_P(Resolving, EveryKindOfTargetGoesThereAndBack) {
    Painter painter{interop()};
    SharedImage<Rgba8> colour{interop(), {1, 1}};
    SharedImage<float> depth{interop(), {1, 1}};
    for (const HostFormat format : {HostFormat{GL_RGB8, GL_DEPTH_COMPONENT16},
                                    {GL_RGB8, GL_DEPTH_COMPONENT24, 4},
                                    {GL_SRGB8_ALPHA8, GL_DEPTH24_STENCIL8},
                                    {GL_SRGB8_ALPHA8, GL_DEPTH24_STENCIL8, 4},
                                    {GL_RGBA16F, GL_DEPTH32F_STENCIL8, 4},
                                    {GL_RGB10_A2, GL_DEPTH_COMPONENT32F},
                                    {GL_RGBA32F, GL_DEPTH_COMPONENT32}}) {
        SCOPED_TRACE(testing::Message{} << std::hex << format.colour << ' ' << format.samples);
        const HostTarget first{context(), format}, second{context(), format};
        paint(first.id());
        const GLuint scene = first.id();
        painter.resolve({.id = scene, .attachment = 1}, {&colour, &depth});
        expect_painted(colour, depth, {4, 2}, 1);

        painter.draw_back({&colour, &depth}, second.whole());
        painter.resolve({.id = second.id(), .attachment = 1, .region = IVec4{1, 0, 3, 2}},
                        {&colour, &depth});
        expect_painted(colour, depth, {3, 2}, 0);
        EXPECT_EQ(glGetError(), GL_NO_ERROR);
    }
}

TEST_P(Resolving, KernelsChangeWhatIsDrawnBackAtAnySize) {
    const gl::Framebuffer host{context(), {4, 2}, {.depth = true}};
    paint(host.id());
    Painter painter{interop()};
    SharedImage<Rgba8> colour{interop(), {1, 1}};
    SharedImage<float> depth{interop(), {1, 1}};
    const GLuint scene = host.id();
    painter.resolve({scene}, {&colour, &depth});
    with_mapped(queue(), write(colour),
                [&](auto& out) { queue().copy(std::vector<Rgba8>(8, {1, 0, 0, 1}), out); });
    painter.draw_back({.colour = &colour}, {scene});
    EXPECT_EQ(pixels_of(host.colour()), std::vector<Uint32>(8, 0xff0000ff));

    const HostTarget several{context(), {GL_RGBA8, GL_DEPTH_COMPONENT24, 4}};
    paint(host.id());
    painter.resolve({.id = scene, .region = IVec4{0, 1, 2, 1}}, {&colour, &depth});
    painter.draw_back({&colour, &depth}, several.whole());
    painter.resolve(several.whole(), {&colour, &depth});
    expect_painted(colour, depth, {4, 2}, 99);
}

TEST_P(Resolving, SrgbIsDecodedOnlyWhenAsked) {
    Painter painter{interop()};
    SharedImage<Vec4> light{interop(), {1, 1}};
    for (const int samples : {0, 4}) {
        const HostTarget host{context(), {GL_SRGB8_ALPHA8, GL_DEPTH_COMPONENT16, samples}};
        paint(host.id());
        HostFramebuffer decoded = host.whole();
        decoded.decode_srgb = true;
        painter.resolve(decoded, {&light});
        EXPECT_NEAR(seen_by_kernels(light)[1].y, 0.2159, 2e-3) << samples;
        painter.draw_back({&light}, decoded);
        glEnable(GL_FRAMEBUFFER_SRGB);
        painter.resolve(host.whole(), {&light});
        glDisable(GL_FRAMEBUFFER_SRGB);
        EXPECT_NEAR(seen_by_kernels(light)[1].y, 128 / 255.0, 1e-3) << samples;
    }
}

TEST_P(Resolving, TheHostsStateAndErrorsNeitherMatterNorChange) {
    const HostTarget first{context(), {GL_RGB8, GL_DEPTH24_STENCIL8, 4}};
    const HostTarget second{context(), {GL_RGB8, GL_DEPTH24_STENCIL8}};
    Painter painter{interop()};
    SharedImage<Rgba8> colour{interop(), {1, 1}};
    SharedImage<float> depth{interop(), {1, 1}};
    paint(first.id());

    constexpr std::array switches{GL_SCISSOR_TEST,   GL_RASTERIZER_DISCARD, GL_FRAMEBUFFER_SRGB,
                                  GL_COLOR_LOGIC_OP, GL_CLIP_DISTANCE2,     GL_CULL_FACE,
                                  GL_STENCIL_TEST,   GL_DEPTH_CLAMP,        GL_BLEND};
    for (const GLenum name : switches) glEnable(name);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, first.id());
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, second.id());
    glDrawBuffers(2, std::array<GLenum, 2>{GL_NONE, GL_COLOR_ATTACHMENT1}.data());
    glViewport(1, 1, 1, 1);
    glColorMask(false, true, false, false);
    glDepthMask(false);
    glDepthFunc(GL_NEVER);
    glDepthRange(0.5, 0.6);
    glLogicOp(GL_CLEAR);
    glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
    glClipControl(GL_UPPER_LEFT, GL_ZERO_TO_ONE);
    const auto state = [&] {
        std::vector<std::array<GLint, 4>> values;
        const auto add = [&](GLenum name) { glGetIntegerv(name, values.emplace_back().data()); };
        for (const GLenum name : switches) add(name);
        for (const GLenum name :
             {GL_READ_FRAMEBUFFER_BINDING, GL_DRAW_FRAMEBUFFER_BINDING, GL_READ_BUFFER,
              GL_DRAW_BUFFER0, GL_DRAW_BUFFER1, GL_VIEWPORT, GL_COLOR_WRITEMASK, GL_DEPTH_WRITEMASK,
              GL_DEPTH_FUNC, GL_DEPTH_TEST, GL_POLYGON_MODE, GL_CLIP_ORIGIN, GL_CLIP_DEPTH_MODE,
              GL_CURRENT_PROGRAM, GL_TEXTURE_BINDING_2D, GL_VERTEX_ARRAY_BINDING, GL_DITHER})
            add(name);
        return values;
    };
    const auto before = state();
    glEnable(0); // An error of the host's, which it has yet to ask for.

    painter.resolve(first.whole(), {&colour, &depth});
    painter.draw_back({&colour, &depth}, second.whole());
    painter.resolve(second.whole(), {&colour, &depth});
    EXPECT_EQ(state(), before);
    EXPECT_EQ(glGetError(), GL_INVALID_ENUM);
    EXPECT_EQ(glGetError(), GL_NO_ERROR);
    expect_painted(colour, depth, {4, 2}, 1);
}

TEST_P(Resolving, MistakesAreNamedAndChangeNothing) {
    Painter painter{interop()};
    const gl::Framebuffer flat{context(), {4, 2}};
    const gl::Object empty{context(), Kind::framebuffer, "empty"};
    SharedImage<Rgba8> colour{interop(), {1, 1}, {.label = "picture"}};
    SharedImage<Uint32> numbers{interop(), {1, 1}, {.label = "numbers"}};
    SharedImage<float> depth{interop(), {1, 1}};
    EXPECT_ERROR(painter.resolve({4242}, {&colour}), bad_argument, "framebuffer 4242");
    EXPECT_ERROR(painter.resolve({}, {&colour}), bad_argument, "no window");
    EXPECT_ERROR(painter.resolve({empty.id()}, {&colour}), bad_argument, "incomplete");
    EXPECT_ERROR(painter.resolve({flat.id()}, {}), bad_argument, "neither");
    EXPECT_ERROR(painter.resolve({flat.id(), 99}, {&colour}), bad_argument, "attachment 99");
    EXPECT_ERROR(painter.resolve({flat.id()}, {&colour, &depth}), bad_argument, "no depth");
    EXPECT_ERROR(painter.draw_back({&numbers}, {flat.id()}), unsupported, "numbers", "r32ui");
    EXPECT_ERROR(painter.resolve({flat.id(), 0, IVec4{2, 0, 3, 2}}, {&colour}), out_of_range,
                 "4x2");
    with_mapped(queue(), read(colour), [&](auto&) {
        EXPECT_ERROR(painter.resolve({flat.id()}, {&colour}), still_mapped, "picture");
    });
    EXPECT_EQ(colour.extent(), Extent(1, 1));
    EXPECT_EQ(glGetError(), GL_NO_ERROR);
}

TEST_P(Resolving, TheWindowsOwnFramebufferToo) {
    // A pixel buffer is a default framebuffer that needs no display.
    EGLDisplay display = eglGetCurrentDisplay();
    constexpr std::array wanted{EGL_RENDERABLE_TYPE,
                                EGL_OPENGL_BIT,
                                EGL_SURFACE_TYPE,
                                EGL_PBUFFER_BIT,
                                EGL_RED_SIZE,
                                8,
                                EGL_BUFFER_SIZE,
                                24,
                                EGL_DEPTH_SIZE,
                                24,
                                EGL_NONE};
    constexpr std::array version{EGL_CONTEXT_MAJOR_VERSION, 4, EGL_CONTEXT_MINOR_VERSION, 5,
                                 EGL_NONE};
    constexpr std::array size{EGL_WIDTH, 4, EGL_HEIGHT, 2, EGL_NONE};
    EGLConfig config = nullptr;
    EGLint count = 0;
    ASSERT_TRUE(eglChooseConfig(display, wanted.data(), &config, 1, &count) && count == 1);
    EGLContext handle = eglCreateContext(display, config, EGL_NO_CONTEXT, version.data());
    EGLSurface surface = eglCreatePbufferSurface(display, config, size.data());
    ASSERT_TRUE(eglMakeCurrent(display, surface, surface, handle));

    glEnable(GL_DEBUG_OUTPUT);
    glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
    glDebugMessageCallback(
        [](GLenum, GLenum type, GLuint, GLenum, GLsizei, const char* text, const void*) {
            if (type == GL_DEBUG_TYPE_ERROR) ADD_FAILURE() << text;
        },
        nullptr);
    const Interop own{gl::Context::current(), queue().device(), GetParam().route};
    Painter painter{own};
    SharedImage<Rgba8> colour{own, {1, 1}};
    SharedImage<float> depth{own, {1, 1}};
    paint(0);
    painter.resolve({}, {&colour, &depth});
    expect_painted(colour, depth, {4, 2}, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    painter.draw_back({&colour, &depth}, {});
    painter.resolve({}, {&colour, &depth});
    expect_painted(colour, depth, {4, 2}, 1);
    EXPECT_EQ(glGetError(), GL_NO_ERROR);

    own.context().end();
    headless_->make_current();
    eglDestroySurface(display, surface);
    eglDestroyContext(display, handle);
}

} // namespace
} // namespace baton::test
