#include "fixture.hpp"

#include <baton/gl/internal/state.hpp>

#include <glad/gl.h>

#include <algorithm>

namespace baton::test {
namespace {

using Developing = Scene;
BATON_ON_EACH_ROUTE(Developing);

constexpr Source ramp_shader{"ramp.glsl", R"(#version 450 core
uniform vec4 settings;
vec4 shade(vec2 uv) { return vec4(uv, settings.xy); }
)"};

TEST_P(Developing, APassGivesTheSameAsFragmentsAndAsAComputeShader) {
    Painter painter{interop()};
    detail::PixelPass pass{ramp_shader};
    pass.prefer_compute();
    for (const gl::Blend blend :
         {gl::Blend::none, gl::Blend::over, gl::Blend::add, gl::Blend::display}) {
        const auto whole_and_part = [&](const auto& run) {
            return shoot([&] {
                run();
                const auto scene = unsigned(gl::get_integer(GL_DRAW_FRAMEBUFFER_BINDING));
                const gl::DrawTarget part{context(), scene, {-3, 5, 20, 999}, {-9, 7, 99, 11}};
                run();
            });
        };
        const Vec4 settings{2, 0.25f, 0, 0};
        const Shot fragments = whole_and_part([&] { pass.draw(painter, {}, settings, blend); });
        const Shot computed =
            whole_and_part([&] { EXPECT_TRUE(pass.dispatch(context(), {}, settings, blend)); });
        float worst = 0;
        for (Index i = 0; i < fragments.pixels.size(); ++i)
            worst = std::max(worst, length(fragments.pixels[i] - computed.pixels[i]));
        EXPECT_LT(worst, 0.004f); // Two roundings to a half float.
    }
}

TEST_P(Developing, APassLeavesToFragmentsWhatAComputeShaderWouldGetWrong) {
    detail::PixelPass pass{ramp_shader};
    pass.prefer_compute();
    const gl::Framebuffer own{context(), {8, 8}};
    const gl::DrawTarget target = own.bind();
    EXPECT_TRUE(pass.dispatch(context(), {}, {}));

    const gl::Texture levels{context(), {format_of<Rgba8>, {16, 16}, gl::Target::texture_2d, 2}};
    EXPECT_FALSE(pass.dispatch(context(), {levels}, {}));
    const gl::Texture blocky{context(), {format_of<Rgba8>, {16, 16}}};
    EXPECT_TRUE(pass.dispatch(context(), {blocky}, {}));
    glTextureParameteri(blocky.id(), GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    EXPECT_FALSE(pass.dispatch(context(), {blocky}, {}));

    glColorMask(true, true, true, false);
    EXPECT_FALSE(pass.dispatch(context(), {}, {}));
    glColorMask(true, true, true, true);

    glClipControl(GL_UPPER_LEFT, GL_NEGATIVE_ONE_TO_ONE);
    EXPECT_FALSE(pass.dispatch(context(), {}, {}));
    glClipControl(GL_LOWER_LEFT, GL_NEGATIVE_ONE_TO_ONE);

    const gl::Object hosts{context(), gl::Object::Kind::texture, "the host's", GL_TEXTURE_2D};
    glBindTexture(GL_TEXTURE_2D, hosts.id());
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 8, 8, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
    glNamedFramebufferTexture(own.id(), GL_COLOR_ATTACHMENT0, hosts.id(), 0);
    EXPECT_FALSE(pass.dispatch(context(), {}, {}));
}

TEST_P(Developing, AnErrorInAPassNamesItsFileAndLine) {
    constexpr Source broken{"broken.glsl",
                            "#version 450 core\n\nvec4 shade(vec2 uv) { return oops; }\n"};
    Painter painter{interop()};
    const detail::PixelPass pass{broken};
    EXPECT_ERROR(pass.draw(painter, {}, {}, gl::Blend::none), compile_failed,
                 "broken.glsl:3:", "return oops;");
}

TEST_P(Developing, AProgramIsKnownByItsTextAndNotByWhereThatLies) {
    Painter painter{interop()};
    std::string text = "#version 450 core\nout vec4 colour;\nvoid main() { colour = vec4(1); }\n";
    const Source flat{"flat.frag", text};
    const auto level = [&] {
        return shoot([&] { painter.fill(painter.fill_program(flat), {}); }).at({0, 0}).x;
    };
    EXPECT_EQ(level(), 1);
    text[text.rfind('1')] = '2';
    EXPECT_EQ(level(), 2);
}

constexpr Source slant{"slant.frag", R"(#version 450 core
out vec4 colour;
void main() { colour = vec4(gl_FragCoord.y > 0.3 * gl_FragCoord.x + 20 ? 0.5 : 0.0); }
)"};

TEST_P(Developing, SmoothingChangesEdgesAlone) {
    Painter painter{interop()};
    const Canvas canvas{context(), size};
    const gl::DrawTarget target = canvas.scene().bind();
    painter.fill(painter.fill_program(slant), {});
    canvas.develop(painter, {});
    const std::vector<Uint32> stepped = pixels_of(canvas.picture().colour());
    canvas.develop(painter, {.smooth_edges = true});
    const std::vector<Uint32> smooth = pixels_of(canvas.picture().colour());

    int between = 0;
    for (int y = 0; y < size.y; ++y)
        for (int x = 0; x < size.x; ++x) {
            const Index i = Index(y) * size.x + x;
            between += std::abs(int(smooth[i] & 255) - int(stepped[i] & 255)) > 10;
            if (std::abs(y - 0.3 * x - 20) > 2) {
                ASSERT_EQ(smooth[i], stepped[i]);
            }
        }
    EXPECT_GT(between, size.x / 4);
}

} // namespace
} // namespace baton::test
