// GL objects that the host made, and what the host may do to them afterwards.
#include <framework/compute/kernels.cuh>
#include <support/errors.hpp>
#include <support/sharing.hpp>

#include <glad/gl.h>

namespace baton::test {
namespace {

using Counts = SharedBuffer<int>;
using Picture = SharedImage<Rgba8>;

class Borrowing : public OnEachRoute {
protected:
    static GLuint host_buffer(const std::vector<int>& values, GLuint id = 0) {
        if (id == 0) glCreateBuffers(1, &id);
        glNamedBufferData(id, GLsizeiptr(4 * values.size()), values.data(), GL_DYNAMIC_DRAW);
        return id;
    }
    static std::vector<int> host_contents(GLuint id, Index count) {
        std::vector<int> values(count);
        glGetNamedBufferSubData(id, 0, GLsizeiptr(4 * count), values.data());
        return values;
    }
    /// With mutable storage, and the default filter, which leaves it incomplete.
    static GLuint host_texture(GLenum format, int width, GLuint id = 0, GLenum layout = GL_RGBA) {
        if (id == 0) glGenTextures(1, &id);
        glBindTexture(GL_TEXTURE_2D, id);
        glTexImage2D(GL_TEXTURE_2D, 0, GLint(format), width, 2, 0, layout, GL_UNSIGNED_BYTE,
                     nullptr);
        return id;
    }

