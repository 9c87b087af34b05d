// Programs that have a GL context of their own, and leave it in any state.
#include <framework/compute/kernels.cuh>
#include <support/errors.hpp>
#include <support/sharing.hpp>

#include <baton/compute/buffer.hpp>
#include <baton/draw/detail/raster_state.hpp>
#include <baton/gl/internal/state.hpp>

#include <EGL/egl.h>

#include <glad/gl.h>

#include <algorithm>
#include <bit>
#include <map>

namespace baton::test {
namespace {

// Of the compatibility profile, which glcorearb.h leaves out.
constexpr GLenum red_scale = 0x0d14, green_bias = 0x0d19, map_colour = 0x0d10;
/// A context that Baton did not make, on the device of the one that is current. It is made current.
class HostContext {
public:
    explicit HostContext(EGLint profile, EGLContext shared = EGL_NO_CONTEXT) {
        const std::array wanted{EGL_CONTEXT_MAJOR_VERSION,
                                4,
                                EGL_CONTEXT_MINOR_VERSION,
                                5,
                                EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                profile,
                                EGL_NONE};
        handle = eglCreateContext(display_, nullptr, shared, wanted.data());
        make_current();
    }
    HostContext(const HostContext&) = delete;
    HostContext& operator=(const HostContext&) = delete;
    ~HostContext() {
        make_current();
        gl::Context::current().end(); // Not the copy that Baton was given.
        eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        eglDestroyContext(display_, handle);
    }

    void make_current() const {
        EXPECT_TRUE(handle && eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, handle));
    }

