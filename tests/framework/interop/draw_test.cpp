#include <support/errors.hpp>
#include <support/sharing.hpp>

#include <baton/gl/internal/state.hpp>

#include <EGL/egl.h>
#include <glm/ext/matrix_transform.hpp>

#include <glad/gl.h>

#include <algorithm>

namespace baton::test {
namespace {

using Drawing = OnEachRoute;
BATON_ON_EACH_ROUTE(Drawing);

constexpr Source own_vertex{"own.vert", R"(#version 450 core
layout(location = 0) in vec2 place;
layout(location = 1) in vec4 tint;
uniform mat4 view, projection;
out vec4 shade;
void main() { gl_Position = projection * view * vec4(place, 0, 1); gl_PointSize = 1; shade = tint; }
)"};
constexpr Source own_fragment{"own.frag", R"(#version 450 core
in vec4 shade;
out vec4 colour;
void main() { colour = shade; }
)"};

struct Dot {
    Rgba8 tint;
    DVec2 place;
};

TEST_P(Drawing, OwnShadersAndLayoutTakeGlmMatrices) {
    SharedBuffer<Dot> dots{interop(), 2, {.label = "dots"}};
    const std::vector<Dot> values{{{1, 0, 0, 1}, {-0.75, -0.75}}, {{0, 1, 0, 1}, {0.25, 0.75}}};
    with_mapped(queue(), write(dots), [&](auto& out) { queue().copy(values, out); });

    const gl::Program program{context(), own_vertex, own_fragment};
    const gl::Framebuffer target{context(), {4, 4}};
    const gl::DrawTarget bound = target.bind();
    target.clear({});
    const Painter painter{interop()};
    DrawCall call{.attributes = {{dots, &Dot::place}, {dots, &Dot::tint}}};
    painter.draw(program, call, {glm::translate(glm::mat4{1}, {0.5f, 0, 0}), glm::mat4{1}});

    std::vector<Uint32> expected(16);
    expected[1] = 0xff0000ff;
    expected[15] = 0xff00ff00;
    EXPECT_EQ(pixels_of(target.colour()), expected);
    EXPECT_EQ(gl::get_integer(GL_CURRENT_PROGRAM), 0);
    EXPECT_FALSE(glIsEnabled(GL_DEPTH_TEST));
    EXPECT_EQ(glGetError(), GL_NO_ERROR);

    with_mapped(queue(), read(dots),
                [&](auto&) { EXPECT_ERROR(painter.draw(program, call), still_mapped, "dots"); });
    call.count = 3;
    EXPECT_ERROR(painter.draw(program, call), out_of_range, "3 elements", "dots");
    EXPECT_ERROR(program.set("view", 1.0f), bad_argument, "view", "mat4", "float");
}

TEST_P(Drawing, BackFacesAreCulledOnRequestWhateverTheHostCulls) {
    SharedBuffer<Dot> corners{interop(), 6};
    const Rgba8 red{1, 0, 0, 1}, green{0, 1, 0, 1};
    const std::vector<Dot> anticlockwise_then_clockwise{{red, {-1, -1}},  {red, {3, -1}},
                                                        {red, {-1, 3}},   {green, {-1, -1}},
                                                        {green, {-1, 3}}, {green, {3, -1}}};
    with_mapped(queue(), write(corners),
                [&](auto& out) { queue().copy(anticlockwise_then_clockwise, out); });
    const gl::Program program{context(), own_vertex, own_fragment};
    const gl::Framebuffer target{context(), {1, 1}};
    const gl::DrawTarget bound = target.bind();
    glCullFace(GL_FRONT_AND_BACK);
    glFrontFace(GL_CW);
    for (const bool culls : {false, true}) {
        Painter{interop()}.draw(program,
                                {.primitive = Primitive::triangles,
                                 .attributes = {{corners, &Dot::place}, {corners, &Dot::tint}},
                                 .cull_back_faces = culls},
                                {glm::mat4{1}, glm::mat4{1}});
        EXPECT_EQ(pixels_of(target.colour())[0], culls ? 0xff0000ff : 0xff00ff00);
    }
    EXPECT_FALSE(glIsEnabled(GL_CULL_FACE));
    EXPECT_EQ(gl::get_integer(GL_CULL_FACE_MODE), GL_FRONT_AND_BACK);
    EXPECT_EQ(gl::get_integer(GL_FRONT_FACE), GL_CW);
}

TEST_P(Drawing, IndicesCommandsStorageAndTexturesReachTheShader) {
    constexpr Source vertex{"indexed.vert", R"(#version 450 core
layout(std430, binding = 0) readonly buffer Places { float xs[]; };
layout(binding = 0) uniform sampler2D tints;
out vec4 shade;
void main() {
    gl_Position = vec4(xs[gl_VertexID], 0, 0, 1);
    gl_PointSize = 1;
    shade = texelFetch(tints, ivec2(gl_VertexID, 0), 0);
})"};
    SharedBuffer<float> xs{interop(), 3};
    SharedBuffer<Uint32> indices{interop(), 3};
    SharedBuffer<DrawCommand> command{interop(), 1};
    SharedImage<Rgba8> tints{interop(), {3, 1}};
    with_mapped(queue(), write(xs), write(indices), write(command), write(tints),
                [&](auto& places, auto& order, auto& size, auto& colours) {
                    queue().copy(std::vector{-0.75f, -0.25f, 0.75f}, places);
                    queue().copy(std::vector<Uint32>{2, 0, 1}, order);
                    queue().copy(std::vector{DrawCommand{2, 1}}, size);
                    queue().copy(std::vector<Rgba8>{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}},
                                 colours);
                });
    const gl::Framebuffer target{context(), {4, 1}}, copy{context(), {3, 1}};
    Painter painter{interop()};
    {
        const gl::DrawTarget bound = target.bind();
        target.clear({});
        painter.draw(
            {context(), vertex, own_fragment},
            {.indices = &indices, .command = &command, .textures = {tints}, .storage = {&xs}});
    }
    EXPECT_EQ(pixels_of(target.colour()), (std::vector<Uint32>{0xff, 0, 0, 0xff0000}));
    const gl::DrawTarget bound = copy.bind();
    painter.draw_image(tints);
    EXPECT_EQ(pixels_of(copy.colour()), (std::vector<Uint32>{0xff, 0xff00, 0xff0000}));
}

TEST(HostContext, PointsAreRoundInACompatibilityProfile) {
    const gl::HeadlessContext core;
    EGLDisplay display = eglGetCurrentDisplay();
    constexpr std::array wanted{EGL_CONTEXT_MAJOR_VERSION,
                                4,
                                EGL_CONTEXT_MINOR_VERSION,
                                5,
                                EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                EGL_CONTEXT_OPENGL_COMPATIBILITY_PROFILE_BIT,
                                EGL_NONE};
    EGLContext host = eglCreateContext(display, nullptr, EGL_NO_CONTEXT, wanted.data());
    if (!host) GTEST_SKIP() << "this GL has no compatibility profile";
    ASSERT_TRUE(eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, host));
    const gl::Context context = gl::Context::current();
    {
        const Interop interop{context, Device{{.backend = Backend::cpu}}};
        const SharedBuffer<Vec2> centre{interop, 1};
        const gl::Framebuffer target{context, {16, 16}};
        const gl::DrawTarget bound = target.bind();
        target.clear({});
        Painter{interop}.draw_points(centre, {glm::mat4{1}, glm::mat4{1}},
                                     {.size = 2, .colour = Vec3{1}});
        const std::vector<Uint32> pixels = pixels_of(target.colour());
        EXPECT_EQ(pixels[0], 0);
        EXPECT_EQ(pixels[8 * 16 + 8], 0xffffffff);
        constexpr GLenum point_sprite = 0x8861;
        EXPECT_FALSE(glIsEnabled(point_sprite));
        EXPECT_EQ(glGetError(), GL_NO_ERROR);
    }
    context.end();
    core.make_current();
    eglDestroyContext(display, host);
}