    void count(Counts& counts) {
        with_mapped(queue(), read_write(counts),
                    [&](auto& all) { queue().launch(count_visits, all.size(), all); });
    }
    Uint32 last_pixel_painted(Picture& image) {
        with_mapped(queue(), write(image, gl::Part{}),
                    [&](auto& out) { queue().launch(paint_ramp, out.extent(), out, 1); });
        return pixels_of(image.texture()).back();
    }
};
BATON_ON_EACH_ROUTE(Borrowing);

TEST_P(Borrowing, KeepsTheBufferItsContentsAndItsLabel) {
    const GLuint id = host_buffer({1, 2, 3});
    glObjectLabel(GL_BUFFER, id, -1, "the host's");
    {
        auto counts = Counts::borrow(interop(), {id});
        EXPECT_EQ(counts.id(), id);
        EXPECT_EQ(counts.route(), GetParam().route);
        count(counts);
        interop().switch_to(Route::copy);
        count(counts);
    }
    EXPECT_EQ(host_contents(id, 3), (std::vector{3, 4, 5}));
    std::array<char, 99> label{};
    glGetObjectLabel(GL_BUFFER, id, 99, nullptr, label.data());
    EXPECT_STREQ(label.data(), "the host's");
    EXPECT_EQ(glGetError(), GL_NO_ERROR);
}

TEST_P(Borrowing, RangesOfOneBufferLeaveTheRestAlone) {
    const GLuint id = host_buffer({10, 20, 30, 40, 50, 60});
    auto low = Counts::borrow(interop(), {id, 2, 4}, {.label = "low"});
    auto high = Counts::borrow(interop(), {.id = id, .offset = 20}, {.label = "high"});
    EXPECT_EQ(low.offset(), 4);
    with_mapped(queue(), write(low), read_write(high), [&](auto& first, auto& second) {
        queue().zero(first);
        queue().launch(count_visits, second.size(), second);
    });
    EXPECT_EQ(host_contents(id, 6), (std::vector{10, 0, 0, 40, 50, 61}));

    const Mapping open{queue(), read(low)};
    EXPECT_ERROR(count(high), already_mapped, "high", "together");
    EXPECT_ERROR(high.id(), still_mapped, "high");
}

TEST_P(Borrowing, RangesThatOverlapCanOnlyBeReadTogether) {
    const GLuint id = host_buffer({1, 2, 3, 4});
    auto all = Counts::borrow(interop(), {id}, {.label = "all"});
    auto head = Counts::borrow(interop(), {id, 2, 0});
    auto tail = Counts::borrow(interop(), {.id = id, .offset = 8}, {.label = "tail"});
    EXPECT_ERROR(const Mapping both(queue(), read_write(all), read(tail)), already_mapped, "all",
                 "tail", "overlaps");
    EXPECT_ERROR(const Mapping both(queue(), read(tail), write(all)), already_mapped, "overlaps");
    with_mapped(queue(), read(all), read(tail), [&](auto& /*all*/, auto& in) {
        EXPECT_EQ(queue().download(in), (std::vector{3, 4}));
    });
    with_mapped(queue(), read(head), write(tail),
                [&](auto& in, auto& out) { queue().copy(in, out); });
    EXPECT_EQ(host_contents(id, 4), (std::vector{1, 2, 1, 2}));
}

TEST_P(Borrowing, ABufferThatTheHostHasMappedIsRefused) {
    const GLuint id = host_buffer({1, 2});
    auto counts = Counts::borrow(interop(), {id});
    ASSERT_NE(glMapNamedBuffer(id, GL_READ_ONLY), nullptr);
    EXPECT_ERROR(count(counts), already_mapped, "glUnmapBuffer");
    glUnmapNamedBuffer(id);
    count(counts);
    EXPECT_EQ(host_contents(id, 2), (std::vector{2, 3}));
    EXPECT_EQ(glGetError(), GL_NO_ERROR);
}

TEST_P(Borrowing, NothingIsWrittenBackToABufferThatChangedMeanwhile) {
    if (GetParam().route == Route::map) GTEST_SKIP() << "CUDA leaves this undefined";
    const GLuint id = host_buffer({1, 2});
    auto counts = Counts::borrow(interop(), {id}, {.label = "counts"});
    const auto zero_and_resize = [&](auto& out) {
        queue().zero(out);
        host_buffer({5, 6, 7}, id);
    };
    EXPECT_ERROR(with_mapped(queue(), write(counts), zero_and_resize), object_changed, "counts",
                 "resized");
    counts.borrow_again({id});
    count(counts);
    EXPECT_EQ(host_contents(id, 3), (std::vector{6, 7, 8}));
    EXPECT_EQ(glGetError(), GL_NO_ERROR);
}

TEST_P(Borrowing, ImpossibleRangesAreNamed) {
    const GLuint id = host_buffer({1, 2, 3});
    EXPECT_ERROR(Counts::borrow(interop(), {id, 3, 4}), out_of_range, "12 bytes");
    EXPECT_ERROR(Counts::borrow(interop(), {.id = id, .offset = 400}), out_of_range, "400");
    EXPECT_ERROR(Counts::borrow(interop(), {.id = id, .offset = 2}), bad_argument, "multiple of 4");
    const gl::Object bare{context(), gl::Object::Kind::buffer, "bare"};
    EXPECT_ERROR(Counts::borrow(interop(), {bare.id()}), bad_argument, "no storage yet");
    EXPECT_ERROR(Counts::borrow(interop(), {id + 99}), bad_argument, "no buffer");
    EXPECT_ERROR(Counts::borrow(interop(), {id}).resize(5), unsupported, "borrow_again");
    EXPECT_ERROR(Counts(interop(), 3).borrow_again({id}), unsupported, "resize");
    EXPECT_EQ(glGetError(), GL_NO_ERROR);
}

TEST_P(Borrowing, ABufferThatTheHostChangesIsNamedAndMended) {
    GLuint id = host_buffer({1, 2});
    auto counts = Counts::borrow(interop(), {id}, {.label = "counts"});
    count(counts);

    host_buffer({3, 4}, id); // New storage of the old size is how many hosts upload.
    count(counts);
    EXPECT_EQ(host_contents(id, 2), (std::vector{4, 5}));

    host_buffer({5, 6, 7}, id);
    EXPECT_ERROR(count(counts), object_changed, "counts", "resized", "borrow_again");
    EXPECT_ERROR(counts.id(), object_changed, "resized");
    counts.borrow_again({id});
    count(counts);
    EXPECT_EQ(host_contents(id, 3), (std::vector{6, 7, 8}));

    glDeleteBuffers(1, &id);
    EXPECT_ERROR(count(counts), object_changed, "deleted");
    id = host_buffer({7, 8, 9}); // Likely under the same name.
    EXPECT_ERROR(count(counts), object_changed, "counts");
    counts.borrow_again({id});
    count(counts);
    EXPECT_EQ(host_contents(id, 3), (std::vector{8, 9, 10}));
    EXPECT_EQ(glGetError(), GL_NO_ERROR);
}

TEST_P(Borrowing, AnImageThatTheHostChangesIsNamedAndMended) {
    GLuint id = host_texture(GL_RGBA, 3);
    auto image = Picture::borrow(interop(), {id}, {.label = "picture"});
    EXPECT_EQ(last_pixel_painted(image), 0xffff0102);
    host_texture(GL_RGBA, 3, id);
    EXPECT_EQ(last_pixel_painted(image), 0xffff0102);

    host_texture(GL_RGBA8, 8, id);
    glGenerateTextureMipmap(id);
    EXPECT_ERROR(last_pixel_painted(image), object_changed, "picture", "resized");
    image.borrow_again({id});
    EXPECT_EQ(image.shape().levels, 4);
    EXPECT_EQ(last_pixel_painted(image), 0xffff0107);

    glDeleteTextures(1, &id);
    EXPECT_ERROR(image.texture(), object_changed, "deleted");
    glCreateRenderbuffers(1, &id);
    glNamedRenderbufferStorage(id, GL_RGBA8, 5, 4);
    image.borrow_again({.id = id, .is_renderbuffer = true});
    EXPECT_EQ(last_pixel_painted(image), 0xffff0304);
    glNamedRenderbufferStorage(id, GL_RGBA8, 5, 4);
    EXPECT_EQ(last_pixel_painted(image), 0xffff0304);
    glNamedRenderbufferStorage(id, GL_RGBA8, 7, 4);
    EXPECT_ERROR(last_pixel_painted(image), object_changed, "resized");
    image.borrow_again({.id = id, .is_renderbuffer = true});
    EXPECT_EQ(last_pixel_painted(image), 0xffff0306);
    EXPECT_EQ(glGetError(), GL_NO_ERROR);
}

TEST_P(Borrowing, KernelsReadAnImageWhoseFiltersStayAsTheyWere) {
    const GLuint id = host_texture(GL_RGBA8, 3);
    const Uint32 red = 0xff0000ff;
    glClearTexImage(id, 0, GL_RGBA, GL_UNSIGNED_BYTE, &red);
    const auto image = Picture::borrow(interop(), {id});
    with_mapped(queue(), read(image), [&](auto& in) {
        EXPECT_TRUE(Vec4(queue().download(in).back()) == (Vec4{1, 0, 0, 1}));
    });
    GLint filter = 0;
    glGetTextureParameteriv(id, GL_TEXTURE_MIN_FILTER, &filter);
    EXPECT_EQ(filter, GL_NEAREST_MIPMAP_LINEAR);
}

TEST_P(Borrowing, FindsTheShapeOfEachTarget) {
    using gl::Target;
    for (const gl::TextureShape& shape :
         {gl::TextureShape{format_of<Rgba8>, {13, 5}, Target::rectangle},
          {format_of<Rgba8>, {13, 5, 6}, Target::texture_3d, 4},
          {format_of<Rgba8>, {13, 5, 3}, Target::array, 2},
          {format_of<Rgba8>, {6, 6}, Target::cube, 3}}) {
        const gl::Texture texture{context(), shape};
        EXPECT_TRUE(Picture::borrow(interop(), {texture.id()}).shape() == shape);
    }
    EXPECT_EQ(glGetError(), GL_NO_ERROR);
}

TEST_P(Borrowing, ImagesThatCudaCannotShareAreRefusedByName) {
    const auto borrow = [&](GLuint id) { return Picture::borrow(interop(), {id}); };
    EXPECT_ERROR(borrow(host_texture(GL_RGB8, 2)), unsupported, "an RGB image", "resolve");
    EXPECT_ERROR(borrow(host_texture(GL_SRGB8_ALPHA8, 2)), unsupported, "sRGB");
    EXPECT_ERROR(borrow(host_texture(GL_DEPTH_COMPONENT24, 2, 0, GL_DEPTH_COMPONENT)), unsupported,
                 "depth");
    EXPECT_ERROR(borrow(host_texture(GL_RGB10_A2, 2)), unsupported, "0x8059");
    EXPECT_ERROR(borrow(host_texture(GL_RG16F, 2)), bad_argument, "rg16f", "rgba8");
    GLuint id = 0;
    glCreateTextures(GL_TEXTURE_2D_MULTISAMPLE, 1, &id);
    EXPECT_ERROR(borrow(id), bad_argument, "no storage");
    glTextureStorage2DMultisample(id, 4, GL_RGBA8, 2, 2, GL_TRUE);
    EXPECT_ERROR(borrow(id), unsupported, "multisampled");
    glCreateRenderbuffers(1, &id);
    glNamedRenderbufferStorageMultisample(id, 4, GL_RGBA8, 2, 2);
    EXPECT_ERROR(Picture::borrow(interop(), {id, true}), unsupported, "multisampled");
    EXPECT_EQ(glGetError(), GL_NO_ERROR);
}

} // namespace
} // namespace baton::test