    EGLContext handle;

private:
    EGLDisplay display_ = eglGetCurrentDisplay();
};

constexpr EGLint core = EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT;
constexpr EGLint compatibility = EGL_CONTEXT_OPENGL_COMPATIBILITY_PROFILE_BIT;

struct Binding {
    GLenum target, name;
};
constexpr auto buffer_bindings =
    std::to_array<Binding>({{GL_ARRAY_BUFFER, GL_ARRAY_BUFFER_BINDING},
                            {GL_ELEMENT_ARRAY_BUFFER, GL_ELEMENT_ARRAY_BUFFER_BINDING},
                            {GL_PIXEL_PACK_BUFFER, GL_PIXEL_PACK_BUFFER_BINDING},
                            {GL_PIXEL_UNPACK_BUFFER, GL_PIXEL_UNPACK_BUFFER_BINDING},
                            {GL_COPY_READ_BUFFER, GL_COPY_READ_BUFFER_BINDING},
                            {GL_COPY_WRITE_BUFFER, GL_COPY_WRITE_BUFFER_BINDING},
                            {GL_UNIFORM_BUFFER, GL_UNIFORM_BUFFER_BINDING},
                            {GL_SHADER_STORAGE_BUFFER, GL_SHADER_STORAGE_BUFFER_BINDING},
                            {GL_DRAW_INDIRECT_BUFFER, GL_DRAW_INDIRECT_BUFFER_BINDING},
                            {GL_QUERY_BUFFER, GL_QUERY_BUFFER_BINDING}});
constexpr auto pixel_settings = std::to_array<GLenum>(
    {GL_PACK_ALIGNMENT, GL_PACK_ROW_LENGTH, GL_PACK_IMAGE_HEIGHT, GL_PACK_SKIP_PIXELS,
     GL_PACK_SKIP_ROWS, GL_PACK_SKIP_IMAGES, GL_PACK_SWAP_BYTES, GL_UNPACK_ALIGNMENT,
     GL_UNPACK_ROW_LENGTH, GL_UNPACK_IMAGE_HEIGHT, GL_UNPACK_SKIP_PIXELS, GL_UNPACK_SKIP_ROWS,
     GL_UNPACK_SKIP_IMAGES, GL_UNPACK_SWAP_BYTES});

/// Binds something wherever it can, changes how pixels travel, and leaves an error unread.
void make_untidy(bool is_compatible) {
    GLuint vertex_array = 0, framebuffer = 0, renderbuffer = 0, sampler = 0;
    glCreateVertexArrays(1, &vertex_array);
    glBindVertexArray(vertex_array);
    for (const Binding binding : buffer_bindings) {
        GLuint buffer = 0;
        glCreateBuffers(1, &buffer);
        glNamedBufferData(buffer, 1024, nullptr, GL_DYNAMIC_DRAW);
        if (binding.target == GL_SHADER_STORAGE_BUFFER)
            glBindBufferRange(binding.target, 0, buffer, 256, 64);
        glBindBuffer(binding.target, buffer);
    }
    glCreateFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glCreateRenderbuffers(1, &renderbuffer);
    glBindRenderbuffer(GL_RENDERBUFFER, renderbuffer);
    glCreateSamplers(1, &sampler); // It asks for levels that our textures lack.
    for (const GLuint unit : {0, 1, 3}) {
        glBindSampler(unit, sampler);
        for (const GLenum target : {GL_TEXTURE_2D, GL_TEXTURE_CUBE_MAP}) {
            GLuint texture = 0;
            glCreateTextures(target, 1, &texture);
            glBindTextureUnit(unit, texture);
        }
    }
    glActiveTexture(GL_TEXTURE3);
    for (const GLenum setting : pixel_settings) glPixelStorei(setting, 8);
    if (is_compatible)
        for (const GLenum name : {red_scale, green_bias, map_colour})
            glPixelTransferf(name, name == map_colour ? 1 : 0.5f);
    glViewport(1, 2, 3, 4);
    glScissor(0, 0, 1, 1);
    glBlendFunc(GL_ZERO, GL_DST_COLOR);
    glDepthMask(false);
    for (const GLenum capability : {GL_SCISSOR_TEST, GL_BLEND, GL_CULL_FACE, GL_RASTERIZER_DISCARD})
        glEnable(capability);
    ASSERT_EQ(glGetError(), GL_NO_ERROR);
    glEnable(0xdead);
}

/// By name and index.
std::map<std::pair<GLenum, int>, std::array<float, 4>> state_of_gl(bool is_compatible) {
    std::map<std::pair<GLenum, int>, std::array<float, 4>> state;
    const auto note = [&](GLenum name, int at = 0) { glGetFloatv(name, state[{name, at}].data()); };
    for (const Binding binding : buffer_bindings) note(binding.name);
    for (const GLenum name : pixel_settings) note(name);
    for (const GLenum name : {GL_VERTEX_ARRAY_BINDING,
                              GL_CURRENT_PROGRAM,
                              GL_READ_FRAMEBUFFER_BINDING,
                              GL_DRAW_FRAMEBUFFER_BINDING,
                              GL_RENDERBUFFER_BINDING,
                              GL_ACTIVE_TEXTURE,
                              GL_VIEWPORT,
                              GL_SCISSOR_BOX,
                              GL_SCISSOR_TEST,
                              GL_BLEND,
                              GL_BLEND_SRC_RGB,
                              GL_BLEND_DST_ALPHA,
                              GL_CULL_FACE,
                              GL_RASTERIZER_DISCARD,
                              GL_DEPTH_TEST,
                              GL_DEPTH_FUNC,
                              GL_DEPTH_WRITEMASK,
                              GL_COLOR_WRITEMASK,
                              GL_PROGRAM_POINT_SIZE,
                              GL_DEBUG_GROUP_STACK_DEPTH})
        note(name);
    if (is_compatible)
        for (const GLenum name : {red_scale, green_bias, map_colour}) note(name);
    const GLenum active = gl::get_integer(GL_ACTIVE_TEXTURE);
    for (int unit = 0; unit < 4; ++unit) {
        glActiveTexture(GL_TEXTURE0 + unit);
        for (const GLenum name :
             {GL_TEXTURE_BINDING_2D, GL_TEXTURE_BINDING_CUBE_MAP, GL_SAMPLER_BINDING})
            note(name, unit);
        for (const GLenum name : {GL_SHADER_STORAGE_BUFFER_BINDING, GL_SHADER_STORAGE_BUFFER_START,
                                  GL_IMAGE_BINDING_NAME})
            glGetFloati_v(name, unit, state[{name, -1 - unit}].data());
    }
    glActiveTexture(active);
    return state;
}

constexpr Source white{"white.glsl", R"(#version 450 core
vec4 shade(vec2 uv) { return vec4(1); }
)"};

class UntidyHosts : public OnEachRoute {
protected:
    Interop join() const { return {gl::Context::current(), interop().device(), GetParam().route}; }