TEST_P(Drawing, ShaderErrorsNameFileAndLine) {
    constexpr Source broken{"broken.frag",
                            "#version 450 core\nout vec4 c;\n\nvoid main() { c = oops; }\n"};
    EXPECT_ERROR(gl::Program(context(), own_vertex, broken), compile_failed,
                 "broken.frag:4:", "c = oops;");
}

TEST_P(Drawing, BloomSpreadsLightEvenlyAndNeverWhitens) {
    SharedBuffer<Vec2> centre{interop(), 1};
    Painter painter{interop()};
    Canvas canvas{context(), {9, 5}};
    canvas.develop(painter, {.bloom = 0.5f});
    canvas.resize({128, 128});
    EXPECT_ERROR(canvas.resize({1 << 20, 1}), unsupported, "longest side");
    {
        const gl::DrawTarget scene = canvas.scene().bind();
        canvas.scene().clear({});
        painter.draw_points(centre, {}, {.size = 0.125f, .colour = Vec3{50, 0, 0}});
    }
    const auto red_at = [&](const Look& look, Index x, Index y) {
        canvas.develop(painter, look);
        const Uint32 pixel = pixels_of(canvas.picture().colour())[y * 128 + x];
        EXPECT_EQ(pixel & 0xffff00, 0);
        return int(pixel & 0xff);
    };
    EXPECT_GT(red_at({}, 64, 64), 245);
    EXPECT_EQ(red_at({}, 84, 64), 0);
    EXPECT_GT(red_at({.bloom = 0.5f}, 84, 64), 20);
    EXPECT_NEAR(red_at({.bloom = 0.5f}, 84, 64), red_at({.bloom = 0.5f}, 63, 43), 2);
}

} // namespace
} // namespace baton::test