    void paint(SharedImage<Rgba8>& image) {
        with_mapped(queue(), write(image),
                    [&](auto& out) { queue().launch(paint_ramp, out.extent(), out, 1); });
    }

    void use_borrowed(const Interop& joined, std::vector<Uint32>& pixels) {
        for (const gl::Target target :
             {gl::Target::texture_2d, gl::Target::rectangle, gl::Target::renderbuffer}) {
            const gl::Texture hosts{joined.context(), {format_of<Rgba8>, {3, 2}, target}};
            auto image = SharedImage<Rgba8>::borrow(
                joined, {hosts.id(), target == gl::Target::renderbuffer});
            EXPECT_TRUE(image.shape() == hosts.shape());
            paint(image);
            std::ranges::copy(pixels_of(hosts), std::back_inserter(pixels));
        }

        // As on a GPU, where passes are compute shaders.
        const gl::Framebuffer flat{joined.context(), {2, 2}};
        const gl::DrawTarget target = flat.bind();
        detail::PixelPass pass{white};
        pass.prefer_compute();
        const detail::DefaultRasterState default_state;
        EXPECT_TRUE(pass.dispatch(joined.context(), {}, {}));
        EXPECT_EQ(pixels_of(flat.colour())[3], 0xffffffff);
    }

    /// Uses most of what a host can, from start to end. Gives the pixels that came of it.
    std::vector<Uint32> work() {
        const Interop joined = join();
        const auto timeline = std::make_shared<Timeline>();
        joined.time_into(timeline);
        Painter painter{joined};
        SharedImage<Rgba8> ramp{joined, {2, 2}}, resolved{joined, {1, 1}};
        ramp.resize({33, 17});
        paint(ramp);
        const SharedBuffer<Vec2> centre{joined, 1};
        Buffer<float> field{joined.device(), Extent{2, 1}};
        queue().copy(std::vector{0.0f, 1.0f}, field);

        const Canvas canvas{joined.context(), {33, 17}};
        {
            const gl::DrawTarget scene = canvas.scene().bind();
            canvas.scene().clear({0.5f, 0, 0, 1});
            painter.draw_image(ramp);
            painter.draw_field(queue(), field, {.background = {}});
            painter.draw_points(centre, {}, {.size = 0.5f});
        }
        canvas.develop(painter, {.bloom = 0.5f});
        painter.resolve({canvas.picture().id()}, {&resolved});
        std::vector<Uint32> pixels = pixels_of(ramp.texture());
        with_mapped(queue(), read(resolved), [&](auto& in) {
            for (const Rgba8 pixel : queue().download(in))
                pixels.push_back(std::bit_cast<Uint32>(pixel));
        });
        use_borrowed(joined, pixels);
        joined.collect_timings(true);
        for (const StageTimes& stage : timeline->stages())
            EXPECT_LT(stage.summary.median_us, 600e6) << stage.label;
        EXPECT_EQ(std::ranges::count(timeline->stages(), "draw points", &StageTimes::label), 1);
        return pixels;
    }
};
BATON_ON_EACH_ROUTE(UntidyHosts);

TEST_P(UntidyHosts, GetTheSamePixelsAndKeepTheirStateAndTheirError) {
    const std::vector<Uint32> tidy = work();
    EXPECT_EQ(tidy[33 * 17 - 1], 0xffff1020);
    EXPECT_NE(tidy[2 * 33 * 17 - 1], tidy[3 * 33 * 17 / 2]);
    for (const EGLint profile : {core, compatibility}) {
        SCOPED_TRACE(profile == core ? "core" : "compatibility");
        headless_->make_current();
        const HostContext host{profile};
        make_untidy(profile == compatibility);
        const auto before = state_of_gl(profile == compatibility);
        EXPECT_EQ(work(), tidy);
        for (const auto& [name, value] : state_of_gl(profile == compatibility))
            EXPECT_EQ(value, before.at(name)) << "GL's state 0x" << std::hex << name.first;
        EXPECT_EQ(glGetError(), GL_INVALID_ENUM);
        work(); // GL keeps only one error, so the host's could have hidden ours.
        EXPECT_EQ(glGetError(), GL_NO_ERROR);
    }
}

TEST_P(UntidyHosts, AColourMaskDoesNotHinderAClear) {
    const gl::Framebuffer target{context(), {1, 1}};
    glColorMask(false, true, false, true);
    target.clear(Vec4{1});
    EXPECT_EQ(pixels_of(target.colour())[0], 0xffffffff);
    EXPECT_EQ(state_of_gl(false).at({GL_COLOR_WRITEMASK, 0}), (std::array<float, 4>{0, 1, 0, 1}));
}

TEST_P(UntidyHosts, ContextsThatShareObjectsEachBorrowFromTheOther) {
    std::optional<HostContext> first{core};
    const Interop in_first = join();
    SharedImage<Rgba8> made_first{in_first, {3, 2}, {.label = "early"}};
    paint(made_first);
    const GLuint first_id = made_first.id();
    glFinish();

    const HostContext second{core, first->handle};
    const Interop in_second = join();
    EXPECT_ERROR(paint(made_first), context_not_current, "early", "another GL context");
    const auto borrowed = SharedImage<Rgba8>::borrow(in_second, {first_id});
    with_mapped(queue(), read(borrowed), [&](auto& in) {
        EXPECT_EQ(std::bit_cast<Uint32>(queue().download(in).back()), 0xffff0102);
    });
    const gl::Texture made_second{in_second.context(), {format_of<Rgba8>, {4, 2}}};
    glFinish();

    first->make_current();
    auto lent_back = SharedImage<Rgba8>::borrow(in_first, {made_second.id()});
    paint(lent_back);
    first.reset();

    second.make_current();
    EXPECT_ERROR(made_first.id(), context_gone, "early");
    EXPECT_ERROR(borrowed.id(), object_changed, "deleted");
    EXPECT_EQ(pixels_of(made_second).back(), 0xffff0103);
    EXPECT_EQ(glGetError(), GL_NO_ERROR);
}

TEST_P(UntidyHosts, ACubeMapThatLacksAFaceIsNamed) {
    GLuint cube = 0;
    glGenTextures(1, &cube);
    const auto give = [&](int face, int level, int side) {
        glBindTexture(GL_TEXTURE_CUBE_MAP, cube);
        glTexImage2D(GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, level, GL_RGBA8, side, side, 0, GL_RGBA,
                     GL_UNSIGNED_BYTE, nullptr);
        glBindTexture(GL_TEXTURE_CUBE_MAP, 0);
    };
    const auto borrow = [&] {
        return SharedImage<Rgba8>::borrow(interop(), {cube}, {.label = "sky"});
    };
    for (const int face : {1, 2, 4, 5}) give(face, 0, 4);
    EXPECT_ERROR(borrow(), bad_argument, "sky", "+X face");
    give(0, 0, 4);
    EXPECT_ERROR(borrow(), bad_argument, "sky", "-Y face");
    give(3, 0, 2);
    EXPECT_ERROR(borrow(), bad_argument, "sky", "-Y face");
    give(3, 0, 4);
    give(0, 1, 2); // A level that only some faces have is left out.
    auto sky = borrow();
    EXPECT_EQ(sky.shape().levels, 1);
    with_mapped(queue(), read_write(sky),
                [&](auto& all) { queue().launch(paint_ramp, all.extent(), all[{.layer = 5}], 1); });
    give(4, 0, 8);
    EXPECT_ERROR(sky.id(), object_changed, "sky");
    EXPECT_EQ(gl::get_integer(GL_TEXTURE_BINDING_CUBE_MAP), 0);
    EXPECT_EQ(glGetError(), GL_NO_ERROR);
}

} // namespace
} // namespace baton::test
